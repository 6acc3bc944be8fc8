"""Plays and records matches."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from waizards.analysis.statistics import win_rate
from waizards.api.arguments import job_count, whole_number
from waizards.api.feedback import PROGRAM_FEEDBACK, Feedback
from waizards.api.match_plan import MatchPlan, plan_matches
from waizards.api.recordings import Recording, recording_of
from waizards.api.results import ResultWithRows, Row, TextTable, percent_range, unless_empty
from waizards.api.sources import LevelLike, ScriptLike
from waizards.errors import counted
from waizards.sim.batch import SeriesResult, join
from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Cause, winning_score
from waizards.sim.team_sizes import teams_text
from waizards.spellbook.differences import changed_rules, rules_notice
from waizards.storage.library import FIRST_LEVEL

MOST_ROWS_KEPT = 200_000  # Beyond this, the matches are played again for their rows, to save memory.
_FIGURES = "health", "dealt", "taken", "healed", "kills", "deaths", "objectives", "died", "cause", "spell"


@dataclass(frozen=True)
class PlayResult(ResultWithRows):
    """This is what came of some matches. `rows` has a row for each wizard in each match."""

    _CSV_START = b"match,side,team,script,"

    scripts: list[str]
    level: str
    mode: str
    seed: int
    team_size: int
    team_sizes: list[int]
    matches: int
    wins: list[int]
    draws: int
    intervals: list[list[float]]
    mean_scores: list[float]
    mean_survivors: float
    mean_seconds: float
    wizard_seconds: float
    elapsed_seconds: float = field(compare=False)
    digest: str
    changed_rules: list[str]
    _plan: MatchPlan = field(repr=False, compare=False)
    _jobs: int | None = field(repr=False, compare=False)
    _kept: list[SeriesResult] = field(repr=False, compare=False)

    def record(self, match: int = 0) -> Recording:
        """Return the match of that number as a recording."""
        return recording_of(self._plan.match(whole_number("match", match, 0, self.matches - 1)))

    def _summary(self) -> Iterator[str | TextTable]:
        lineup = self._plan.lineup
        played = counted(self.matches, "match", "matches")
        yield from (f"{played} on {self.level}, {teams_text(lineup)}, seed {self.seed}", "")
        rows = []
        for name, count in zip([*self.scripts, "(draws)"], [*self.wins, self.draws], strict=True):
            rate = win_rate(count, self.matches)
            rows.append([name, f"{count:,}", f"{rate.value:.1%}", percent_range(rate.low, rate.high)])
        yield TextTable(["script", "wins", "rate", "95% interval"], rows)
        averages = f"On average {self.mean_seconds:.1f} s and {self.mean_survivors:.1f} survivors."
        yield from ("", f"{averages} Played in {self.elapsed_seconds:.2f} s.")
        if lineup.mode.is_scored:
            goal = winning_score(lineup.mode, len(lineup.level.objectives(lineup.mode)))
            means = f"{self.mean_scores[0]:.1f} to {self.mean_scores[1]:.1f}"
            yield f"Mode: {self.mode}, first to {goal}. The mean score was {means}."
        elif lineup.level.objectives_text:
            yield f"Mode: elimination. It takes exactly two teams to play for {lineup.level.objectives_text}."
        yield from unless_empty(rules_notice(lineup.rules.spellbook))

    def _each_row(self) -> Iterator[Row]:
        first = 0
        for outcome in self._kept or self._plan.outcomes(self._jobs, PROGRAM_FEEDBACK):
            yield from _wizard_rows(self._plan, outcome, first)
            first += outcome.matches


def play(
    *scripts: ScriptLike,
    level: LevelLike = FIRST_LEVEL,
    team_size: int | None = None,
    matches: int = 1,
    seed: int | None = None,
    seconds: float | None = None,
    one_side: bool = False,
    coached: bool = False,
    jobs: int | None = None,
    _feedback: Feedback = PROGRAM_FEEDBACK,
) -> PlayResult:
    """Play matches without a window, as `waizards match` does.

    One script fills the level, every wizard for itself. Several scripts are a team each, and two change
    sides after half of the matches.
    """
    jobs = job_count(jobs)
    plan = plan_matches(
        scripts, _feedback, level=level, team_size=team_size, seed=seed, seconds=seconds, matches=matches,
        one_side=one_side, coached=coached,
    )  # fmt: skip
    _feedback.load_engine()
    keeps_rows, start = plan.matches * plan.lineup.wizards <= MOST_ROWS_KEPT, time.perf_counter()
    outcomes = [
        each if keeps_rows else replace(each, wizard_results=each.wizard_results[:0].copy())
        for each in plan.outcomes(jobs, _feedback)
    ]
    whole, elapsed = join(outcomes), time.perf_counter() - start
    lineup, teams = plan.lineup, range(len(plan.names))
    wins = [plan.matches - whole.draws] if len(teams) == 1 else list(map(whole.wins, teams))
    rates = [win_rate(count, plan.matches) for count in wins]
    return PlayResult(
        scripts=list(plan.names),
        level=lineup.level.name,
        mode=lineup.mode.name.lower(),
        seed=plan.seed,
        team_size=len(lineup.teams[0]),
        team_sizes=list(map(len, lineup.teams)),
        matches=plan.matches,
        wins=wins,
        draws=whole.draws,
        intervals=[[rate.low, rate.high] for rate in rates],
        mean_scores=whole.scores.mean(axis=0).tolist() if lineup.mode.is_scored else [0.0] * len(teams),
        mean_survivors=float(whole.survivors.mean()),
        mean_seconds=float(whole.ticks.mean()) / TICKS_PER_SECOND,
        wizard_seconds=whole.wizard_seconds,
        elapsed_seconds=elapsed,
        digest=whole.digest,
        changed_rules=changed_rules(lineup.rules.spellbook),
        _plan=plan,
        _jobs=jobs,
        _kept=outcomes if keeps_rows else [],
    )


def record(
    *scripts: ScriptLike,
    level: LevelLike = FIRST_LEVEL,
    team_size: int | None = None,
    seed: int | None = None,
    seconds: float | None = None,
    coached: bool = False,
    _feedback: Feedback = PROGRAM_FEEDBACK,
) -> Recording:
    """Record the first match that `play` plays with the same arguments."""
    plan = plan_matches(
        scripts, _feedback, level=level, team_size=team_size, seed=seed, seconds=seconds, coached=coached
    )
    _feedback.load_engine()
    return recording_of(plan.match(0))


def _wizard_rows(plan: MatchPlan, outcome: SeriesResult, first: int) -> Iterator[Row]:
    lineup = plan.lineup
    spells = dict(enumerate(lineup.rules.spellbook.spells))
    fighters = [(team, *each) for team, members in enumerate(lineup.teams) for each in enumerate(members, 1)]
    figures = zip(*(outcome.by_fighter(figure).tolist() for figure in _FIGURES), strict=True)
    matches = zip(
        outcome.winners.tolist(), outcome.seconds.tolist(), outcome.scores.tolist(), figures, strict=True
    )
    for number, (winner, seconds, scores, columns) in enumerate(matches, first):
        side = int(plan.lineup_of(number) is not lineup)
        for (team, place, fighter), *wizard in zip(fighters, *columns, strict=True):
            health, dealt, taken, healed, kills, deaths, objectives, died, cause, spell = wizard
            yield {
                "match": number,
                "side": side,
                "team": team,
                "script": fighter.name,
                "place": place,
                "member": fighter.script.name,
                "won": winner == team,
                "drawn": winner == NOBODY,
                "seconds": round(seconds, 3),
                "score": scores[team] if lineup.mode.is_scored else 0,
                "health": round(health, 3),
                "dealt": round(dealt, 3),
                "taken": round(taken, 3),
                "healed": round(healed, 3),
                "kills": int(kills),
                "deaths": int(deaths),
                "objectives": int(objectives),
                "died_at": round(died / TICKS_PER_SECOND, 3) if died else None,
                "died_of": (spells.get(spell) or Cause(cause).name.lower()) if died else "",
            }
