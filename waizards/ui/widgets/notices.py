"""Draws the tooltip and the toasts."""

import math
from typing import NamedTuple

from waizards.ui import theme
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets.box import Box, Point
from waizards.ui.widgets.canvas import Canvas
from waizards.ui.widgets.input_state import InputState

TIP_DELAY = 0.35
TIP_WIDTH = 320
TIP_RETURN_DISTANCE = 12  # A click puts the tooltip away until the mouse has moved this far.
TOAST_PADDING = 12
MOST_TOASTS = 3


def keycap_width(canvas: Canvas, key: str) -> float:
    return max(22, canvas.measure(key, Face.CODE) + 12)


def keycap(canvas: Canvas, box: Box, key: str, colour: Colour = theme.GOLD) -> None:
    cap = box.centred(keycap_width(canvas, key), 22)
    canvas.rounded(cap, theme.RAISED, theme.LINE, radius=4)
    canvas.text(cap, key, colour, Face.CODE, align="centre")


class Tooltip:
    def __init__(self) -> None:
        self._offer: tuple[Box, str, str, str] | None = None
        self._anchor: Box | None = None
        self._since = 0.0
        self.waiting = False  # True while a tip is due but its delay has not passed.
        self._clicked: Point | None = None

    def offer(self, anchor: Box, text: str, key: str, title: str) -> None:
        self._offer = anchor.inset(), text, key, title

    def draw(self, canvas: Canvas, controls: InputState, now: float) -> None:
        offer, self._offer, self.waiting = self._offer, None, False
        if controls.pressed:
            self._clicked = controls.mouse
        elif self._clicked and math.dist(controls.mouse, self._clicked) > TIP_RETURN_DISTANCE:
            self._clicked = None
        if offer is None or self._clicked:
            self._anchor = None
            return
        anchor, text, key, title = offer
        if anchor != self._anchor:
            self._anchor, self._since = anchor, now
        if now - self._since < TIP_DELAY:
            self.waiting = True
            return
        widths = [canvas.measure(line) + 2 for line in canvas.wrap(text, TIP_WIDTH)]
        width = max([*widths, min(TIP_WIDTH, canvas.measure(title, Face.STRONG))])
        height = canvas.paragraph_height(text, width) + (20 if title else 0)
        cap = keycap_width(canvas, key) + 8 if key else 0
        box = Box(controls.mouse[0], anchor.bottom + 8, 0, 0).moved(0, height / 2 + 8)
        box = box.centred(width + cap + 24, height + 16)
        if box.bottom > canvas.screen.bottom:
            box.y = anchor.y - box.height - 8
        box = box.within(canvas.screen.inset(8))
        canvas.rounded(box, theme.DARK, theme.FAINT)
        box = box.inset(12, 8)
        if key:
            keycap(canvas, box.cut_right(cap - 8, 8).cut_top(20), key)
        if title:
            canvas.text(box.cut_top(20), title, theme.GOLD, Face.STRONG)
        canvas.paragraph(box, text)


class Toast(NamedTuple):
    box: Box
    text: str
    colour: Colour
    size: int

    def draw(self, canvas: Canvas, glow: float) -> None:
        """Draw the toast. A new one glows, from 1 down to 0, to catch the eye."""
        canvas.rounded(self.box, theme.mix(theme.PANEL, self.colour, 0.2 + 0.6 * glow), self.colour)
        inside = self.box.inset(TOAST_PADDING, 0)
        height = canvas.paragraph_height(self.text, inside.width, size=self.size)
        canvas.paragraph(inside.centred(inside.width, height), self.text, size=self.size)


class Toasts:
    """Toasts are short messages that stay in the footer for as long as it takes to read them."""

    def __init__(self) -> None:
        self._shown: dict[str, tuple[Colour, float]] = {}

    def __contains__(self, text: str) -> bool:
        return text in self._shown

    def add(self, text: str, colour: Colour, now: float) -> None:
        self._shown.pop(text, None)
        self._shown[text] = colour, now + min(10, 2 + len(text) / 20)
        self._shown = dict(list(self._shown.items())[-MOST_TOASTS:])

    def lay_out(self, canvas: Canvas, room: Box, now: float) -> list[Toast]:
        """Cut a place off the right of the room for each toast that fits: errors first, then the newest."""
        self._shown = {text: toast for text, toast in self._shown.items() if toast[1] > now}
        placed: list[Toast] = []
        newest_first = [(text, colour) for text, (colour, _) in reversed(self._shown.items())]
        for text, colour in sorted(newest_first, key=lambda toast: toast[1] != theme.DANGER):
            text = " ".join(text.split())
            width = canvas.measure(text) + 2 + 2 * TOAST_PADDING
            if width <= room.width:
                placed.append(Toast(room.cut_right(width, 8).inset(0, 4), text, colour, 14))
            elif not placed:  # It takes two small lines, and grows upward rather than lose a word.
                box = room.cut_right(room.width)
                height = canvas.paragraph_height(text, box.width - 2 * TOAST_PADDING, size=12)
                placed.append(Toast(Box(box.x, box.bottom - 1 - height, box.width, height), text, colour, 12))
        return placed
