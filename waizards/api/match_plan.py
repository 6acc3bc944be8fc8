"""Turns the arguments that `play`, `record` and `coach` share into matches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from waizards.analysis.coach.coached_play import play_coached
from waizards.api.arguments import (
    MOST_MATCHES,
    BadArgument,
    optional_duration,
    optional_whole_number,
    whole_number,
)
from waizards.api.feedback import Feedback
from waizards.api.sources import LevelLike, ScriptLike, fighters_of, find_script, level_of, source_name
from waizards.jobs.executors import in_order, threads
from waizards.script.tooling.warnings import warnings_for
from waizards.sim.batch import MatchSeries, SeriesResult
from waizards.sim.lineup import Lineup, Rules, line_up
from waizards.sim.match import Match
from waizards.sim.script_slot import ScriptSlot
from waizards.sim.seeds import chosen_seed

MATCHES_AT_ONCE = 10_000


@dataclass(frozen=True)
class MatchPlan:
    """A plan is a number of matches of one line-up. Two teams change sides after half of them."""

    lineup: Lineup
    names: tuple[str, ...]  # Of the scripts.
    seed: int
    matches: int
    one_side: bool = False
    coached: bool = False

    @cached_property
    def parts(self) -> list[MatchSeries]:
        """Return the series that is played from each side."""
        if self.one_side:
            return [MatchSeries(self.lineup, self.seed, self.matches)]
        half, (_, swapped) = (self.matches + 1) // 2, ScriptSlot(self.lineup).both_sides()
        return [
            MatchSeries(self.lineup, self.seed, half),
            MatchSeries(swapped.lineup, self.seed, self.matches - half, first=half),
        ]

    def lineup_of(self, number: int) -> Lineup:
        return next(part.lineup for part in self.parts if number < part.first + part.matches)

    def match(self, number: int) -> Match:
        """Return the match of that number: at its end if it is coached, and otherwise at tick 0."""
        match = Match(self.lineup_of(number), self.seed, number)
        return play_coached(match) if self.coached else match

    def outcomes(self, jobs: int | None, feedback: Feedback) -> Iterator[SeriesResult]:
        """Play the matches, and yield their results in order, some at a time."""
        if self.coached:
            with threads(jobs) as pool, feedback.progress("Playing", self.matches) as advance:
                for result in in_order(pool, lambda number: self.match(number).result(), range(self.matches)):
                    advance(1)
                    yield result
            return
        with feedback.threaded_play(jobs, self.matches) as play:
            for part in self.parts:
                for done in range(0, part.matches, MATCHES_AT_ONCE):
                    count = min(MATCHES_AT_ONCE, part.matches - done)
                    yield from play([replace(part, first=part.first + done, matches=count)])


def plan_matches(
    scripts: Sequence[ScriptLike],
    feedback: Feedback,
    *,
    level: LevelLike,
    team_size: int | None,
    seed: int | None,
    seconds: float | None,
    matches: int = 1,
    one_side: bool = False,
    coached: bool = False,
) -> MatchPlan:
    """Check the arguments, and pass the scripts' warnings to `feedback`."""
    if not scripts:
        raise BadArgument("`scripts` is empty; give at least one script")
    seed, matches = (
        chosen_seed(optional_whole_number("seed", seed)),
        whole_number("matches", matches, 1, MOST_MATCHES),
    )
    rules = Rules(seconds=optional_duration("seconds", seconds))
    found = list(map(find_script, scripts))
    fighters = fighters_of(found)
    lineup = line_up(level_of(level), fighters, optional_whole_number("team_size", team_size), rules)
    for source, fighter in dict(zip(found, fighters, strict=True)).items():
        for warning in warnings_for(fighter.script, source_name(source)):
            feedback.warn(warning)
    return MatchPlan(lineup, tuple(fighter.name for fighter in fighters), seed, matches, one_side, coached)
