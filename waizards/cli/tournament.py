"""Rates scripts by a round robin, for `waizards tournament`."""

from pathlib import Path
from typing import Annotated

import typer

import waizards
from waizards.api.arguments import MOST_MATCHES_A_PAIRING
from waizards.cli.options import AsJson, Jobs, Seed, TeamSize, path_option
from waizards.cli.output import print_result
from waizards.storage.library import FIRST_LEVEL


def tournament(
    scripts: Annotated[
        list[str], typer.Argument(metavar="SCRIPT_OR_FOLDER", help="Scripts, or folders of them.")
    ],
    levels: Annotated[
        list[str] | None,
        typer.Option("--level", metavar="LEVEL", help=f"May be repeated. {FIRST_LEVEL} if left out."),
    ] = None,
    matches: Annotated[
        int,
        typer.Option(metavar="N", min=1, max=MOST_MATCHES_A_PAIRING, help="For each pair, level and side."),
    ] = 50,
    team_size: TeamSize = None,
    seed: Seed = None,
    jobs: Jobs = None,
    csv: Annotated[Path | None, path_option("FILE", "Save a row for each script.")] = None,
    as_json: AsJson = False,
) -> None:
    """Rate scripts by a round robin.

    Every script meets every other on every level, from both sides. A broken script forfeits.
    """
    from waizards.cli.terminal_feedback import TerminalFeedback

    if csv:
        waizards.TournamentResult.check_csv_path(csv)
    result = waizards.tournament(
        *scripts, levels=levels or FIRST_LEVEL, matches=matches, team_size=team_size, seed=seed, jobs=jobs,
        _feedback=TerminalFeedback(),
    )  # fmt: skip
    print_result(result, as_json)
    if csv:
        result.save_csv(csv)
