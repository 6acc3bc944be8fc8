"""`waizards tournament`: rates scripts by a round robin."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from waizards.cli.options import MOST_MATCHES, AsJson, Jobs, Seed, TeamSize
from waizards.cli.output import complain, percent_range, say, say_json, say_rules, say_table
from waizards.errors import BadInput, counted
from waizards.levels.file_format import load_level
from waizards.storage.files import reported, typed_path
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
    from waizards.cli.batch_runner import player
    from waizards.sim.lineup import load_fighters
    from waizards.sim.seeds import chosen_seed
    from waizards.spellbook.differences import changed_rules

    entered = [path for script in scripts for path in _scripts_in(script)]
    grounds = tuple(load_level(LEVELS.find(level)) for level in levels or [FIRST_LEVEL])
    forfeits = _broken(entered)
    for error in forfeits.values():
        complain(error, "Forfeits: ")
    paths = [path for path in entered if path not in forfeits]
    event = Tournament(tuple(load_fighters(paths)), grounds, chosen_seed(seed), matches, team_size)
    with player(jobs, event.total_matches) as play:
        standings = play_tournament(event, play)
    names = [level.name for level in grounds]
    if as_json:
        plain = [_plain(standing, paths[standing.entrant]) for standing in standings]
        say_json(
            {
                "standings": plain,
                "levels": names,
                "matches": event.total_matches,
                "seed": event.seed,
                "forfeits": [
                    {"script": path.stem, "path": str(path), "error": str(error)}
                    for path, error in forfeits.items()
                ],
                "changed_rules": changed_rules(event.rules.spellbook),
            }
        )
    else:
        say(
            f"{counted(event.total_matches, 'match', 'matches')} on {', '.join(names)}, seed {event.seed}", ""
        )
        _show(standings)
        if forfeits:
            say("", f"Forfeited, and not rated: {', '.join(path.stem for path in forfeits)}")
        say_rules(event.rules.spellbook)


def _broken(paths: list[Path]) -> dict[Path, BadInput]:
    """Returns the scripts that cannot be read, each with the reason."""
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
    with reported(folder):
        if not folder.is_dir():
            return [SCRIPTS.find(wanted)]
    if paths := SCRIPTS.files_in(folder):
        return paths
    raise BadInput(f"{folder}: no scripts (.txt files) in this folder")


def _plain(standing: Standing, path: Path) -> dict[str, object]:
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


def _show(standings: list[Standing]) -> None:
    ranking, crossed = [], []
    for place, standing in enumerate(standings, 1):
        label, rating, rate = f"{place:>2} {standing.name}", standing.rating, standing.win_rate
        ranking.append(
            [
                label,
                f"{rating.value:.0f}",
                f"{rating.high - rating.value:.0f}",
                f"{rate.value:.1%}",
                percent_range(rate.low, rate.high),
                *(f"{count:,}" for count in (standing.wins, standing.draws, standing.losses)),
            ]
        )
        crossed.append(
            [label, *("-" if share is None else f"{share * 100:.0f}" for share in standing.against)]
        )
    say_table(["   script", "rating", "+/-", "win rate", "95% interval", "won", "drawn", "lost"], ranking)
    say("")
    say_table(["   win % against", *map(str, range(1, len(standings) + 1))], crossed)
