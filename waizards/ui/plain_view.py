"""Draws only the battlefield of a match that a program drives, as an array or in a window of its own."""

import numpy as np
import pygame
from numpy.typing import NDArray

from waizards.sim.frames import TICKS_PER_SECOND
from waizards.sim.match import Match
from waizards.storage.settings import Settings
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.view import Battlefield
from waizards.ui.window import Window

PICTURE_SIZE = 800, 480


class PlainView:
    """A view plays a match forward, and draws it."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._field = Battlefield(match.scene)
        self._field.show(match.frame())

    def draw_at(self, tick: int, surface: pygame.Surface) -> None:
        events = self.match.advance(tick - self.match.tick)
        self._field.show(self.match.frame(), events)
        self._field.draw(surface, surface.get_rect(), self.match.tick, DrawOptions(shake=False))

    def picture_at(self, tick: int) -> NDArray[np.uint8]:
        self.draw_at(tick, surface := pygame.Surface(PICTURE_SIZE, depth=32))
        return np.ascontiguousarray(pygame.surfarray.pixels3d(surface).swapaxes(0, 1))


class PlainWindow:
    """This window has no controls. Once its user has closed it, it shows nothing and takes no time."""

    def __init__(self) -> None:
        self._window: Window | None = Window(Settings())
        self._clock = pygame.Clock()

    def play(self, view: PlainView, until: int) -> None:
        """Show the match in real time up to that tick, or just that tick if it is there already."""
        for tick in range(min(view.match.tick + 1, until), until + 1):
            if self._window and any(event.type == pygame.QUIT for event in pygame.event.get()):
                self.close()
            if not self._window:
                return
            view.draw_at(tick, self._window.surface)
            self._window.present(view.match.lineup.level.name)
            self._clock.tick(TICKS_PER_SECOND)

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window = None
