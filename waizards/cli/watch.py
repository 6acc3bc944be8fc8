"""Opens the window on the Arena, for `waizards watch`."""

import os
from typing import Annotated

import typer

from waizards.cli.options import LevelName, Seed, TeamSize
from waizards.levels.file_format import load_level
from waizards.storage.library import FIRST_LEVEL, LEVELS, SCRIPTS


def watch(
    scripts: Annotated[
        list[str] | None, typer.Argument(metavar="[SCRIPT]...", help="Scripts: paths or names.")
    ] = None,
    level: LevelName = FIRST_LEVEL,
    seed: Seed = None,
    team_size: TeamSize = None,
    debug: Annotated[
        bool,
        typer.Option("--debug", help="Check the engine as it runs, log, and show frame times and hit boxes."),
    ] = False,
) -> None:
    """Watch matches in the window.

    One script fills the level, every wizard for itself. Several scripts are a team each.
    """
    if debug:
        os.environ["WAIZARDS_DEBUG"] = "1"  # The engine reads this when it is imported.
    from waizards.script.syntax.tree import Script
    from waizards.sim.lineup import Fighter, line_up, load_fighters
    from waizards.ui.launch import open_window
    from waizards.ui.screens.arena.request import ArenaRequest

    paths = tuple(SCRIPTS.find(script) for script in scripts or ())
    loaded_level = load_level(LEVELS.find(level))
    # Mistakes in the arguments are refused here. One in the default script is shown in the window instead.
    line_up(loaded_level, load_fighters(paths) or [Fighter(Script())], team_size)
    open_window(ArenaRequest(paths, loaded_level, team_size, seed))
