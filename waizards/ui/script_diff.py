"""Shows two versions of a script as one listing, with added and removed lines marked."""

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
    """Return the lines of both texts, each with its sign. A block is added or removed whole, or edited."""
    lines: list[tuple[str, str]] = []
    for old_blocks, new_blocks in _aligned(_paragraphs(old), _paragraphs(new)):
        for before, after in _paired(old_blocks, new_blocks):
            for old_lines, new_lines in _aligned(list(before), list(after)):
                lines += [(REMOVED, line) for line in old_lines if old_lines != new_lines]
                lines += [(KEPT if old_lines == new_lines else ADDED, line) for line in new_lines]
            lines.append((KEPT if after else REMOVED, ""))
    return tuple(lines[:-1])


def _paired(old: list[Paragraph], new: list[Paragraph]) -> Iterator[tuple[Paragraph, Paragraph]]:
    """Pair equally many paragraphs in order. Otherwise pair similar ones, and the rest with empty ones."""
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    for before in old:
        alike = (at for at, after in enumerate(new) if SequenceMatcher(None, before, after).ratio() > 0.5)
        if (place := next(alike, None)) is None:
            yield before, ()
        else:
            yield from (((), after) for after in new[:place])
            yield before, new[place]
            new = new[place + 1 :]
    yield from (((), after) for after in new)


def _paragraphs(text: str) -> list[Paragraph]:
    groups = groupby(split_lines(text), lambda line: not line.strip())
    return [tuple(lines) for blank, lines in groups if not blank]


def _aligned(old: list[Part], new: list[Part]) -> list[tuple[list[Part], list[Part]]]:
    """Split both lists into pairs of parts that are equal or replace one another."""
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(old[start:end], new[first:last]) for _, start, end, first, last in changes]


class DiffListing:
    """This listing marks the changes between two texts, and opens at the first of them."""

    def __init__(self) -> None:
        self._listing = Listing()
        self._shown = "", ""

    def draw(self, ui: Ui, box: Box, old: str, new: str, removed: bool = True) -> None:
        """Draw the listing. If `removed` is false, show only the new text, with its new lines marked."""
        lines = [(sign, line) for sign, line in difference(old, new) if removed or sign != REMOVED]
        signs = {number: sign for number, (sign, line) in enumerate(lines, 1) if line and sign != KEPT}
        if self._shown != (old, new):
            self._shown = old, new
            self._listing.reveal(min(signs, default=1))
        tints = {number: TINTS[sign] for number, sign in signs.items()}
        self._listing.draw(ui, box, "\n".join(line for _, line in lines), tints, signs)


class Proposal(Dialog):
    """This dialog shows a change to a script, for the player to accept or refuse."""

    size = 720, 640

    def __init__(
        self, title: str, old: str, new: str, note: str, then: Callable[[], object], action: str = "Accept"
    ) -> None:
        self.title, self.note, self.action = title, note, action
        self.old, self.new, self.then = old, new, then
        self._difference = DiffListing()

    def draw(self, ui: Ui, box: Box) -> None:
        if self.footer(ui, box, self.action):
            self.close(ui)
            self.then()
        ui.paragraph(box, self.note, theme.QUIET, gap=8)
        self._difference.draw(ui, box, self.old, self.new)
