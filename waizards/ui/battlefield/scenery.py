"""Draws a level with nobody on it, for battles, thumbnails, the painter and the campaign's board."""

import math
from collections.abc import Iterator
from functools import lru_cache

import pygame

from waizards.levels.level import Level, Spot, Tile
from waizards.levels.place_names import place_of
from waizards.ui import theme
from waizards.ui.art import team_colour, tiles
from waizards.ui.art.gradual_painting import gradual_painter
from waizards.ui.art.lights import dimmed, light
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import TILE_PIXELS, WHITE
from waizards.ui.art.place_styles import place_style
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.sky import paint_sky
from waizards.ui.battlefield.tile_painter import SIDES, TilePainter, chance

FLOOR_TINTS = ((255, 255, 255), (246, 248, 252), (232, 232, 238), (228, 224, 230))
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
    """Fill `rect` with the level and the sky, and return the camera used.

    With `marked`, it shows the spawns and the objectives. On the window, a new picture takes a few frames to
    paint and then fades in, so call this on every frame.
    """
    picture, shown = backdrop(surface, level, rect.size, cropped, marked)
    if picture:
        surface.blit(picture, rect)
    fade(surface, rect, shown)
    return Camera.fitting(level, rect, cropped)


def backdrop(
    surface: pygame.Surface,
    level: Level,
    size: tuple[int, int],
    cropped: bool = True,
    marked: bool = False,
    top_room: int = 0,
) -> tuple[pygame.Surface | None, float]:
    """Return the level's picture for that surface, or None as yet, and how far it has faded in."""
    camera = Camera.fitting(level, pygame.Rect((0, 0), size), cropped, top_room)
    return gradual_painter.picture(surface, size, _paint_backdrop, level, place_of(level), camera, marked)


def fade(surface: pygame.Surface, rect: pygame.Rect, shown: float) -> None:
    """Darken a part of the surface, so that only that share of it shows."""
    rect = rect.clip(surface.get_clip())
    if shown == 0:
        surface.fill(theme.DARK, rect)
    elif shown < 1:
        surface.fill(theme.mix(theme.DARK, WHITE, shown), rect, pygame.BLEND_RGB_MULT)


def _paint_backdrop(
    picture: pygame.Surface, level: Level, place: str, camera: Camera, marked: bool
) -> Iterator[None]:
    yield from paint_sky(picture, place)
    brush = TilePainter(picture, camera)
    yield from _paint_underside(brush, level, place)
    for y, row in enumerate(level.rows):
        for x, kind in enumerate(row):
            for layer in tile_layers(level, place, x, y, camera.tile):
                picture.blit(layer, camera.tile_rect(x, y))
                yield
            if marked and kind in MARKS:
                picture.blit(tile_mark(kind, camera.tile), camera.tile_rect(x, y))
    _mote_places(level)  # Found now, so that the first frame of a battle has them ready.
    yield
    for torch in _torches(level):
        brush.stamp(_torchlight(place, camera.tile), torch + 1.1j, blend=pygame.BLEND_RGB_ADD)
        yield


@cached_picture
def _torchlight(place: str, tile: int) -> pygame.Surface:
    """Return a torch's light, in the art's own coarse pixels, since a large smooth one is slow to make."""
    coarse = light("glow", dimmed(place_style(place).light, 0.17), 5 * TILE_PIXELS, 5 * TILE_PIXELS)
    return pygame.transform.scale(coarse, (5 * tile, 5 * tile))


@cached_picture
def tile_mark(kind: Tile, tile: int) -> pygame.Surface:
    """Return the picture of a spawn or an objective, as it is before a match."""
    picture = tiles.floor_mark(*MARKS[kind], tile).copy()
    if floating := {Tile.SHRINE: "shrine_gem", Tile.ORB: "orb"}.get(kind):
        TilePainter(picture, Camera(0, 0, tile)).prop(floating, -0.08j, MARKS[kind][1])
    return picture


def draw_torches_and_motes(brush: TilePainter, level: Level, place: str) -> None:
    """Draw the flickering torches, and the stars, snow or sparks in the sky."""
    style = place_style(place)
    for number, torch in enumerate(_torches(level)):
        flicker = chance(number, int(brush.moment / 7))
        brush.glow(torch, 0.6, style.light, 0.3 + 0.16 * flicker)
        brush.prop("torch" if flicker < 0.5 else "torch_flickering", torch, style.light)
    for number, start in enumerate(_mote_places(level)):
        age = (brush.moment / 157 + number * 0.76) % 2
        at = start + style.drift * (age - 0.5)
        if age < 1 and level.tile(round(at.real), round(at.imag)) is Tile.VOID:
            brush.twinkle(at, 0.1 * math.sin(age * math.pi), style.motes)


def _paint_underside(brush: TilePainter, level: Level, place: str) -> Iterator[None]:
    """Draw the cliffs under the island, and darker crags behind them where it is wide."""
    size, edges = brush.camera.tile, set()
    for y, row in enumerate(level.rows):
        solid = (x for x, tile in enumerate(row) if tile is not Tile.VOID)
        edges |= {(x, y + 1) for x in solid if level.tile(x, y + 1) is Tile.VOID}
        yield
    for depth, tint in reversed(list(enumerate(CRAG_TINTS, 1))):
        for x, y in sorted(edges):
            if {(x - depth, y), (x + depth, y)} <= edges and level.tile(x, y + 1) is Tile.VOID:
                roll, is_mirrored = chance(x, y + depth), chance(y + depth, x) < 0.5
                crag = tiles.layered(place, tiles.pick(place, "crag", roll), is_mirrored, tint, size)
                brush.stamp(crag, complex(x + depth % 2 * 0.4, y + depth * (0.16 + 0.06 * roll)))
                yield
    for x, y in edges:
        brush.surface.blit(cliff(place, x, y, size), brush.camera.tile_rect(x, y))
        yield


def cliff(place: str, x: int, y: int, tile: int) -> pygame.Surface:
    """Return the cliff that hangs in a void tile under the island's edge."""
    return tiles.layered(place, tiles.pick(place, "cliff", chance(x, y)), chance(y, x) < 0.5, WHITE, tile)


def tile_layers(level: Level, place: str, x: int, y: int, tile: int) -> Iterator[pygame.Surface]:
    """Yield the pictures that make up one tile, from the bottom up."""
    kind, roll = level.tile(x, y), chance(x, y)
    if kind is Tile.VOID:
        return
    above, beside, below = _framed(level)[y : y + 3]
    walls, voids = _walls_and_voids(above[x : x + 3] + beside[x : x + 3] + below[x : x + 3])
    if kind is Tile.WALL and not _is_pillar(level, (x, y)):
        yield tiles.wall(place, walls, _wall_decorations(level, place, (x, y)), tile)
        return
    # A faint chequer makes tiles easy to count.
    tint = FLOOR_TINTS[(x + y) % 2 * 2 + (chance(y, x) < 0.4)]
    yield tiles.layered(place, tiles.pick(place, "floor", chance(x + 7, y + 3)), False, tint, tile)
    growth_odds = 0.36 if any(walls) or any(voids) else 0.04
    if litter := (
        tiles.pick(place, "growth", chance(x + 99, y), growth_odds)
        or tiles.pick(place, "wear", roll, 0.14)
        or tiles.pick(place, "litter", 1 - roll, 0.04)
    ):
        yield tiles.layered(place, litter, chance(x, y + 99) < 0.5, WHITE, tile)
    if any(walls) or any(voids):
        yield tiles.floor_shading(walls, voids, tile)
    if kind is Tile.WALL:
        yield tiles.layered(
            place, (tiles.Layer("shade"), *tiles.pick(place, "pillar", roll)), False, WHITE, tile
        )


def _wall_decorations(level: Level, place: str, spot: Spot) -> tuple[tiles.Layer, ...]:
    (x, y), roll = spot, chance(*spot)
    if _has_torch(level, spot):
        return (tiles.Layer("sconce"),)
    hanging = tiles.pick(place, "hanging", roll, 0.18) if level.tile(x, y + 1) is not Tile.WALL else ()
    return hanging or tiles.pick(place, "crest", 1 - roll, 0.2)


def _is_pillar(level: Level, spot: Spot) -> bool:
    """Return whether a wall stands alone, with floor on all four sides."""
    x, y = spot
    return all(level.tile(x + right, y + down).is_floor for right, down in SIDES)


@lru_cache(maxsize=2)
def _framed(level: Level) -> list[bytes]:
    """Return the level's rows with a border of void. A pillar counts as floor, as it has its own shadow."""
    edge = bytes([Tile.VOID] * (level.width + 2))
    rows = [bytearray((Tile.VOID, *row, Tile.VOID)) for row in level.rows]
    for y, row in enumerate(level.rows):
        for x in (x for x, tile in enumerate(row) if tile is Tile.WALL and _is_pillar(level, (x, y))):
            rows[y][x + 1] = Tile.FLOOR
    return [edge, *map(bytes, rows), edge]


@lru_cache(maxsize=1024)
def _walls_and_voids(around: bytes) -> tuple[tiles.Around, tiles.Around]:
    return tuple(tile == Tile.WALL for tile in around), tuple(tile == Tile.VOID for tile in around)


def _has_torch(level: Level, spot: Spot) -> bool:
    x, y = spot
    from_side = min(x, level.width - 1 - x)  # So that a mirrored level is lit evenly.
    faces_floor = level.tile(x, y) is Tile.WALL and level.tile(x, y + 1).is_floor
    return (from_side + 2 * y) % 5 == 4 and faces_floor and not _is_pillar(level, spot)


@lru_cache(maxsize=16)
def _torches(level: Level) -> list[complex]:
    return [complex(x, y - 0.95) for x, y in level.floor if _has_torch(level, (x, y - 1))]


@lru_cache(maxsize=16)
def _mote_places(level: Level) -> list[complex]:
    """Return places for motes, clear of the island and its cliffs."""
    spots = [(x, y) for x in range(-3, level.width + 3) for y in range(-3, level.height + 3)]
    clear = [(x, y) for x, y in spots if level.tile(x, y) is level.tile(x, y - 1) is Tile.VOID]
    clear.sort(key=lambda spot: chance(*spot))
    return [complex(x + chance(y, x) * 0.6 - 0.3, y) for x, y in clear[: min(len(clear) // 5, 40)]]
