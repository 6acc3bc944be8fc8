"""Draws scrolling areas, lists and tables."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from waizards.ui import theme
from waizards.ui.widgets.box import Box
from waizards.ui.widgets.buttons import row
from waizards.ui.widgets.canvas import Align
from waizards.ui.widgets.context import Ui

WHEEL_STEP = 64
BAR_WIDTH = 12


class Scroll:
    """A scroll remembers how far an area is scrolled. Keep one for each area."""

    def __init__(self) -> None:
        self.offset = 0.0
        self._wanted: tuple[float, float] | None = None
        self._grabbed_at = 0.0

    def reveal(self, top: float, height: float) -> None:
        """Scroll as little as it takes to show that part of the content."""
        self._wanted = top, top + height

    @contextmanager
    def area(self, ui: Ui, box: Box, height: float) -> Iterator[Box]:
        """Provide a box of that height to draw in, of which the part inside `box` is visible."""
        view, spare = box.inset(), max(0, height - box.height)
        if self._wanted:
            top, bottom = self._wanted
            self.offset, self._wanted = min(top, max(self.offset, bottom - box.height)), None
        if spare and ui.hovered(box):
            self.offset -= ui.controls.wheel * WHEEL_STEP
            ui.controls.wheel = 0
        self.offset = min(max(0, self.offset), spare)
        shown = min(ui.ease(self, self.offset, rate=24), spare)
        if spare:
            self._bar(ui, view.cut_right(BAR_WIDTH), shown, spare)
        with ui.clipped(view):
            yield Box(view.x, view.y - shown, view.width, height)

    def rows(self, ui: Ui, box: Box, count: int, height: float) -> Iterator[tuple[int, Box]]:
        """Yield the index and box of each visible row."""
        with self.area(ui, box, count * height) as content:
            first, last = (box.y - content.y) / height, (box.bottom - content.y) / height
            for number in range(max(0, int(first)), min(count, math.ceil(last))):
                yield number, Box(content.x, content.y + number * height, content.width, height)

    def grid(
        self, ui: Ui, box: Box, count: int, across: int, height: float, gap: float = 8
    ) -> Iterator[tuple[int, Box]]:
        """Yield the index and box of each visible cell, in reading order."""
        for line, place in self.rows(ui, box, math.ceil(count / across), height):
            yield from zip(range(line * across, count), place.columns(across, gap), strict=False)

    def _bar(self, ui: Ui, track: Box, shown: float, spare: float) -> None:
        length = max(24, track.height**2 / (track.height + spare))
        travel = max(1, track.height - length)
        thumb = Box(track.right - 6, track.y + travel * shown / spare, 6, length)
        if ui.held(track):
            along = ui.mouse[1] - thumb.y
            if ui.controls.pressed:
                self._grabbed_at = along if 0 <= along <= length else length / 2
            self.offset = min(max(0, (ui.mouse[1] - self._grabbed_at - track.y) / travel), 1) * spare
            ui.animate()
        ui.rounded(thumb, theme.QUIET if ui.held(track) or ui.hovered(track) else theme.LINE, radius=3)


class Column(NamedTuple):
    title: str
    width: float = 0  # Columns without one share what is left.
    align: Align = "left"
    tip: str = ""


def table(
    ui: Ui, box: Box, scroll: Scroll, columns: Sequence[Column], count: int, height: float = 28
) -> Iterator[tuple[int, list[Box]]]:
    """Draw the headings and stripes, and yield the index and cells of each visible row."""
    body = box.inset()
    head = body.cut_top(28)
    ui.fill(head.inset().cut_bottom(1), theme.LINE)
    if count * height > body.height:
        head.cut_right(BAR_WIDTH)
    for column, cell in zip(columns, _cells(head, columns), strict=True):
        ui.text(cell, column.title, theme.QUIET, align=column.align)
        ui.tip(cell, column.tip)
    for number, line in scroll.rows(ui, body, count, height):
        if number % 2:
            ui.rounded(line, theme.mix(theme.PANEL, theme.RAISED, 0.6), radius=4)
        yield number, _cells(line, columns)


def _cells(line: Box, columns: Sequence[Column]) -> list[Box]:
    rest = line.inset(4, 0)
    widths = [column.width for column in columns]
    share = max(0, rest.width - sum(widths)) / max(1, widths.count(0))
    return [rest.cut_left(width or share).inset(4, 0) for width in widths]


def choice_list(ui: Ui, box: Box, scroll: Scroll, labels: Sequence[str], chosen: int | None) -> int | None:
    """Draw a list of labels, and return the index of the one clicked on this frame."""
    clicked = None
    for number, line in scroll.rows(ui, box, len(labels), 32):
        if row(ui, line, number == chosen):
            clicked = number
        ui.text(line.inset(10, 0), labels[number], theme.GOLD if number == chosen else theme.TEXT)
    return clicked
