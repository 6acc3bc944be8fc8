"""Turns pygame's events into the state of the mouse and keyboard for one frame.

A frame takes at most one press or release, so that two quick clicks or keys are never seen as one.
"""

import math
from collections import deque

import pygame

from waizards.ui.widgets.box import Point
from waizards.ui.widgets.key_names import stroke_name

NOWHERE: Point = (-1e6, -1e6)
DOUBLE_CLICK_SECONDS = 0.4

_STROKE = pygame.event.custom_type()
_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_PRESS_EVENTS = (pygame.KEYDOWN, *_BUTTON_EVENTS, _STROKE)


class InputState:
    """This holds the current frame's input. Positions are in logical units."""

    def __init__(self) -> None:
        self.backlog: deque[pygame.Event] = deque()
        self.mouse = NOWHERE
        self.origin = NOWHERE  # Where the left button last went down.
        self.down = False
        self.shift = False  # Whether that key was held when the button went down.
        self.clicks = 0  # 2 in a double click, 3 in a triple.
        self._pressed_at = 0.0
        self._held_keys: set[int] = set()
        self._clear()

    def _clear(self) -> None:
        self.pressed = self.released = self.right_pressed = self.repeated = False
        self.wheel = 0.0  # In notches; up is positive.
        self.stroke = self.typed = ""

    def queue(self, event: pygame.Event) -> None:
        """Keep an event for a coming frame, unless it is of a mouse button that the game does not use."""
        # Each notch of the wheel also comes as a click of button 4 or 5, which would take up two frames.
        if event.type not in _BUTTON_EVENTS or event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            self.backlog.append(event)

    def press(self, stroke: str) -> None:
        """Act, on the next frame, as if that key was pressed."""
        self.backlog.append(pygame.Event(_STROKE, stroke=stroke))

    def advance(self, now: float, units_per_point: float) -> None:
        """Apply this frame's share of the queued events."""
        self._clear()
        acted = False
        while self.backlog:
            kind = self.backlog[0].type
            if acted and (kind != pygame.TEXTINPUT or self.pressed):
                break
            acted = acted or kind in _PRESS_EVENTS or kind == pygame.TEXTINPUT
            self._apply(self.backlog.popleft(), now, units_per_point)

    def _apply(self, event: pygame.Event, now: float, units_per_point: float) -> None:
        if event.type in (pygame.MOUSEMOTION, *_BUTTON_EVENTS):
            self.mouse = event.pos[0] * units_per_point, event.pos[1] * units_per_point
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                soon = now - self._pressed_at < DOUBLE_CLICK_SECONDS
                again = soon and math.dist(self.mouse, self.origin) < 4
                self.clicks = self.clicks + 1 if again else 1
                self.shift = bool(self._held_keys & {pygame.K_LSHIFT, pygame.K_RSHIFT})
                self.pressed, self.down, self.origin, self._pressed_at = True, True, self.mouse, now
            case pygame.MOUSEBUTTONDOWN:
                self.right_pressed = True
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.released, self.down = self.down, False
            case pygame.MOUSEWHEEL:
                # Not `precise_y`: pygame drops the events of less than a notch, which SDL adds up in `y`.
                self.wheel += event.y
            case pygame.WINDOWLEAVE if not self.down:
                self.mouse = NOWHERE
            case pygame.KEYDOWN:
                self.stroke, self.repeated = stroke_name(event), event.key in self._held_keys
                self._held_keys.add(event.key)
            case pygame.KEYUP:
                self._held_keys.discard(event.key)
            # On a non-Latin layout a shortcut sends its letter too. Ctrl with Alt is AltGr, which does type.
            case pygame.TEXTINPUT if not self.stroke.startswith("Ctrl+") or "Alt+" in self.stroke:
                self.typed += event.text
            case kind if kind == _STROKE:
                self.stroke = event.stroke
