"""What commands print. Players' names and words reach the terminal as plain text only."""

import json
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from waizards.errors import BadInput, BadText, Message, printable

if TYPE_CHECKING:
    from waizards.spellbook.book import Spellbook


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def say_rules(book: "Spellbook | None") -> None:
    """Names the changed rules below a result, if there are any."""
    from waizards.spellbook.differences import rules_notice

    if notice := rules_notice(book):
        say(notice)


def say_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """The first column holds names; the others hold figures, and are set to the right."""
    from rich.console import Console
    from rich.table import Column, Table

    columns = [
        Column(heading, justify="right" if index else "left") for index, heading in enumerate(headings)
    ]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(printable, row))
    # Any narrower, and rich would cut figures short to fit.
    Console(width=10_000, markup=False, emoji=False, highlight=False).print(table)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields the function to tell how much more is done. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)


@contextmanager
def interruptible() -> Iterator[None]:
    """For a long native call, during which Python would not hear Ctrl-C. Nothing is tidied up after one."""
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def say_json(report: Mapping[str, object]) -> None:
    print(json.dumps(report))


def remark(message: Message, label: str = "") -> list[str]:
    """A message over its underlined excerpt."""
    return [f"{message.place}: {label}{message.text}", *(f"    {line}" for line in message.underlined)]


def complain(error: BadInput, opening: str = "") -> None:
    lines = remark(error.message) if isinstance(error, BadText) else [str(error)]
    print(opening + "\n".join(map(printable, lines)), file=sys.stderr)


def percent_range(low: float, high: float) -> str:
    return f"{low * 100:.1f} to {high:.1%}"
