"""The picture of a match."""

from collections.abc import Iterable

import pygame
from pygame.typing import Point

from waizards.arena.frames import Event, Frame, Stage, Status
from waizards.levels.level import Spot
from waizards.ui.art import portrait
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.options import Options
from waizards.ui.battlefield.scenery import draw_level

__all__ = ["Battlefield", "Options"]


class Battlefield:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.camera = Camera(0, 0, 1)  # As last drawn.
        self._frame = Frame(0, (), (), ())

    def restage(self, stage: Stage) -> None:
        """Carries on the same match with new loadouts, after a reload."""
        self.stage = stage

    def show(self, frame: Frame, events: Iterable[Event] = ()) -> None:
        """Takes the newest frame, and the events since the last one."""
        self._frame = frame

    def jump(self, frame: Frame) -> None:
        """Takes a frame that does not follow from the last one, after a seek."""
        self._frame = frame

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, moment: float, options: Options) -> None:
        """Fills `rect` with the match at `moment`, in ticks.

        Motion is smooth while `moment` lies between the last two frames, so show the frame of
        `ceil(moment)`. Let it run on past a match's last frame, and the effects play out.
        """
        self.camera = draw_level(surface, rect, self.stage.level)
        for player, wizard in zip(self.stage.players, self._frame.wizards, strict=False):
            if not wizard.status & Status.GONE:
                picture = portrait(player.look, player.team, self.camera.tile)
                surface.blit(picture, picture.get_rect(center=self.camera.point(wizard.x, wizard.y)))

    def wizard_at(self, pos: Point) -> int | None:
        """The number of the wizard drawn at a pixel."""
        for number, wizard in enumerate(self._frame.wizards):
            if not wizard.status & Status.GONE and self.tile_at(pos) == (round(wizard.x), round(wizard.y)):
                return number
        return None

    def tile_at(self, pos: Point) -> Spot | None:
        """The level's tile at a pixel."""
        x, y = self.camera.tile_at(pos)
        return (x, y) if 0 <= x < self.stage.level.width and 0 <= y < self.stage.level.height else None

    def tile_rect(self, x: int, y: int) -> pygame.Rect:
        return self.camera.tile_rect(x, y)
