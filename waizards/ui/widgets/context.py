"""Defines `Ui`, which every widget uses to draw and to ask about this frame's input."""

import logging
import math
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import pygame

from waizards.errors import BadInput
from waizards.ui import theme
from waizards.ui.theme import Colour
from waizards.ui.widgets.box import Box, Point
from waizards.ui.widgets.canvas import Canvas
from waizards.ui.widgets.input_state import NOWHERE, InputState
from waizards.ui.widgets.notices import Toast, Toasts, Tooltip

DRAG_DISTANCE = 6
ANYWHERE = "Anywhere"
_WORKS_WHILE_TYPING = re.compile(r"Ctrl\+.+|F\d+")

log = logging.getLogger(__name__)


class Modal(Protocol):
    """A modal, such as a `Dialog`, is drawn over the screen and takes all input."""

    @property
    def is_large(self) -> bool:
        """Return whether it has so much to prepare that it opens behind a fade."""

    def show(self, ui: "Ui") -> None: ...


class Ui(Canvas):
    """The `Ui` is a canvas that also knows the input, the keyboard focus, the dialogs and the toasts."""

    def __init__(self, play: Callable[[str], None]) -> None:
        super().__init__()
        self.play = play  # Plays one of the interface's sounds, by name.
        self.controls = InputState()
        self.dialogs: list[Modal] = []
        self.toasts, self.tooltip = Toasts(), Tooltip()
        self.hints: dict[str, str] = {}  # What this frame's chief keys do, for the footer.
        self.keys: dict[str, dict[str, str]] = {}  # What every key does, by group, for the handbook.
        self.time = self.dt = 0.0  # In seconds: since the start, and since the last frame.
        self.moving = True
        self.live = True  # False while drawing what lies under a dialog.
        self.focus: object = None  # The widget that takes what is typed.
        self.caret = Box(0, 0, 0, 0)  # The text caret, beside which an input method lists its words.
        self.dragged: object = None
        self.slow_changes: list[Callable[[], object]] = []  # To be made behind the next fade.
        self._focus_drawn = False
        self._key_group = ANYWHERE
        self._covers: list[Box] = []
        self._placed_toasts: list[tuple[Toast, Box]] = []
        self._eased: dict[Hashable, float] = {}
        self._eased_before: dict[Hashable, float] = {}

    @contextmanager
    def frame(self, dt: float, units_per_point: float) -> Iterator[None]:
        """Wrap the drawing of one frame. Dialogs, toasts and the tooltip are then drawn on top."""
        self.time, self.dt = self.time + dt, min(dt, 0.1 if self.moving else 1 / 60)
        self.moving = self._focus_drawn = False
        self.hints, self.keys, self._covers = {}, {}, []
        self._eased_before, self._eased = self._eased, {}
        self.controls.advance(self.time, units_per_point)
        controls, dialogs = self.controls, self.dialogs.copy()
        if controls.stroke or controls.typed or controls.pressed or controls.released or controls.wheel:
            self.animate()  # What was drawn before the widget that acts is a frame behind.
        self.tooltip.follow(controls)
        self.live = not dialogs
        with self.showing_errors():
            yield
        for dialog in dialogs:
            self.live, self._covers = dialog is dialogs[-1], []
            with self.showing_errors():
                dialog.show(self)
        self.live = True
        self._covers = []
        for toast, box in self._placed_toasts:
            toast.draw(self, box, self.ease(toast, 0, start=1, rate=5))
            self.tip(box, toast.tip)
        self.tooltip.draw(self, controls, self.time)
        self.moving |= self.tooltip.waiting
        if not controls.down:
            self.dragged = None
        if not self._focus_drawn:
            self.focus = None

    def animate(self) -> None:
        """Ask for another frame straight after this one. Otherwise frames wait for input or a job."""
        self.moving = True

    def ease(self, key: Hashable, target: float, start: float | None = None, rate: float = 16) -> float:
        """Return a value that glides to `target`. It is forgotten after a frame that does not ask for it."""
        value = self._eased_before.get(key, target if start is None else start)
        value += (target - value) * (1 - math.exp(-rate * self.dt))
        if abs(target - value) < 0.004:
            value = target
        else:
            self.animate()
        self._eased[key] = value
        return value

    @property
    def mouse(self) -> Point:
        return self.controls.mouse if self.live else NOWHERE

    def cover(self, box: Box) -> None:
        """Hide the mouse, while it is in the box, from everything drawn later in this frame."""
        self._covers.append(box.inset())

    @contextmanager
    def covered(self, box: Box) -> Iterator[None]:
        """Hide the mouse, while it is in the box, from what is drawn in this block."""
        self._covers.append(box)
        yield
        self._covers.remove(box)

    def _reaches(self, point: Point, box: Box) -> bool:
        return (
            self.live
            and point in box
            and self.surface.get_clip().collidepoint(self.pixel(point))
            and not any(point in cover for cover in self._covers)
        )

    def hovered(self, box: Box) -> bool:
        return self._reaches(self.mouse, box)

    def hover_fade(self, box: Box) -> float:
        """Return a value that eases from 0 to 1 as the mouse comes over the box."""
        return self.ease((box.x, box.y, box.width), self.hovered(box))

    def held(self, box: Box) -> bool:
        """Return whether the mouse button went down in the box and is still down."""
        return self.controls.down and self._reaches(self.controls.origin, box)

    def clicked(self, box: Box) -> bool:
        """Return whether the box was clicked. Only the first caller gets a click."""
        controls = self.controls
        if controls.released and self.dragged is None and controls.origin in box and self.hovered(box):
            controls.released = False
            return True
        return False

    def right_clicked(self, box: Box) -> bool:
        return self.controls.right_pressed and self.hovered(box)

    def drag(self, box: Box, thing: object) -> bool:
        """Let `thing` be dragged from the box, and return whether it is. Draw it at `mouse`."""
        pulled = self.held(box) and math.dist(self.mouse, self.controls.origin) > DRAG_DISTANCE
        if self.dragged is None and pulled:
            self.dragged = thing
        return self.dragged is not None and self.dragged == thing

    def dropped(self, box: Box) -> object:
        """Return the dragged thing if it was let go over the box, or else None."""
        if self.dragged is not None and self.controls.released and self.hovered(box):
            self.controls.released = False
            return self.dragged
        return None

    @contextmanager
    def key_group(self, title: str) -> Iterator[None]:
        """List the keys that are asked for in this block under that title in the handbook."""
        outer, self._key_group = self._key_group, title
        try:
            yield
        finally:
            self._key_group = outer

    def list_key(self, stroke: str, about: str) -> None:
        if stroke and about:
            self.keys.setdefault(self._key_group, {}).setdefault(stroke, about)

    def key(
        self, stroke: str, about: str = "", hint: str = "", repeat: bool = False, anywhere: bool = False
    ) -> bool:
        """Return whether that key was pressed. Only the first caller gets it.

        `about` lists it in the handbook, and `hint` in the footer. `anywhere` makes it work under a dialog.
        """
        self.list_key(stroke, about)
        if self.focus is not None and not _WORKS_WHILE_TYPING.fullmatch(stroke):
            return False
        if hint:
            self.hints.setdefault(stroke, hint)
        heard = (self.live or anywhere) and (repeat or not self.controls.repeated)
        if heard and stroke and self.controls.stroke == stroke:
            self.controls.stroke = ""
            return True
        return False

    def escaped(self, hint: str = "close") -> bool:
        """Return whether Escape was pressed. Ask while something is open; if nobody asks, Escape quits."""
        return self.key("Esc", hint=hint)

    def focused(self, owner: object, box: Box) -> bool:
        """Return whether `owner` has the keyboard, and so may read `controls.stroke` and `controls.typed`.

        A click in the box gives it the keyboard; a click elsewhere, or Escape, takes it away.
        """
        if self.controls.pressed and self.hovered(box):
            self.focus = owner
        elif self.focus is owner and (self.controls.pressed or self.controls.stroke == "Esc"):
            self.focus, self.controls.stroke = None, ""
        self._focus_drawn = self._focus_drawn or self.focus is owner
        return self.live and self.focus is owner

    def give_focus(self, owner: object) -> None:
        self.focus, self._focus_drawn = owner, True

    def tip(self, box: Box, text: str, key: str = "", title: str = "") -> None:
        """Show a tooltip when the mouse rests on the box."""
        if (text or title) and self.hovered(box) and not self.controls.down:
            self.tooltip.offer(box, text, key, title)

    def toast(self, text: str, colour: Colour = theme.GOLD, tip: str = "") -> None:
        self.toasts.add(Toast(text, colour, tip), self.time)
        self.animate()

    def toast_saved(self, path: Path) -> None:
        """Say that a file was saved, with its full path in a tooltip."""
        self.toast(f"Saved {path.name} in your {path.parent.name} folder", theme.HEALTH, str(path))

    def place_toasts(self, room: Box) -> None:
        """Cut places for the toasts off the right of the room. They are drawn last, above any dialog."""
        self._placed_toasts = self.toasts.lay_out(self, room, self.time)

    def show_error(self, problem: object) -> None:
        """Show a red toast for something that went wrong."""
        if str(problem) not in self.toasts:
            self.play("error")
        self.toast(str(problem), theme.DANGER)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Turn bad input or a system error into a toast, and carry on after the block."""
        try:
            yield
        except BadInput as error:
            self.show_error(error)
        except OSError as error:
            self.show_error(f"{error.filename}: {error.strerror}" if error.filename else error)
        except pygame.error as error:
            if str(error) not in self.toasts:
                log.exception("SDL refused a call")
            self.show_error(error)

    def open(self, dialog: Modal) -> None:
        self.dialogs.append(dialog)
        self.focus = None
        self.animate()
        if dialog.is_large:
            self.behind_fade()

    def behind_fade(self, change: Callable[[], object] = lambda: None) -> None:
        """Have a thread make a slow change after this frame, and draw it once, while the window fades."""
        self.slow_changes.append(change)
        self.animate()
