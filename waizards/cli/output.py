"""Prints the commands' output. Players' names and words reach the terminal as plain text only."""

import json
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from waizards.api.results import Result
from waizards.errors import BadInput, BadText, Message, printable

if TYPE_CHECKING:
    from waizards.spellbook.book import Spellbook


def print_lines(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def print_changed_rules(book: "Spellbook | None", *then: str) -> None:
    """If the rules differ from the bundled ones, print how, and `then` those lines."""
    from waizards.spellbook.differences import rules_notice

    if notice := rules_notice(book):
        print_lines(notice, *then)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Provide a function that advances a progress bar. The bar shows only on a terminal."""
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
    """Let Ctrl-C kill the process at once, during a long native call in which Python would ignore it."""
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def print_json(report: Mapping[str, object]) -> None:
    print(json.dumps(report))


def print_result(result: Result, as_json: bool) -> None:
    if as_json:
        print_json(result.as_dict())
    else:
        result.show()


def underlined_message(message: Message, label: str = "") -> list[str]:
    """Return the lines that show a message above its underlined excerpt."""
    return [f"{message.place}: {label}{message.text}", *(f"    {line}" for line in message.underlined)]


def print_error(error: BadInput, opening: str = "") -> None:
    lines = underlined_message(error.message) if isinstance(error, BadText) else [str(error)]
    print(opening + "\n".join(map(printable, lines)), file=sys.stderr)


def print_warning(warning: Message) -> None:
    """Print a warning on standard error, where it cannot get into a result."""
    print("\n".join(map(printable, underlined_message(warning, "warning: "))), file=sys.stderr)
