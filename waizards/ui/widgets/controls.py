"""The mouse and keyboard, a frame at a time.

A frame takes at most one press or release, so that two quick clicks or keys are never seen as one.
"""

import math
from collections import deque

import pygame

from waizards.ui.widgets.box import Point

NOWHERE: Point = (-1e6, -1e6)
DOUBLE_CLICK_MS = 400

_NAMES = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
}
_SAME_KEY = {"=": "+"}  # Shares a key with + on many keyboards.
_STROKE = pygame.event.custom_type()
_ACTS = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, _STROKE)


def stroke_name(event: pygame.Event) -> str:
    """Such as "H", "+", "Space", "F1" or "Ctrl+Shift+Z". A Mac's command key counts as Ctrl."""
    letter: str = event.unicode
    if letter.isprintable() and letter.strip() and not letter.isalpha() and not event.mod & pygame.KMOD_CTRL:
        name, modifiers = _SAME_KEY.get(letter, letter), event.mod & ~(pygame.KMOD_SHIFT | pygame.KMOD_ALT)
    else:
        name, modifiers = _NAMES.get(event.key) or pygame.key.name(event.key).title(), event.mod
    held = {"Ctrl+": pygame.KMOD_CTRL | pygame.KMOD_GUI, "Alt+": pygame.KMOD_ALT, "Shift+": pygame.KMOD_SHIFT}
    return "".join(prefix for prefix, bits in held.items() if modifiers & bits) + name


class Controls:
    """Places are in logical units."""

    def __init__(self) -> None:
        self.backlog: deque[pygame.Event] = deque()
        self.mouse = NOWHERE
        self.origin = NOWHERE  # Where the left button last went down.
        self.down = False
        self.shift = False  # Whether that key was held when the button went down.
        self.clicks = 0  # 2 in a double click, 3 in a triple.
        self._pressed_at = 0
        self._held_keys: set[int] = set()
        self._clear()

    def _clear(self) -> None:
        self.pressed = self.released = self.right_pressed = self.repeated = False
        self.wheel = 0.0  # In notches; up is positive.
        self.stroke = self.typed = ""

    def press(self, stroke: str) -> None:
        """Acts, on the next frame, as if that key was pressed."""
        self.backlog.append(pygame.Event(_STROKE, stroke=stroke))

    def advance(self, units_per_point: float) -> None:
        """Takes this frame's share of the backlog."""
        self._clear()
        acted = False
        while self.backlog:
            kind = self.backlog[0].type
            if acted and (kind != pygame.TEXTINPUT or self.pressed):
                break
            acted = acted or kind in _ACTS or kind == pygame.TEXTINPUT
            self._take(self.backlog.popleft(), units_per_point)

    def _take(self, event: pygame.Event, units_per_point: float) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse = event.pos[0] * units_per_point, event.pos[1] * units_per_point
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                now = pygame.time.get_ticks()
                again = now - self._pressed_at < DOUBLE_CLICK_MS and math.dist(self.mouse, self.origin) < 4
                self.clicks = self.clicks + 1 if again else 1
                self.shift = bool(self._held_keys & {pygame.K_LSHIFT, pygame.K_RSHIFT})
                self.pressed, self.down, self.origin, self._pressed_at = True, True, self.mouse, now
            case pygame.MOUSEBUTTONDOWN:
                self.right_pressed = event.button == pygame.BUTTON_RIGHT
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.released, self.down = self.down, False
            case pygame.MOUSEWHEEL:
                self.wheel += event.precise_y
            case pygame.WINDOWLEAVE if not self.down:
                self.mouse = NOWHERE
            case pygame.KEYDOWN:
                self.stroke, self.repeated = stroke_name(event), event.key in self._held_keys
                self._held_keys.add(event.key)
            case pygame.KEYUP:
                self._held_keys.discard(event.key)
            case pygame.TEXTINPUT:
                self.typed += event.text
            case kind if kind == _STROKE:
                self.stroke = event.stroke
