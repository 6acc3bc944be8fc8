"""A level with nobody on it: for battles, thumbnails, the painter and the campaign's board."""

import pygame

from waizards.levels.level import Level, Tile
from waizards.ui.battlefield.camera import Camera


def draw_level(
    surface: pygame.Surface, rect: pygame.Rect, level: Level, cropped: bool = True, spawns: bool = False
) -> Camera:
    """Fills `rect` with the level in its void, and says where the tiles fell. Repeating it is cheap."""
    camera = Camera.fitting(level, rect, cropped)
    surface.fill((13, 11, 26), rect)
    for y, row in enumerate(level.rows):
        for x, tile in enumerate(row):
            if tile is not Tile.VOID:
                surface.fill((70, 68, 92) if tile.is_floor else (130, 124, 156), camera.tile_rect(x, y))
    return camera
