"""The line that shows how a run of evolution is going."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from waizards.cli.output import say
from waizards.errors import counted, printable
from waizards.evolution.jobs import Progress

BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 30


@contextmanager
def status_line(quiet: bool) -> Iterator[Callable[[Progress], None]]:
    """A terminal gets one line that keeps changing; anything else gets a line for each champion."""

    def log(progress: Progress) -> None:
        if not quiet and (not progress.history or progress.history[-1].crowned == progress.generation):
            say(_status(progress))
            sys.stdout.flush()

    console = Console(stderr=True)
    if not console.is_terminal:
        yield log
        return
    with Live(Text("Starting"), console=console, auto_refresh=False, redirect_stdout=False) as live:
        yield lambda progress: live.update(Text(_status(progress), no_wrap=True), refresh=True)


def notice_printer() -> Callable[[Progress], None]:
    """Returns a function that prints each notice once, as soon as it arises, since a run may be killed."""
    told = {""}

    def tell(progress: Progress) -> None:
        for notice in (progress.plan.rules_notice, *progress.notices):
            if notice not in told:
                told.add(notice)
                print(printable(notice), file=sys.stderr)

    return tell


def _status(progress: Progress) -> str:
    if not progress.history:
        return f"Breeding with seed {progress.plan.seed}"
    last = progress.history[-1]
    clock = f"{last.seconds // 60:.0f}:{int(last.seconds % 60):02}"
    chart, blocks = _chart([point.strength for point in progress.history]), counted(last.blocks, "block")
    return f"generation {last.generation:<4} {clock:>5}  {chart} strength {last.strength:<4.0%} {blocks}"


def _chart(shares: Sequence[float]) -> str:
    width = min(len(shares), CHART_WIDTH)
    shown = (shares[(column + 1) * len(shares) // width - 1] for column in range(width))
    return "".join(BARS[min(int(share * len(BARS)), len(BARS) - 1)] for share in shown).ljust(CHART_WIDTH)
