"""Prints how a run of evolution is going."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from rich.console import Console
from rich.live import Live
from rich.text import Text

from waizards.cli.output import print_lines
from waizards.errors import counted, printable
from waizards.evolution.runner import RunProgress

BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 30


@contextmanager
def status_line(quiet: bool) -> Iterator[Callable[[RunProgress], None]]:
    """Yield a function that shows progress: one changing line on a terminal, else a line per champion."""
    console, told = Console(stderr=True), {""}
    live = Live(Text("Starting"), console=console, auto_refresh=False, redirect_stdout=False)

    def show(progress: RunProgress) -> None:
        for notice in (progress.plan.rules_notice, *progress.notices):
            if notice not in told:  # Printed at once, since a run may be killed.
                told.add(notice)
                print(printable(notice), file=sys.stderr)
        if console.is_terminal:
            live.update(Text(_status(progress), no_wrap=True), refresh=True)
        elif not quiet and (not progress.history or progress.history[-1].crowned == progress.generation):
            print_lines(_status(progress))
            sys.stdout.flush()

    with live if console.is_terminal else nullcontext():
        yield show


def _status(progress: RunProgress) -> str:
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
