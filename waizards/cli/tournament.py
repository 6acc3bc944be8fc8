"""Rates scripts by a round robin, for `waizards tournament`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from waizards.cli.options import MOST_MATCHES, AsJson, Jobs, Seed, TeamSize
from waizards.cli.output import (
    percent_range,
    print_changed_rules,
    print_error,
    print_json,
    print_lines,
    print_table,
)
from waizards.errors import BadInput, counted
from waizards.levels.file_format import load_level
from waizards.storage.files import reporting_errors, typed_path
from waizards.storage.library import FIRST_LEVEL, LEVELS, SCRIPTS

if TYPE_CHECKING:
    from waizards.analysis.tournament import Standing


def tournament(
    scripts: Annotated[
        list[str], typer.Argument(metavar="SCRIPT_OR_FOLDER", help="Scripts, or folders of them.")
    ],
    levels: Annotated[
        list[str] | None,
        typer.Option("--level", metavar="LEVEL", help=f"May be repeated. {FIRST_LEVEL} if left out."),
    ] = None,
    matches: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_MATCHES // 100, help="For each pair, level and side.")
    ] = 50,
    team_size: TeamSize = None,
    seed: Seed = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Rate scripts by a round robin.

    Every script meets every other on every level, from both sides. A broken script forfeits.
    """
    from waizards.analysis.tournament import Tournament, play_tournament
    from waizards.cli.batch_runner import threaded_play
    from waizards.sim.lineup import load_fighters
    from waizards.sim.seeds import chosen_seed
    from waizards.spellbook.differences import changed_rules

    entered = [path for script in scripts for path in _scripts_in(script)]
    loaded_levels = tuple(load_level(LEVELS.find(level)) for level in levels or [FIRST_LEVEL])
    forfeits = _script_errors(entered)
    for error in forfeits.values():
        print_error(error, "Forfeits: ")
    paths = [path for path in entered if path not in forfeits]
    round_robin = Tournament(
        tuple(load_fighters(paths)), loaded_levels, chosen_seed(seed), matches, team_size
    )
    with threaded_play(jobs, round_robin.total_matches) as play:
        standings = play_tournament(round_robin, play)
    names = [level.name for level in loaded_levels]
    total, book = round_robin.total_matches, round_robin.rules.spellbook
    if as_json:
        ranked = [_as_json(standing, paths[standing.entrant]) for standing in standings]
        errors = [{"script": path.stem, "path": str(path), "error": str(forfeits[path])} for path in forfeits]
        report = {"standings": ranked, "levels": names, "matches": total, "seed": round_robin.seed}
        print_json(report | {"forfeits": errors, "changed_rules": changed_rules(book)})
    else:
        print_lines(
            f"{counted(total, 'match', 'matches')} on {', '.join(names)}, seed {round_robin.seed}", ""
        )
        _print_standings(standings)
        if forfeits:
            print_lines("", f"Forfeited, and not rated: {', '.join(path.stem for path in forfeits)}")
        print_changed_rules(book)


def _script_errors(paths: list[Path]) -> dict[Path, BadInput]:
    """Return the error of each script that cannot be loaded."""
    from waizards.script.syntax.parser import load_script
    from waizards.spellbook.book import load_spellbook

    book, errors = load_spellbook(), {}
    for path in paths:
        try:
            load_script(path, book)
        except BadInput as error:
            errors[path] = error
    return errors


def _scripts_in(wanted: str) -> list[Path]:
    folder = typed_path(wanted).absolute()
    with reporting_errors(folder):
        if not folder.is_dir():
            return [SCRIPTS.find(wanted)]
    if paths := SCRIPTS.files_in(folder):
        return paths
    raise BadInput(f"{folder}: no scripts (.txt files) in this folder")


def _as_json(standing: Standing, path: Path) -> dict[str, object]:
    return {
        "script": standing.name,
        "path": str(path),
        "rating": standing.rating.value,
        "rating_interval": [standing.rating.low, standing.rating.high],
        "win_rate": standing.win_rate.value,
        "win_rate_interval": [standing.win_rate.low, standing.win_rate.high],
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
        "against": standing.against,
    }


def _print_standings(standings: list[Standing]) -> None:
    ranking, cross_table = [], []
    for place, standing in enumerate(standings, 1):
        label, rating, rate = f"{place:>2} {standing.name}", standing.rating, standing.win_rate
        rated = [f"{rating.value:.0f}", f"{rating.high - rating.value:.0f}"]
        counts = [f"{count:,}" for count in (standing.wins, standing.draws, standing.losses)]
        ranking.append([label, *rated, f"{rate.value:.1%}", percent_range(rate.low, rate.high), *counts])
        shares = ["-" if share is None else f"{share * 100:.0f}" for share in standing.against]
        cross_table.append([label, *shares])
    print_table(["   script", "rating", "+/-", "win rate", "95% interval", "won", "drawn", "lost"], ranking)
    print_lines("")
    print_table(["   win % against", *map(str, range(1, len(standings) + 1))], cross_table)
