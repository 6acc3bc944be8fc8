"""One match of a trial, and whether it met the goal."""

from dataclasses import dataclass, replace
from enum import Enum

from waizards.arena.frames import TICKS_PER_SECOND, Cause, Happening
from waizards.arena.match import Match
from waizards.arena.trials.course import PUPILS, course_of
from waizards.arena.trials.trial import Goal, Trial
from waizards.levels.level import Spot
from waizards.script.tree import Script

SEED = 1  # Always the same matches, so that a grade moves only when the script does.


class Ending(Enum):
    MET = "met the goal"
    FELL = "fell off the edge"
    BEATEN = "was defeated"
    BLED = "was caught by the bleed"
    LATE = "ran out of time"


@dataclass(frozen=True, slots=True)
class Attempt:
    number: int
    ending: Ending
    tick: int
    flags: dict[Spot, int]  # The tick on which each was first reached.

    @property
    def met(self) -> bool:
        return self.ending is Ending.MET


def attempt(trial: Trial, script: Script, number: int, seed: int = SEED) -> Attempt:
    course = course_of(trial, number)
    match, ticks = Match(course.lineup(script), seed, number), trial.seconds * TICKS_PER_SECOND
    reached: dict[Spot, int] = {}
    if trial.goal is not Goal.FLAGS:
        match.seek(ticks)
    for event in match.advance(ticks - match.tick):
        spot = round(event.x), round(event.y)
        # A wizard decides only while it stands on a tile.
        standing = event.kind is Happening.DECIDED and match.stage.players[event.wizard].team == PUPILS
        if standing and spot in course.flags:
            reached.setdefault(spot, event.tick)
            if len(reached) == len(course.flags):
                return Attempt(number, Ending.MET, event.tick, reached)
    return Attempt(number, _ending(trial.goal, match), match.tick, reached)


def showing(trial: Trial, script: Script, played: Attempt) -> Match:
    """That attempt to watch. It stops when the goal is met."""
    lineup = course_of(trial, played.number).lineup(script)
    rules = replace(lineup.rules, seconds=played.tick / TICKS_PER_SECOND)
    return Match(replace(lineup, rules=rules), SEED, played.number)


def _ending(goal: Goal, match: Match) -> Ending:
    report = match.report()
    deaths = [wizard.cause for wizard in report.wizards if wizard.team == PUPILS and wizard.died]
    if (goal is Goal.DEFEAT and report.winner == PUPILS) or (goal is Goal.SURVIVE and not deaths):
        return Ending.MET
    if not deaths:
        return Ending.LATE
    return {Cause.FALL: Ending.FELL, Cause.BLEED: Ending.BLED}.get(deaths[0], Ending.BEATEN)
