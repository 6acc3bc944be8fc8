"""Draws a level with nobody on it, for battles, thumbnails, the painter and the campaign's board."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pygame

from waizards.levels.level import Level, Spot, Tile
from waizards.ui import theme
from waizards.ui.art import team_colour, tiles
from waizards.ui.art.lights import from_pixels, noise
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import WHITE
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.sky import STARLIGHT, sky
from waizards.ui.battlefield.tile_painter import TilePainter, chance

TORCHLIGHT = (255, 150, 60)
SLAB_TINTS = ((255, 255, 255), (246, 248, 252), (232, 232, 238), (228, 224, 230))
CRAG_TINTS = ((205, 200, 235), (150, 150, 205))
UNCLAIMED = (196, 190, 220)
ORB_COLOUR = (226, 130, 255)
MARKS = {
    Tile.SPAWN: ("spawn", theme.GOLD),
    Tile.FIRST_TEAM_SPAWN: ("spawn", team_colour(0)),
    Tile.SECOND_TEAM_SPAWN: ("spawn", team_colour(1)),
    Tile.SHRINE: ("shrine", UNCLAIMED),
    Tile.ORB: ("orb_stand", ORB_COLOUR),
    Tile.FIRST_TEAM_ALTAR: ("altar", team_colour(0)),
    Tile.SECOND_TEAM_ALTAR: ("altar", team_colour(1)),
}


def draw_level(
    surface: pygame.Surface, rect: pygame.Rect, level: Level, cropped: bool = True, marked: bool = False
) -> Camera:
    """Fill `rect` with the level and the sky, and return the camera used. The picture is cached.

    With `marked`, it shows the spawns and the objectives.
    """
    surface.blit(backdrop(level, rect.size, cropped, marked), rect)
    return Camera.fitting(level, rect, cropped)


@cached_picture
def backdrop(
    level: Level, size: tuple[int, int], cropped: bool, marked: bool, top_room: int = 0
) -> pygame.Surface:
    picture, island = sky(size).copy(), pygame.Surface(size, pygame.SRCALPHA)
    camera = Camera.fitting(level, picture.get_rect(), cropped, top_room)
    _draw_underside(TilePainter(picture, camera), level)
    island.fblits(
        (layer, camera.tile_rect(x, y))
        for y in range(level.height)
        for x in range(level.width)
        for layer in tile_layers(level, x, y, camera.tile)
    )
    island.blit(_moonlight(size), special_flags=pygame.BLEND_RGB_MULT)
    brush = TilePainter(island, camera)  # Apart from the sky, on which torchlight does not fall.
    for torch in _torches(level):
        brush.glow(torch + 0.8j, 3.6, TORCHLIGHT, 0.17)
    picture.blit(island)
    for kind in MARKS if marked else ():
        picture.fblits((tile_mark(kind, camera.tile), camera.tile_rect(*at)) for at in level.spots_of(kind))
    return picture


@cached_picture
def tile_mark(kind: Tile, tile: int) -> pygame.Surface:
    """Return the picture of a spawn or an objective, as it is before a match."""
    picture = tiles.floor_mark(*MARKS[kind], tile).copy()
    if floating := {Tile.SHRINE: "shrine_gem", Tile.ORB: "orb"}.get(kind):
        TilePainter(picture, Camera(0, 0, tile)).prop(floating, -0.08j, MARKS[kind][1])
    return picture


def draw_torches_and_stars(brush: TilePainter, level: Level) -> None:
    """Draw the flickering torches and the twinkling stars."""
    for number, torch in enumerate(_torches(level)):
        flicker = chance(number, int(brush.moment / 7))
        brush.prop("torch" if flicker < 0.5 else "torch_flickering", torch, TORCHLIGHT)
        brush.glow(torch, 0.7, TORCHLIGHT, 0.3 + 0.16 * flicker)
    for number, star in enumerate(_star_places(level)):
        brightness = math.sin(brush.moment / 50 + number * 2.4)
        if brightness > 0:
            brush.twinkle(star, 0.11 * brightness, STARLIGHT[number % len(STARLIGHT)])


@cached_picture
def _moonlight(size: tuple[int, int]) -> pygame.Surface:
    """Return uneven lighting for the island, dimmer and bluer towards the corners."""
    x, y = np.mgrid[-1:1:48j, -1:1:32j]
    gloom = (0.1 * noise(48, 32, 5, 1.6) + 0.3 * (x**2 + y**2) + 0.1).clip(0, 0.7)
    return pygame.transform.smoothscale(from_pixels(255 - gloom[..., None] * (135, 130, 85)), size)


def _draw_underside(brush: TilePainter, level: Level) -> None:
    """Draw the cliffs under the island, and darker crags behind them where it is wide."""
    size = brush.camera.tile
    edges = {
        (x, y + 1)
        for y, row in enumerate(level.rows)
        for x, tile in enumerate(row)
        if tile is not Tile.VOID and level.tile(x, y + 1) is Tile.VOID
    }
    for depth, tint in reversed(list(enumerate(CRAG_TINTS, 1))):
        for x, y in sorted(edges):
            if {(x - depth, y), (x + depth, y)} <= edges and level.tile(x, y + 1) is Tile.VOID:
                roll = chance(x, y + depth)
                crag = tiles.layered((_pick("crag_", roll),), chance(y + depth, x) < 0.5, tint, size)
                brush.stamp(crag, complex(x + depth % 2 * 0.4, y + depth * (0.3 + 0.08 * roll)))
    for x, y in edges:
        brush.surface.blit(cliff(x, y, size), brush.camera.tile_rect(x, y))


def cliff(x: int, y: int, tile: int) -> pygame.Surface:
    """Return the cliff that hangs in a void tile under the island's edge."""
    return tiles.layered((_pick("cliff_", chance(x, y)),), chance(y, x) < 0.5, WHITE, tile)


def tile_layers(level: Level, x: int, y: int, tile: int) -> Iterator[pygame.Surface]:
    """Yield the pictures that make up one tile, from the bottom up."""
    kind, roll = level.tile(x, y), chance(x, y)
    if kind is Tile.VOID:
        return
    above, beside, below = _framed(level)[y : y + 3]
    walls, voids = _walls_and_voids(above[x : x + 3] + beside[x : x + 3] + below[x : x + 3])
    if kind is Tile.WALL:
        ivy = "ivy" if roll < 0.16 and level.tile(x, y + 1) is not Tile.WALL else ""
        yield tiles.wall(walls, "sconce" if _has_torch(level, (x, y)) else ivy, tile)
        return
    # A faint chequer makes tiles easy to count.
    tint = SLAB_TINTS[(x + y) % 2 * 2 + (chance(y, x) < 0.4)]
    yield tiles.layered(("slab", *_pick_sometimes("wear_", roll, 0.26)), False, tint, tile)
    moss_odds = 0.36 if any(walls) or any(voids) else 0.05
    moss = _pick_sometimes("moss_", chance(x + 99, y), moss_odds)
    if litter := moss or _pick_sometimes("litter_", 1 - roll, 0.05):
        yield tiles.layered(litter, chance(x, y + 99) < 0.5, WHITE, tile)
    if any(walls) or any(voids):
        yield tiles.floor_shading(walls, voids, tile)


@lru_cache(maxsize=2)
def _framed(level: Level) -> list[bytes]:
    """Return the level's rows with a border of void one tile wide."""
    edge = bytes([Tile.VOID] * (level.width + 2))
    return [edge, *(bytes((Tile.VOID, *row, Tile.VOID)) for row in level.rows), edge]


@lru_cache(maxsize=1024)
def _walls_and_voids(around: bytes) -> tuple[tiles.Around, tiles.Around]:
    return tuple(tile == Tile.WALL for tile in around), tuple(tile == Tile.VOID for tile in around)


def _pick(prefix: str, roll: float) -> str:
    names = tiles.scenery_names(prefix)
    return names[int(roll * len(names))]


def _pick_sometimes(prefix: str, roll: float, odds: float) -> tuple[str, ...]:
    return (_pick(prefix, roll / odds),) if roll < odds else ()


def _has_torch(level: Level, spot: Spot) -> bool:
    x, y = spot
    from_side = min(x, level.width - 1 - x)  # So that a mirrored level is lit evenly.
    return (from_side + 2 * y) % 5 == 4 and level.tile(x, y) is Tile.WALL and level.tile(x, y + 1).is_floor


@lru_cache(maxsize=16)
def _torches(level: Level) -> list[complex]:
    return [complex(x, y - 0.95) for x, y in level.floor if _has_torch(level, (x, y - 1))]


@lru_cache(maxsize=16)
def _star_places(level: Level) -> list[complex]:
    """Return places for twinkling stars, clear of the island and its cliffs."""
    spots = [(x, y) for x in range(-3, level.width + 3) for y in range(-3, level.height + 3)]
    clear = [(x, y) for x, y in spots if level.tile(x, y) is level.tile(x, y - 1) is Tile.VOID]
    clear.sort(key=lambda spot: chance(*spot))
    return [complex(x + chance(y, x) * 0.6 - 0.3, y) for x, y in clear[: min(len(clear) // 9, 40)]]
