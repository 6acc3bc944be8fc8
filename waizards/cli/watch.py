"""Opens the window on the Arena, for `waizards watch`."""

import os
from typing import Annotated

import typer

import waizards
from waizards.cli.options import Seed, TeamSize
from waizards.storage.library import FIRST_LEVEL


def watch(
    scripts: Annotated[
        list[str] | None, typer.Argument(metavar="[SCRIPT]...", help="Scripts: paths or names.")
    ] = None,
    level: Annotated[
        str | None,
        typer.Option("--level", metavar="LEVEL", help="A level's name or path.", show_default=FIRST_LEVEL),
    ] = None,
    seed: Seed = None,
    team_size: TeamSize = None,
    debug: Annotated[
        bool,
        typer.Option("--debug", help="Check the engine as it runs, log, and show frame times and hit boxes."),
    ] = False,
) -> None:
    """Watch matches in the window.

    One script fills the level, every wizard for itself. Several scripts are a team each.
    With nothing chosen, your first script meets a bundled team.
    """
    if debug:
        os.environ["WAIZARDS_DEBUG"] = "1"  # The engine reads this when it is imported.
    waizards.watch(*scripts or (), level=level, team_size=team_size, seed=seed)
