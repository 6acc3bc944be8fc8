"""Wraps a buffer's lines into rows, and converts between places and rows."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from waizards.ui.editor.buffer import Buffer
from waizards.ui.script_highlighting import row_starts


class Row(NamedTuple):
    line: int  # Counted from 0.
    first: int  # The columns of the line that it shows.
    last: int
    start: int  # Where the row begins in the whole text.
    ends_line: bool


class WrappedLines:
    """The wrapping is valid until the text or the width changes."""

    def __init__(self, buffer: Buffer, columns: int) -> None:
        self.buffer, self.text, self.columns = buffer, buffer.text, columns
        heights = (1 if len(line) <= columns else len(row_starts(line, columns)) for line in buffer.lines)
        self._tops = [0, *accumulate(heights)]

    def __len__(self) -> int:
        return self._tops[-1]

    def row(self, number: int) -> Row:
        line = bisect_right(self._tops, number) - 1
        text = self.buffer.lines[line]
        first, *later = row_starts(text, self.columns)[number - self._tops[line] :][:2]
        return Row(line, first, later[0] if later else len(text), self.buffer.starts[line] + first, not later)

    def locate(self, place: int) -> tuple[int, int]:
        """Return the row and column of a place in the text."""
        line = self.buffer.line_at(place)
        column, starts = place - self.buffer.starts[line], row_starts(self.buffer.lines[line], self.columns)
        within = bisect_right(starts, column) - 1
        return self._tops[line] + within, column - starts[within]

    def place(self, number: int, column: int) -> int:
        """Return the place in the text nearest to that row and column."""
        if not 0 <= number < len(self):
            return 0 if number < 0 else len(self.text)
        row = self.row(number)
        return row.start + max(0, min(column, row.last - row.first - (not row.ends_line)))
