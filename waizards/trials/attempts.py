"""Plays a trial's matches, to grade or to watch, and says how each ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from waizards.analysis.coach.coached_play import play_coached
from waizards.script.syntax.tree import Script
from waizards.sim.batch import MatchSeries, SeriesResult, play
from waizards.sim.frames import Cause
from waizards.sim.lineup import Lineup
from waizards.sim.match import Match
from waizards.sim.overrides import Override
from waizards.trials.setup import PLAYER_TEAM, slots_of
from waizards.trials.trial import MATCHES, Goal, Trial

SEED = 1  # Always the same matches, so that a grade moves only when the script does.
LOOK_AHEAD_BUDGET = 600  # Small enough for a script that nearly always beats the top rung to pass.


class AttemptEnding(Enum):
    MET = "met the goal"
    FELL = "fell off the edge"
    BEATEN = "was defeated"
    BLED = "was caught by the bleed"
    LATE = "ran out of time"
    NOT_AHEAD = "did not finish ahead"


@dataclass(frozen=True, slots=True)
class Attempt:
    number: int
    ending: AttemptEnding
    overrides: tuple[Override, ...] = ()  # Those that look-ahead gave the opponent.

    @property
    def met(self) -> bool:
        return self.ending is AttemptEnding.MET


def play_attempts(
    trial: Trial, script: Script, numbers: Sequence[int] = range(MATCHES), seed: int = SEED
) -> tuple[Attempt, ...]:
    """Play the trial's matches of those numbers, in one batch unless the opponent looks ahead."""
    if trial.looks_ahead:
        return tuple(_against_look_ahead(trial, script, number, seed) for number in numbers)
    lineups = _lineups(trial, script)
    series = [MatchSeries(lineups[number % len(lineups)], seed, first=number) for number in numbers]
    return tuple(
        Attempt(one.first, _ending(trial.goal, one.lineup, result))
        for one, result in zip(series, play(series), strict=True)
    )


def match_to_watch(
    trial: Trial, script: Script, number: int, overrides: Sequence[Override] = (), seed: int = SEED
) -> Match:
    """Return the match that `play_attempts` plays under that number, given that attempt's overrides."""
    lineups = _lineups(trial, script)
    return Match.reloaded({0: lineups[number % len(lineups)]}, seed, number, overrides)


def _against_look_ahead(trial: Trial, script: Script, number: int, seed: int) -> Attempt:
    match = play_coached(match_to_watch(trial, script, number, seed=seed), 1 - PLAYER_TEAM, LOOK_AHEAD_BUDGET)
    return Attempt(number, ending_of(trial, match), match.overrides)


def ending_of(trial: Trial, match: Match) -> AttemptEnding:
    """Return how a watched match ended. It must be over."""
    return _ending(trial.goal, match.lineup, match.result())


def _lineups(trial: Trial, script: Script) -> list[Lineup]:
    return [slot.lineup_with(script) for slot in slots_of(trial)]


def _ending(goal: Goal, lineup: Lineup, result: SeriesResult) -> AttemptEnding:
    won = result.winners[0] == PLAYER_TEAM
    if goal is Goal.SCORE:
        return AttemptEnding.MET if won else AttemptEnding.NOT_AHEAD
    own = result.wizard_results[: len(lineup.teams[PLAYER_TEAM])]
    causes = own["cause"][own["died"] > 0].tolist()
    if {Goal.SURVIVE: not causes, Goal.PROTECT: won and not causes}.get(goal, won):
        return AttemptEnding.MET
    if not causes:
        return AttemptEnding.LATE
    endings = {Cause.FALL: AttemptEnding.FELL, Cause.BLEED: AttemptEnding.BLED}
    return endings.get(causes[0], AttemptEnding.BEATEN)
