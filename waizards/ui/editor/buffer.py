"""Holds text that is being edited, with its selection and its undo history."""

from bisect import bisect_right
from itertools import accumulate
from typing import Literal, NamedTuple

from waizards.storage.files import check_size, split_lines

EditGroup = Literal["", "typing", "erasing"]


class Edit(NamedTuple):
    start: int
    removed: str
    inserted: str
    selection: tuple[int, int]  # Before the edit.


class Buffer:
    """A buffer counts places as offsets into `text`. The selection runs from `anchor` to `caret`."""

    def __init__(self, text: str = "") -> None:
        self._set_text(_storable(text))
        self.anchor = self.caret = 0
        self.done: list[list[Edit]] = []  # Each list is one step of undo.
        self.undone: list[list[Edit]] = []
        self._group: EditGroup = ""

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def line_at(self, place: int) -> int:
        """Return the line of that place, counted from 0."""
        return bisect_right(self.starts, place) - 1

    def line_span(self, place: int) -> tuple[int, int]:
        """Return the start and end of that place's line, without its line break."""
        line = self.line_at(place)
        return self.starts[line], self.starts[line + 1] - 1

    def select(self, anchor: int, caret: int) -> None:
        self.anchor, self.caret = (min(max(0, place), len(self.text)) for place in (anchor, caret))
        self._group = ""

    def move(self, place: int, extend: bool = False) -> None:
        self.select(self.anchor if extend else place, place)

    def replace(self, start: int, end: int, new: str, group: EditGroup = "") -> None:
        """Replace a span, leaving the caret after it. Consecutive edits of one `group` undo together."""
        edit = Edit(start, self.text[start:end], _storable(new), (self.anchor, self.caret))
        check_size("the script", len(self.text) - len(edit.removed) + len(edit.inserted))
        if edit.removed == edit.inserted:
            self.move(start + len(edit.inserted))
            return
        if group and group == self._group:
            self.done[-1].append(edit)
        else:
            self.done.append([edit])
        self.undone.clear()
        self._swap(start, edit.removed, edit.inserted)
        self._group = group

    def type(self, letters: str) -> None:
        """Insert letters at the selection. Typing is undone a word at a time."""
        if self.text[self.caret - 1 : self.caret].isspace() and not letters.isspace():
            self._group = ""
        self.replace(*self.span, letters, "typing")

    def erase_to(self, place: int) -> None:
        """Remove the selection or, without one, all between the caret and that place."""
        if self.selected:
            self.replace(*self.span, "")
        else:
            self.replace(max(0, min(place, self.caret)), max(place, self.caret), "", "erasing")

    def rewrite(self, text: str) -> None:
        """Replace the whole text in one undo step. The caret keeps its place in what is unchanged."""
        old, new, caret = self.text, _storable(text), self.caret
        head = _common_prefix(old, new)
        tail = _common_prefix(old[head:][::-1], new[head:][::-1])
        self.replace(head, len(old) - tail, new[head : len(new) - tail])
        self.move(caret if caret <= head else max(head, caret + len(new) - len(old)))

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            for edit in reversed(self.undone[-1]):
                self._swap(edit.start, edit.inserted, edit.removed)
                self.select(*edit.selection)

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            for edit in self.done[-1]:
                self._swap(edit.start, edit.removed, edit.inserted)

    def _swap(self, start: int, old: str, new: str) -> None:
        self._set_text(self.text[:start] + new + self.text[start + len(old) :])
        self.move(start + len(new))

    def _set_text(self, text: str) -> None:
        self.text, self.lines = text, text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]  # And one past the last line.


def _common_prefix(text: str, other: str) -> int:
    """Return the length of the prefix that both texts share."""
    return bisect_right(range(1, len(text) + 1), False, key=lambda count: text[:count] != other[:count])


def _storable(text: str) -> str:
    """Return the text in a form that reads back from a file exactly as it was written."""
    text = "\n".join(split_lines(text)).replace("\0", "").replace("\ufeff", "")
    return text.encode(errors="replace").decode()
