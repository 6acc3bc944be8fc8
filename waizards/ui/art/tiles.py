"""Makes the pictures of floor and wall tiles, each fitted to its neighbours."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import (
    INK,
    TILE_PIXELS,
    WHITE,
    Letters,
    at_tile_size,
    blank,
    lay,
    paint,
    sheet,
)
from waizards.ui.art.place_styles import place_pictures, place_style
from waizards.ui.theme import Colour

Around = tuple[bool, ...]  # One flag each for a tile and its eight neighbours, in reading order.
Mask = NDArray[np.bool_]

RIM: Colour = (196, 192, 204)


class Layer(NamedTuple):
    """A layer names one of a place's pictures."""

    kind: str
    number: int = 0


def pick(place: str, kind: str, roll: float, odds: float = 1) -> tuple[Layer, ...]:
    """Return one of the place's pictures of that kind if the roll is under the odds, and otherwise none."""
    return (Layer(kind, int(roll / odds * len(place_pictures(place, kind)))),) if roll < odds else ()


@cached_picture
def layered(place: str, layers: tuple[Layer, ...], mirrored: bool, tint: Colour, tile: int) -> pygame.Surface:
    """Stack a place's pictures into one tile, darkened by `tint`."""
    canvas = _stacked(blank(TILE_PIXELS, TILE_PIXELS), place, layers)
    picture = paint(canvas[:, ::-1] if mirrored else canvas, recoloured=place_style(place).letters)
    if tint != WHITE:
        picture.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    return at_tile_size(picture, tile)


@cached_picture
def wall(place: str, walls: Around, decorations: tuple[Layer, ...], tile: int) -> pygame.Surface:
    """Return a wall tile. Its top joins the walls around it, and its front shows if none stands below."""
    canvas = _stacked(_bare_wall(place, walls).copy(), place, decorations)
    return at_tile_size(paint(canvas, recoloured=place_style(place).letters), tile)


@lru_cache(maxsize=512)
def _bare_wall(place: str, walls: Around) -> Letters:
    [front], [surface] = place_pictures(place, "wall_front"), place_pictures(place, "wall_top")
    stone = _pixel_mask(walls)
    top = stone & np.roll(stone, -len(front.letters), 0)
    here = _middle(top)
    canvas = blank(TILE_PIXELS, TILE_PIXELS)
    lay(canvas, front)
    canvas[here] = surface.letters[here]
    for letter, right, down in (("L", -2, 0), ("N", 2, 0), ("N", 0, 2), ("N", 0, -1)):
        canvas[here & ~_middle(top, right, down)] = ord(letter)
    for right, down in ((1, 0), (-1, 0), (0, 1)):
        canvas[~_middle(stone, right, down)] = ord("A")
    return canvas


def _stacked(canvas: Letters, place: str, layers: tuple[Layer, ...]) -> Letters:
    for kind, number in layers:
        lay(canvas, place_pictures(place, kind)[number])
    return canvas


@cached_picture
def floor_shading(walls: Around, voids: Around, tile: int) -> pygame.Surface:
    """Return an overlay for a floor tile: the shadows of walls, and a pale edge along each drop."""
    pixels = np.full((TILE_PIXELS, TILE_PIXELS, 4), (*INK, 0), np.uint8)
    casting, drops = _pixel_mask(walls), _pixel_mask(voids)
    for depth, right, down in ((40, -1, 0), (50, 7, 6), (50, 7, 0), (100, 5, 4), (100, 4, 0), (130, 0, 2)):
        pixels[_middle(casting, right, down), 3] = depth
    for reach, colour in ((2, (*RIM, 110)), (1, (*INK, 200))):
        for right, down in ((1, 0), (-1, 0), (0, 1)):
            pixels[_middle(drops, right * reach, down * reach)] = colour
    pixels[_middle(drops, 0, -1)] = (*RIM, 150)
    shading = pygame.image.frombytes(pixels[..., (2, 1, 0, 3)].tobytes(), (TILE_PIXELS,) * 2, "BGRA")
    return at_tile_size(shading, tile)


@cached_picture
def floor_mark(name: str, colour: Colour, tile: int) -> pygame.Surface:
    """Return a picture from scenery.txt that lies on the floor, in a team's colour."""
    canvas = blank(TILE_PIXELS, TILE_PIXELS)
    lay(canvas, sheet("scenery")[name])
    return at_tile_size(paint(canvas, colour), tile)


def _pixel_mask(around: Around) -> Mask:
    return np.array(around).reshape(3, 3).repeat(TILE_PIXELS, 0).repeat(TILE_PIXELS, 1)


def _middle(mask: Mask, right: int = 0, down: int = 0) -> Mask:
    """Shift a mask of three by three tiles by so many pixels, and return its middle tile."""
    return mask[TILE_PIXELS - down : 2 * TILE_PIXELS - down, TILE_PIXELS - right : 2 * TILE_PIXELS - right]
