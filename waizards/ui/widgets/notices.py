"""Draws the tooltip and the toasts."""

import math
from typing import NamedTuple

from waizards.ui import theme
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets.box import Box, Point
from waizards.ui.widgets.canvas import Canvas
from waizards.ui.widgets.input_state import NOWHERE, InputState

TIP_DELAY = 0.35
TIP_WIDTH = 320
TIP_RETURN_DISTANCE = 12  # A tooltip that was put away stays so until the mouse has moved this far.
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
        self._put_away_at: Point | None = None

    def offer(self, anchor: Box, text: str, key: str, title: str) -> None:
        self._offer = anchor.inset(), text, key, title

    def follow(self, controls: InputState) -> None:
        """Put the tooltip away on a click or on typing, until the mouse moves on.

        The mouse is nowhere in a frame that is drawn behind a fade, which is no move.
        """
        mouse, origin = controls.mouse, self._put_away_at
        if controls.pressed or controls.typed:
            self._put_away_at = mouse
        elif origin and mouse != NOWHERE and math.dist(mouse, origin) > TIP_RETURN_DISTANCE:
            self._put_away_at = None

    def draw(self, canvas: Canvas, controls: InputState, now: float) -> None:
        offer, self._offer, self.waiting = self._offer, None, False
        if offer is None or self._put_away_at:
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
    """A toast is a short message that stays in the footer for as long as it takes to read it."""

    text: str
    colour: Colour
    tip: str

    @property
    def line(self) -> str:
        return " ".join(self.text.split())

    def width(self, canvas: Canvas) -> float:
        return canvas.measure(self.line) + 2 + 2 * TOAST_PADDING

    def draw(self, canvas: Canvas, box: Box, glow: float) -> None:
        """Draw the toast. A new one glows, from 1 down to 0, to catch the eye.

        One that is too long for the box is wrapped in smaller type, and grows upward rather than lose a word.
        """
        size = 14 if self.width(canvas) <= box.width else 12
        height = canvas.paragraph_height(self.line, box.width - 2 * TOAST_PADDING, size=size)
        box = box.centred(box.width, max(28, height)).within(canvas.screen.inset(1))
        canvas.rounded(box, theme.mix(theme.PANEL, self.colour, 0.2 + 0.6 * glow), self.colour)
        canvas.paragraph(box.centred(box.width - 2 * TOAST_PADDING, height), self.line, size=size)


class Toasts:
    def __init__(self) -> None:
        self._until: dict[Toast, float] = {}  # The newest comes last.

    def __contains__(self, text: str) -> bool:
        return any(toast.text == text for toast in self._until)

    def add(self, toast: Toast, now: float) -> None:
        self._until.pop(toast, None)
        self._until[toast] = now + min(10, 2 + len(toast.text) / 20)
        self._until = dict(list(self._until.items())[-MOST_TOASTS:])

    def lay_out(self, canvas: Canvas, room: Box, now: float) -> list[tuple[Toast, Box]]:
        """Cut a place off the right of the room for each toast that fits: errors first, then the newest."""
        self._until = {toast: until for toast, until in self._until.items() if until > now}
        placed: list[tuple[Toast, Box]] = []
        newest_first = list(self._until)[::-1]
        for toast in sorted(newest_first, key=lambda toast: toast.colour != theme.DANGER):
            if not placed or toast.width(canvas) <= room.width:
                placed.append((toast, room.cut_right(toast.width(canvas), 8)))
        return placed
