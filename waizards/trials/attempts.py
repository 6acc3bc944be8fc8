"""Plays one match of a trial, and says whether it met the goal."""

from dataclasses import dataclass, replace
from enum import Enum

from waizards.levels.level import Spot
from waizards.script.syntax.tree import Script
from waizards.sim.frames import TICKS_PER_SECOND, Cause, EventKind
from waizards.sim.match import Match
from waizards.trials.setup import PLAYER_TEAM, setup_of
from waizards.trials.trial import Goal, Trial

SEED = 1  # Always the same matches, so that a grade moves only when the script does.


class AttemptEnding(Enum):
    MET = "met the goal"
    FELL = "fell off the edge"
    BEATEN = "was defeated"
    BLED = "was caught by the bleed"
    LATE = "ran out of time"


@dataclass(frozen=True, slots=True)
class Attempt:
    number: int
    ending: AttemptEnding
    tick: int
    flags: dict[Spot, int]  # The tick on which each was first reached.

    @property
    def met(self) -> bool:
        return self.ending is AttemptEnding.MET


def attempt(trial: Trial, script: Script, number: int, seed: int = SEED) -> Attempt:
    setup = setup_of(trial, number)
    match, ticks = Match(setup.lineup(script), seed, number), trial.seconds * TICKS_PER_SECOND
    reached: dict[Spot, int] = {}
    if trial.goal is not Goal.FLAGS:
        match.seek(ticks)
    for event in match.advance(ticks - match.tick):
        spot = round(event.x), round(event.y)
        # A wizard decides only while it stands on a tile.
        standing = event.kind is EventKind.DECIDED and match.scene.players[event.wizard].team == PLAYER_TEAM
        if standing and spot in setup.flags:
            reached.setdefault(spot, event.tick)
            if len(reached) == len(setup.flags):
                return Attempt(number, AttemptEnding.MET, event.tick, reached)
    return Attempt(number, _ending(trial.goal, match), match.tick, reached)


def match_to_watch(trial: Trial, script: Script, played: Attempt) -> Match:
    """Return that attempt as a match to watch, which stops when the goal is met."""
    lineup = setup_of(trial, played.number).lineup(script)
    rules = replace(lineup.rules, seconds=played.tick / TICKS_PER_SECOND)
    return Match(replace(lineup, rules=rules), SEED, played.number)


def _ending(goal: Goal, match: Match) -> AttemptEnding:
    report = match.report()
    deaths = [wizard.cause for wizard in report.wizards if wizard.team == PLAYER_TEAM and wizard.died]
    if (goal is Goal.DEFEAT and report.winner == PLAYER_TEAM) or (goal is Goal.SURVIVE and not deaths):
        return AttemptEnding.MET
    if not deaths:
        return AttemptEnding.LATE
    endings = {Cause.FALL: AttemptEnding.FELL, Cause.BLEED: AttemptEnding.BLED}
    return endings.get(deaths[0], AttemptEnding.BEATEN)
