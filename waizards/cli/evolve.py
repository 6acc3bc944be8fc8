"""Defines `waizards evolve`, which breeds scripts."""

from pathlib import Path
from subprocess import list2cmdline
from typing import Annotated

from typer import Exit, Option

import waizards
from waizards.api.arguments import USUAL_MINUTES
from waizards.cli.options import AsJson, Jobs, Seed, path_option
from waizards.cli.output import print_lines, print_result

INTERRUPTED = 130

Names = list[str] | None


def evolve(
    out: Annotated[Path, path_option("DIR", "The run's folder. The best script is DIR/champion.txt.")],
    generations: Annotated[
        int | None, Option(metavar="G", min=1, help="Stop at this generation, counted from the run's start.")
    ] = None,
    minutes: Annotated[
        float | None, Option(metavar="M", help=f"Stop after this long. {USUAL_MINUTES} if neither is given.")
    ] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    levels: Annotated[Names, Option("--level", metavar="LEVEL", help="Train here. May be repeated.")] = None,
    starts: Annotated[
        Names, Option("--from", metavar="SCRIPT", help="Start from this, not from nothing. May be repeated.")
    ] = None,
    against: Annotated[
        Names, Option(metavar="SCRIPT", help="Train against this too. May be repeated.")
    ] = None,
    unit: Annotated[
        str | None, Option(metavar="NAME", help="Breed a mind for this campaign unit, among team-mates.")
    ] = None,
    team_size: Annotated[
        int | None, Option(metavar="K", min=1, help="Breed whole teams of this size. 1 trains only in duels.")
    ] = None,
    max_blocks: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Cap each wizard's blocks, and with them its tests and actions."),
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the run in DIR.")] = False,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Use this dask scheduler's workers.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Breed scripts.

    They start knowing nothing, and learn by fighting each other.
    """
    from waizards.cli.terminal_feedback import TerminalFeedback
    from waizards.evolution.run_folder import RunFolder

    try:
        result = waizards.evolve(
            out, generations=generations, minutes=minutes, levels=levels, starts=starts, against=against,
            team_size=team_size, max_blocks=max_blocks, unit=unit, seed=seed, resume=resume, jobs=jobs,
            cluster=cluster, _feedback=TerminalFeedback(as_json),
        )  # fmt: skip
    except KeyboardInterrupt:
        if not as_json and RunFolder(out).state.exists():
            command = list2cmdline(["waizards", "evolve", "--out", str(out), "--resume"])
            print_lines(f"Stopped. To go on: {command}")
        raise Exit(INTERRUPTED) from None
    if not as_json:
        print_lines("")
    print_result(result, as_json)
