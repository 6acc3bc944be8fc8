"""Rates scripts by a round robin."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from waizards.analysis.tournament import Standing, Tournament, play_tournament
from waizards.api.arguments import (
    MOST_MATCHES_A_PAIRING,
    job_count,
    one_or_more,
    optional_whole_number,
    path_of,
    whole_number,
)
from waizards.api.feedback import PROGRAM_FEEDBACK, Feedback
from waizards.api.results import ResultWithRows, Row, TextTable, percent_range, unless_empty
from waizards.api.sources import LevelLike, ParsedScript, ScriptLike, fighters_of, find_script, level_of
from waizards.errors import BadInput, counted
from waizards.sim.lineup import Rules
from waizards.sim.seeds import chosen_seed
from waizards.spellbook.differences import changed_rules, rules_notice
from waizards.storage.files import reporting_errors
from waizards.storage.library import FIRST_LEVEL, SCRIPTS


class StandingEntry(TypedDict):
    script: str
    path: str | None  # None for a parsed script.
    rating: float
    rating_interval: list[float]
    win_rate: float
    win_rate_interval: list[float]
    wins: int
    draws: int
    losses: int
    against: list[float | None]


class ForfeitEntry(TypedDict):
    script: str
    path: str | None
    error: str


@dataclass(frozen=True)
class TournamentResult(ResultWithRows):
    """This is how a tournament ended. `rows` has a row for each script, with those that forfeited last."""

    _CSV_START = b"place,script,path,rating,"

    standings: list[StandingEntry]
    levels: list[str]
    matches: int
    seed: int
    forfeits: list[ForfeitEntry]
    changed_rules: list[str]
    _rules_notice: str = field(repr=False)

    def _summary(self) -> Iterator[str | TextTable]:
        yield from (
            f"{counted(self.matches, 'match', 'matches')} on {', '.join(self.levels)}, seed {self.seed}",
            "",
        )
        ranking, cross_table = [], []
        for place, each in enumerate(self.standings, 1):
            label = f"{place:>2} {each['script']}"
            rating = [f"{each['rating']:.0f}", f"{each['rating_interval'][1] - each['rating']:.0f}"]
            rate = [f"{each['win_rate']:.1%}", percent_range(*each["win_rate_interval"])]
            counts = [f"{count:,}" for count in (each["wins"], each["draws"], each["losses"])]
            ranking.append([label, *rating, *rate, *counts])
            cross_table.append(
                [label, *("-" if share is None else f"{share * 100:.0f}" for share in each["against"])]
            )
        yield TextTable(
            ["   script", "rating", "+/-", "win rate", "95% interval", "won", "drawn", "lost"], ranking
        )
        yield ""
        yield TextTable(["   win % against", *map(str, range(1, len(self.standings) + 1))], cross_table)
        if self.forfeits:
            yield from (
                "",
                f"Forfeited, and not rated: {', '.join(each['script'] for each in self.forfeits)}",
            )
        yield from unless_empty(self._rules_notice)

    def _each_row(self) -> Iterator[Row]:
        for place, each in enumerate(self.standings, 1):
            row: Row = {
                "place": place,
                "script": each["script"],
                "path": each["path"],
                "rating": each["rating"],
            }
            row["rating_low"], row["rating_high"] = each["rating_interval"]
            row["win_rate"] = each["win_rate"]
            row["win_rate_low"], row["win_rate_high"] = each["win_rate_interval"]
            row |= {"wins": each["wins"], "draws": each["draws"], "losses": each["losses"], "error": ""}
            row |= {f"against_{other}": share for other, share in enumerate(each["against"], 1)}
            yield row
        for forfeit in self.forfeits:
            yield {**dict.fromkeys(row), **forfeit}


def tournament(
    *scripts: ScriptLike,
    levels: LevelLike | Iterable[LevelLike] = FIRST_LEVEL,
    matches: int = 50,
    team_size: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    _feedback: Feedback = PROGRAM_FEEDBACK,
) -> TournamentResult:
    """Rate scripts, or folders of them, as `waizards tournament` does.

    Each pair plays `matches` on every level from each side. A broken script forfeits.
    """
    matches, jobs = whole_number("matches", matches, 1, MOST_MATCHES_A_PAIRING), job_count(jobs)
    team_size, seed = (
        optional_whole_number("team_size", team_size),
        chosen_seed(optional_whole_number("seed", seed)),
    )
    entered = [found for script in scripts for found in _scripts_in(script)]
    loaded_levels = tuple(level_of(level, "levels") for level in one_or_more(levels) or [FIRST_LEVEL])
    rules = Rules()  # A broken spellbook is refused here, before it can look like a script's fault.
    errors = _errors_of(entered)
    for error in errors.values():
        _feedback.forfeit(error)
    working = [found for found in entered if found not in errors]
    round_robin = Tournament(tuple(fighters_of(working)), loaded_levels, seed, matches, team_size, rules)
    with _feedback.threaded_play(jobs, round_robin.total_matches) as play:
        standings = play_tournament(round_robin, play)
    return TournamentResult(
        standings=[_entry(standing, working[standing.entrant]) for standing in standings],
        levels=[level.name for level in loaded_levels],
        matches=round_robin.total_matches,
        seed=seed,
        forfeits=[_forfeit(found, error) for found, error in errors.items()],
        changed_rules=changed_rules(rules.spellbook),
        _rules_notice=rules_notice(rules.spellbook),
    )


def _scripts_in(wanted: ScriptLike) -> Iterable[Path | ParsedScript]:
    if isinstance(wanted, ParsedScript):
        return [find_script(wanted)]
    folder = path_of("scripts", wanted, "a script or a folder, each an argument of its own").absolute()
    with reporting_errors(folder):
        if not folder.is_dir():
            return [find_script(wanted)]
    if paths := SCRIPTS.files_in(folder):
        return paths
    raise BadInput(f"{folder}: no scripts (.txt files) in this folder")


def _errors_of(scripts: list[Path | ParsedScript]) -> dict[Path | ParsedScript, BadInput]:
    """Return the error of each script that cannot be loaded."""
    errors = {}
    for found in scripts:
        try:
            fighters_of([found])
        except BadInput as error:
            errors[found] = error
    return errors


def _forfeit(found: Path | ParsedScript, error: BadInput) -> ForfeitEntry:
    name, path = (found.stem, str(found)) if isinstance(found, Path) else (found.name, None)
    return {"script": name, "path": path, "error": str(error)}


def _entry(standing: Standing, found: Path | ParsedScript) -> StandingEntry:
    return {
        "script": standing.name,
        "path": str(found) if isinstance(found, Path) else None,
        "rating": standing.rating.value,
        "rating_interval": [standing.rating.low, standing.rating.high],
        "win_rate": standing.win_rate.value,
        "win_rate_interval": [standing.win_rate.low, standing.win_rate.high],
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
        "against": list(standing.against),
    }
