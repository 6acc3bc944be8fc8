"""Two versions of a script as one listing, with what came and went marked."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

from waizards.storage.files import split_lines
from waizards.ui import theme
from waizards.ui.script_highlighting import ADDED, KEPT, REMOVED, Listing
from waizards.ui.widgets import Box, Dialog, Ui

Part = TypeVar("Part")
Paragraph = tuple[str, ...]

TINTS = {ADDED: theme.HEALTH, REMOVED: theme.DANGER}


@lru_cache(maxsize=8)
def difference(old: str, new: str) -> tuple[tuple[str, str], ...]:
    """The lines of both texts, each after its sign. Blocks come and go whole, unless changed in place."""
    lines: list[tuple[str, str]] = []
    for gone, come in _stretches(_paragraphs(old), _paragraphs(new)):
        for before, after in zip(gone, come, strict=True) if len(gone) == len(come) else _paired(gone, come):
            for out, into in _stretches(list(before), list(after)):
                lines += [(REMOVED, line) for line in out if out != into]
                lines += [(KEPT if out == into else ADDED, line) for line in into]
            lines.append((KEPT if after else REMOVED, ""))
    return tuple(lines[:-1])


def _paired(gone: list[Paragraph], come: list[Paragraph]) -> Iterator[tuple[Paragraph, Paragraph]]:
    """Pairs paragraphs that share most of their lines, and each of the others with an empty one."""
    for before in gone:
        alike = (at for at, after in enumerate(come) if SequenceMatcher(None, before, after).ratio() > 0.5)
        if (place := next(alike, None)) is None:
            yield before, ()
        else:
            yield from (((), after) for after in come[:place])
            yield before, come[place]
            come = come[place + 1 :]
    yield from (((), after) for after in come)


def _paragraphs(text: str) -> list[Paragraph]:
    return [
        tuple(lines)
        for written, lines in groupby(split_lines(text), lambda line: bool(line.strip()))
        if written
    ]


def _stretches(old: list[Part], new: list[Part]) -> list[tuple[list[Part], list[Part]]]:
    """Both, cut into stretches that are alike or stand for one another."""
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(old[start:end], new[first:last]) for _, start, end, first, last in changes]


class Difference:
    """A listing that opens on its first change."""

    def __init__(self) -> None:
        self._listing = Listing()
        self._shown = "", ""

    def draw(self, ui: Ui, box: Box, old: str, new: str, removed: bool = True) -> None:
        """Without `removed` it shows only the new text, with its new lines marked."""
        lines = [(sign, line) for sign, line in difference(old, new) if removed or sign != REMOVED]
        signs = {number: sign for number, (sign, line) in enumerate(lines, 1) if line and sign != KEPT}
        if self._shown != (old, new):
            self._shown = old, new
            self._listing.reveal(min(signs, default=1))
        tints = {number: TINTS[sign] for number, sign in signs.items()}
        self._listing.draw(ui, box, "\n".join(line for _, line in lines), tints, signs)


class Proposal(Dialog):
    """A change to accept or refuse."""

    size = 720, 640

    def __init__(
        self, title: str, old: str, new: str, note: str, then: Callable[[], object], action: str = "Accept"
    ) -> None:
        self.title, self.note, self.action = title, note, action
        self.old, self.new, self.then = old, new, then
        self._difference = Difference()

    def draw(self, ui: Ui, box: Box) -> None:
        if self.footer(ui, box, self.action):
            self.close(ui)
            self.then()
        ui.paragraph(box, self.note, theme.QUIET, gap=8)
        self._difference.draw(ui, box, self.old, self.new)
