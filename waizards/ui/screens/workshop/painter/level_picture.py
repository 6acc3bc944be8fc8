"""Draws the level being painted, redrawing only the tiles that changed."""

import time

import pygame

from waizards.levels.level import Level, Spot, Tile
from waizards.levels.painting import rectangle
from waizards.ui import theme
from waizards.ui.art.picture_cache import pictures
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.scenery import MARKS, cliff, tile_layers, tile_mark
from waizards.ui.battlefield.sky import sky

GRID = theme.mix(theme.DARK, theme.LINE, 0.55)
SECONDS_PER_FRAME = 0.006  # A large change spreads over several frames.


class LevelPicture:
    def __init__(self) -> None:
        self.forget_pictures()
        pictures.holders.add(self)
        self._rows: tuple[tuple[Tile, ...], ...] = ()
        self._stale: set[Spot] = set()
        self._place = ""

    def forget_pictures(self) -> None:
        self._surface = self._sky = pygame.Surface((0, 0))

    def draw(self, surface: pygame.Surface, camera: Camera, level: Level, place: str) -> bool:
        """Draw the level, and return whether some tiles are left for the next frame."""
        size = level.width * camera.tile, level.height * camera.tile
        if size != self._surface.size or len(self._rows) != level.height or place != self._place:
            self._sky, self._place = sky(surface.size, place), place
            self._surface = pygame.Surface(size)
            self._surface.blit(self._sky)
            self._stale = set(rectangle((0, 0), (level.width - 1, level.height - 1)))
        else:
            self._note_changes(level)
        self._rows, deadline = level.rows, time.perf_counter() + SECONDS_PER_FRAME
        while self._stale and time.perf_counter() < deadline:
            self._draw_tile(level, *self._stale.pop(), camera.tile)
        surface.blit(self._surface, (camera.left, camera.top))
        return bool(self._stale)

    def _note_changes(self, level: Level) -> None:
        """Mark changed tiles as stale, and those within two tiles, whose look depends on them."""
        for y, (old, new) in enumerate(zip(self._rows, level.rows, strict=True)):
            if old != new and (columns := [x for x, tile in enumerate(new) if tile is not old[x]]):
                self._stale.update(rectangle((columns[0] - 2, y - 2), (columns[-1] + 2, y + 2)))

    def _draw_tile(self, level: Level, x: int, y: int, side: int) -> None:
        rect, kind = pygame.Rect(x * side, y * side, side, side), level.tile(x, y)
        layers = list(tile_layers(level, self._place, x, y, side))
        self._surface.blit(self._sky, rect, rect)
        if kind is Tile.VOID:
            self._surface.fill(GRID, (rect.topleft, (side, 1)))
            self._surface.fill(GRID, (rect.topleft, (1, side)))
            layers += [cliff(self._place, x, y, side)] if level.tile(x, y - 1) is not Tile.VOID else []
        elif kind in MARKS:
            layers.append(tile_mark(kind, side))
        self._surface.fblits((layer, rect) for layer in layers)
