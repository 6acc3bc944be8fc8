"""Wraps the operating system's window: its size, title, text input and screenshots."""

import io
import math
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

import pygame

from waizards.errors import BadInput
from waizards.storage import places
from waizards.storage.files import write_bytes
from waizards.storage.settings import Settings
from waizards.ui.art import portrait
from waizards.ui.widgets.canvas import SMALLEST_SIZE, USUAL_SIZE

NAME = "WAIzards"
NO_DISPLAY = "there is no display to open the window on; `waizards match` plays without one"
DESKTOP_SHARE = 0.8
WINDOWS_BARS_HEIGHT = 96  # Points left for the title bar and the taskbar.


class Window:
    def __init__(self, settings: Settings) -> None:
        _start_display()
        desktop = pygame.display.get_desktop_sizes()[0]
        size = list(map(max, SMALLEST_SIZE, map(min, settings.window_size or first_size(desktop), desktop)))
        self._window = pygame.Window(NAME, size, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = SMALLEST_SIZE
        if pygame.display.get_driver() == "windows":  # Other systems keep a window on the desktop themselves.
            self._fit_desktop(desktop, settings.window_size)
        self._window.set_icon(portrait("", 0, 64))
        self._settings = settings
        self._full_screen = False
        self.minimised = False
        self.frame_rate = min(max(60, *pygame.display.get_desktop_refresh_rates()), 144)
        self._caret: pygame.Rect | None = None
        pygame.key.stop_text_input()
        pygame.key.set_repeat(350, 35)

    def _fit_desktop(self, pixels: tuple[int, int], stored: tuple[int, int] | None) -> None:
        """Shrink the window, which is sized in points, to the usable part of a desktop of that size."""
        density = self.density
        usable = int(pixels[0] / density), int(pixels[1] / density) - WINDOWS_BARS_HEIGHT
        legible = [math.ceil(length / density) for length in SMALLEST_SIZE]  # A pixel to each unit.
        largest = list(map(max, usable, legible))
        self._window.minimum_size = list(map(min, SMALLEST_SIZE, largest))
        wanted = self._window.size if stored else first_size([length / density for length in pixels])
        self._window.size = list(map(min, wanted, largest))
        self._window.position = pygame.WINDOWPOS_CENTERED

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def density(self) -> float:
        """Return the pixels per point. The mouse is reported in points."""
        return self.surface.width / self._window.size[0]

    def handle_event(self, event: pygame.Event) -> None:
        if event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
            self.minimised = True
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN):
            self.minimised = False
        elif event.type == pygame.WINDOWRESIZED and not self._full_screen:
            self._settings.window_size = event.x, event.y

    def flip(self) -> None:
        self._window.flip()

    def present(self, caption: str) -> None:
        """Show what has been drawn, and apply the title and the full-screen setting."""
        self.flip()
        title = f"{NAME}: {caption}" if caption else NAME
        if self._window.title != title:
            self._window.title = title
        if self._full_screen != self._settings.full_screen:
            self._full_screen = self._settings.full_screen
            if self._full_screen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()

    def set_text_input(self, caret: pygame.Rect | None) -> None:
        """Accept typed text only while there is a caret, so that an input method swallows no shortcuts."""
        if caret is not None and caret != self._caret:
            pygame.key.set_text_input_rect(caret)
        if caret is not None and self._caret is None:
            pygame.key.start_text_input()
        elif caret is None and self._caret is not None:
            pygame.key.stop_text_input()
        self._caret = caret

    def screenshot(self) -> Path:
        folder, stamp = places.home() / "screenshots", time.strftime("%Y-%m-%d-%H%M%S")
        path = next(path for n in count(1) if not os.path.lexists(path := folder / f"{stamp}-{n}.png"))
        picture = io.BytesIO()
        pygame.image.save(self.surface, picture, "png")
        write_bytes(path, picture.getvalue())
        return path

    def alert(self, message: str) -> None:
        """Show a system message box if there is no terminal. It uses none of our own drawing."""
        if sys.__stderr__ is None or not sys.__stderr__.isatty():  # It is None under pythonw.
            with suppress(pygame.error):
                pygame.display.message_box(NAME, message, "error")

    def close(self) -> None:
        self._window.destroy()


def first_size(desktop: Sequence[float]) -> list[int]:
    """Return the size of a window that the player has never resized: most of the desktop."""
    return list(map(max, USUAL_SIZE, (round(length * DESKTOP_SHARE) for length in desktop)))


def _start_display() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise BadInput("the package pygame has replaced pygame-ce; uninstall both, then install pygame-ce")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Or an input method's list of words is hidden.
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BadInput(f"{NO_DISPLAY} ({error})") from error
    # With no display SDL falls back on these, and the game would run unseen forever.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise BadInput(NO_DISPLAY)
    pygame.display.set_allow_screensaver(True)
