"""Converts between a level's tiles and a surface's pixels."""

from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame.typing import Point

from waizards.levels.level import Level, Spot, Tile

LARGEST_TILE = 192
# Room round the used tiles, in tiles: hats above, cliffs below.
SIDE_ROOM, HEAD_ROOM, FOOT_ROOM = 0.3, 0.4, 0.9
ROOM_BY_WALLS = 0.1, 0.3  # Above and below, where the outermost row has no floor.


@dataclass(frozen=True, slots=True)
class Camera:
    left: int  # The top left corner of column 0, row 0.
    top: int
    tile: int  # A tile's side in pixels.

    @classmethod
    def fitting(cls, level: Level, rect: pygame.Rect, cropped: bool = True, top_room: int = 0) -> "Camera":
        """Return the camera that fits the level into `rect`. `cropped` leaves out the empty margins."""
        rect = pygame.Rect(rect.x, rect.y + top_room, rect.width, rect.height - top_room)
        x, y, columns, rows = used_tiles(level) if cropped else (0, 0, level.width, level.height)
        side, head, foot = (SIDE_ROOM, *_room_above_and_below(level)) if cropped else (0, 0, 0)
        fits = min(rect.width / (columns + 2 * side), rect.height / (rows + head + foot))
        tile = max(1, min(int(fits), LARGEST_TILE))
        left = rect.centerx - (x + columns / 2) * tile
        top = rect.centery - (y + (rows + foot - head) / 2) * tile
        return cls(round(left), round(top), tile)

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Return the pixel at a position in tiles, where whole numbers are tiles' centres."""
        return self.left + (x + 0.5) * self.tile, self.top + (y + 0.5) * self.tile

    def tile_rect(self, x: int, y: int) -> pygame.Rect:
        return pygame.Rect(self.left + x * self.tile, self.top + y * self.tile, self.tile, self.tile)

    def tile_at(self, pos: Point) -> Spot:
        """Return the column and row under a pixel, which may lie outside the level."""
        return int((pos[0] - self.left) // self.tile), int((pos[1] - self.top) // self.tile)

    def moved(self, right: int, down: int) -> "Camera":
        return Camera(self.left + right, self.top + down, self.tile)


@lru_cache(maxsize=64)
def used_tiles(level: Level) -> tuple[int, int, int, int]:
    """Return the left, top, width and height of the box round all tiles that are not void."""
    columns, rows = (
        [number for number, line in enumerate(lines) if line.count(Tile.VOID) < len(line)]
        for lines in (zip(*level.rows, strict=True), level.rows)
    )
    if not rows:
        return 0, 0, level.width, level.height
    return columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1


def _room_above_and_below(level: Level) -> tuple[float, float]:
    _, top, _, rows = used_tiles(level)
    is_open_above = level.floor and level.floor[0][1] == top
    is_open_below = level.floor and level.floor[-1][1] == top + rows - 1
    return HEAD_ROOM if is_open_above else ROOM_BY_WALLS[0], FOOT_ROOM if is_open_below else ROOM_BY_WALLS[1]
