"""Draws a buffer: its line numbers, text, selection, underlines and caret."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from waizards.errors import Message
from waizards.script.tooling.outline import declared_names
from waizards.ui import theme
from waizards.ui.editor.buffer import Buffer
from waizards.ui.editor.wrapped_lines import Row, WrappedLines
from waizards.ui.script_highlighting import LINE_HEIGHT, SIZE, draw_code, letter_width
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets import Box, Point, Scroll, Ui
from waizards.ui.widgets.scrolling import BAR_WIDTH

SELECTION = mix(theme.LINE, theme.MANA, 0.25)
CARET_LINE = mix(theme.DARK, theme.RAISED, 0.6)
SPARE_ROWS = 3  # Under the last line, so that it need not be written at the very edge.


class Underline(NamedTuple):
    message: Message
    colour: Colour


@dataclass(frozen=True)
class Margin:
    """A margin holds what the editor's owner draws beside the text. Lines count from 1."""

    lit: Mapping[int, Colour] = field(default_factory=dict)
    width: float = 0  # Of a column before the line numbers, which `draw` fills for each line in view.
    draw: Callable[[Ui, Box, int], object] | None = None
    head: Callable[[Ui, Box], object] | None = None  # Fills a strip above the text.
    asides: Mapping[int, str] = field(default_factory=dict)  # Written after lit lines.


class TextPane:
    def __init__(self, buffer: Buffer) -> None:
        self.buffer = buffer
        self.scroll = Scroll()
        self.view = self.text_area = Box(0, 0, 0, 0)
        self._wrapped = WrappedLines(buffer, 80)
        self._columns, self._letter, self._top = 80, 8.0, 0.0

    @property
    def wrapped(self) -> WrappedLines:
        if self._wrapped.text is not self.buffer.text or self._wrapped.columns != self._columns:
            self._wrapped = WrappedLines(self.buffer, self._columns)
        return self._wrapped

    @property
    def rows_in_view(self) -> int:
        return int(self.view.height // LINE_HEIGHT)

    def lay_out(self, ui: Ui, view: Box, margin: Margin) -> None:
        self.view, self.text_area, self._letter = view, view.inset(), letter_width(ui)
        self.text_area.cut_left(margin.width + self._letter * max(2, len(str(len(self.buffer.lines)))) + 18)
        self.text_area.cut_right(BAR_WIDTH)
        self._columns = max(8, int(self.text_area.width / self._letter) - 1)

    def place_at(self, point: Point) -> int:
        row = math.floor((point[1] - self._top) / LINE_HEIGHT)
        return self.wrapped.place(row, round((point[0] - self.text_area.x) / self._letter))

    def box_at(self, place: int) -> Box:
        row, column = self.wrapped.locate(place)
        return Box(self.text_area.x + column * self._letter, self._top + row * LINE_HEIGHT, 2, LINE_HEIGHT)

    def reveal(self, place: int, around: int = 1) -> None:
        """Scroll until that place is in view, with that many rows above and below."""
        top = (self.wrapped.locate(place)[0] - around) * LINE_HEIGHT
        self.scroll.reveal(top, (2 * around + 1) * LINE_HEIGHT)

    def draw(self, ui: Ui, margin: Margin, underlines: Sequence[Underline], caret: bool) -> None:
        wrapped = self.wrapped
        if margin.width:
            ui.fill(Box(self.view.x + margin.width, self.view.y, 1, self.view.height), theme.RAISED)
        for number, box in self.scroll.rows(ui, self.view, len(wrapped) + SPARE_ROWS, LINE_HEIGHT):
            self._top = box.y - number * LINE_HEIGHT
            if number < len(wrapped):
                row = wrapped.row(number)
                own = [underline for underline in underlines if underline.message.line == row.line + 1]
                self._draw_background(ui, box, row, margin, own)
                self._draw_text(ui, box, row, own)
        if caret:
            with ui.clipped(self.view):
                ui.fill(self.box_at(self.buffer.caret).moved(-1, 0), theme.GOLD)

    def _draw_background(
        self, ui: Ui, box: Box, row: Row, margin: Margin, underlines: list[Underline]
    ) -> None:
        current, tint = row.line == self.buffer.line_at(self.buffer.caret), margin.lit.get(row.line + 1)
        background = CARET_LINE if current else theme.DARK
        if tint or current:
            strip = box.inset().cut_right(box.width - margin.width - 1)
            ui.fill(strip, mix(background, tint, 0.18) if tint else background)
        gutter = Box(box.x, box.y, self.text_area.x - box.x - 10, box.height)
        if tint:
            ui.fill(Box(gutter.right + 4, box.y, 2, box.height), tint)
        if tint and row.ends_line and (aside := margin.asides.get(row.line + 1)):
            room = Box(self.text_area.x, box.y, box.right - self.text_area.x - 6, box.height)
            room.cut_left((row.last - row.first + 2) * self._letter)
            if ui.measure(aside) <= room.width:
                ui.text(room, aside, mix(tint, theme.TEXT, 0.4), align="right")
        if row.first == 0:
            if margin.draw:
                margin.draw(ui, gutter.cut_left(margin.width), row.line + 1)
            ink = underlines[0].colour if underlines else theme.TEXT if current else theme.FAINT
            ui.text(gutter, str(row.line + 1), ink, Face.CODE, SIZE, "right")

    def _draw_text(self, ui: Ui, box: Box, row: Row, underlines: list[Underline]) -> None:
        def columns_box(first: int, last: int) -> Box:
            """Return the box of those columns of the line, as far as they lie on this row."""
            first, last = max(first, row.first), min(last, row.last + row.ends_line)
            left = self.text_area.x + (first - row.first) * self._letter
            return Box(left, box.y, max(0, last - first) * self._letter, box.height)

        line, (start, end) = self.buffer.lines[row.line], self.buffer.span
        ui.fill(columns_box(start - row.start + row.first, end - row.start + row.first), SELECTION)
        if len(line) <= theme.LONGEST_LINE:
            draw_code(
                ui,
                columns_box(row.first, row.last),
                line,
                row.first,
                row.last,
                declared_names(self.buffer.text),
            )
        else:
            draw_code(ui, columns_box(row.first, row.last), line[row.first : row.last])
        for message, colour in underlines:
            word = columns_box(message.column - 1, message.column - 1 + message.length)
            waves = range(int(word.width // 3) + 1)
            ui.line([(word.x + 3 * wave, word.bottom - 1 - wave % 2 * 2) for wave in waves], colour)
            ui.tip(word, message.text)
