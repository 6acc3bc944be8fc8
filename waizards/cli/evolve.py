"""`waizards evolve`: breeds scripts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from waizards.cli.options import AsJson, Jobs, Seed
from waizards.cli.output import say, say_json
from waizards.errors import BadInput, counted
from waizards.levels.text import load_level
from waizards.storage.library import LEVELS, SCRIPTS

if TYPE_CHECKING:
    from waizards.evolution.jobs import Progress
    from waizards.evolution.plan import Plan

USUAL_MINUTES = 1
INTERRUPTED = 130
BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 30

Names = list[str] | None


def evolve(
    out: Annotated[
        Path, Option(metavar="DIR", help="The run's folder. The best script is DIR/champion.txt.")
    ],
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
    resume: Annotated[bool, Option("--resume", help="Go on with the run in DIR.")] = False,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Use this dask scheduler's workers.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Breed scripts.

    They start knowing nothing, and learn by fighting each other.
    """
    from waizards.cli.playing import load_engine
    from waizards.evolution import jobs as evolution
    from waizards.evolution.folder import Folder

    if minutes is not None and not minutes > 0:
        raise BadInput("--minutes must be more than 0")
    if minutes is None and generations is None:
        minutes = USUAL_MINUTES
    folder = Folder(out.expanduser())
    plan = _plan(seed, levels or [], starts or [], against or [])
    if resume:
        _check_same(folder.open().plan, plan, seed, levels, starts, against)
    if cluster is None:
        load_engine()
    effort = evolution.Effort(generations, minutes and minutes * 60, jobs, cluster)
    try:
        with _display(as_json) as show:
            for progress in evolution.evolve(folder, None if resume else plan, effort):
                show(progress)
    except KeyboardInterrupt:
        if not as_json and folder.state.exists():
            say(f"Stopped. To go on: waizards evolve --out {out} --resume")
        raise Exit(INTERRUPTED) from None
    if as_json:
        say_json(_plain(progress))
    else:
        say("", *progress.champion.splitlines(), "", f"Saved as {folder.champion}")


def _plan(seed: int | None, levels: list[str], starts: list[str], against: list[str]) -> Plan:
    from waizards.arena.entry import chosen_seed, load_fighters
    from waizards.evolution.plan import make_plan

    grounds = [load_level(LEVELS.find(level)) for level in levels]
    first, rivals = (load_fighters([SCRIPTS.find(name) for name in names]) for names in (starts, against))
    return make_plan(chosen_seed(seed), grounds, first, rivals)


def _check_same(
    saved: Plan, asked: Plan, seed: int | None, levels: Names, starts: Names, against: Names
) -> None:
    """Repeating the first command with --resume works, but a run cannot change its plan."""
    for option, given, same in (
        ("--seed", seed, saved.seed == asked.seed),
        ("--level", levels, saved.levels == asked.levels),
        ("--from", starts, saved.starts == asked.starts),
        ("--against", against, saved.against == asked.against),
    ):
        if given is not None and not same:
            raise BadInput(f"the run was started with a different {option}; leave it out to resume")


@contextmanager
def _display(quiet: bool) -> Iterator[Callable[[Progress], None]]:
    """A terminal gets one line that keeps changing; anything else gets a line for each champion."""
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    def log(progress: Progress) -> None:
        if not quiet and progress.history and progress.history[-1].crowned == progress.generation:
            say(_status(progress))

    console = Console(stderr=True)
    if not console.is_terminal:
        yield log
        return
    with Live(Text("Starting"), console=console, auto_refresh=False, redirect_stdout=False) as live:
        yield lambda progress: live.update(Text(_status(progress), no_wrap=True), refresh=True)


def _status(progress: Progress) -> str:
    if not progress.history:
        return f"Breeding with seed {progress.plan.seed}"
    last = progress.history[-1]
    clock = f"{last.seconds // 60:.0f}:{int(last.seconds % 60):02}"
    chart, blocks = _chart([point.strength for point in progress.history]), counted(last.blocks, "block")
    return f"generation {last.generation:<4} {clock}  {chart} {last.strength:4.0%}  {blocks}"


def _chart(shares: Sequence[float]) -> str:
    width = min(len(shares), CHART_WIDTH)
    shown = (shares[(column + 1) * len(shares) // width - 1] for column in range(width))
    return "".join(BARS[min(int(share * len(BARS)), len(BARS) - 1)] for share in shown).ljust(CHART_WIDTH)


def _plain(progress: Progress) -> dict[str, object]:
    last = progress.history[-1]
    return {
        "champion": str(progress.folder.champion),
        "seed": progress.plan.seed,
        "generations": last.generation,
        "crowned": last.crowned,
        "strength": last.strength,
        "blocks": last.blocks,
        "elapsed_seconds": last.seconds,
        "levels": [level.name for level in progress.plan.levels],
    }
