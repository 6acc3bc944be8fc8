"""Reads, layers, colours and scales pixel art, which is stored as grids of palette letters."""

import math
import tomllib
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from waizards.storage.files import read_text
from waizards.storage.places import RESOURCES
from waizards.ui.theme import Colour, mix

TILE_PIXELS = 24
CLEAR = ord(".")
INK: Colour = (20, 14, 34)
WHITE: Colour = (255, 255, 255)

Letters = NDArray[np.uint8]
Recoloured = tuple[tuple[str, Colour], ...]  # Letters, each with a colour in place of the palette's.


class Grid(NamedTuple):
    letters: Letters  # By row, then column.
    x: int = 0
    y: int = 0


@cache
def table(name: str) -> dict[str, Any]:
    """Return the contents of a TOML file in `resources/art`."""
    return tomllib.loads(read_text(RESOURCES / "art" / f"{name}.toml"))


@cache
def sheet(name: str) -> dict[str, Grid]:
    """Return the pictures in one file, by name. `palette.toml` describes the format."""
    grids = {}
    for entry in read_text(RESOURCES / "art" / f"{name}.txt").split("\n= ")[1:]:
        heading, *rows = (line for line in entry.rstrip().splitlines() if not line.startswith("#"))
        title, *corner = heading.split()
        rows = "\n".join(rows).rstrip().splitlines()
        letters = blank(max(map(len, rows), default=0), len(rows))
        for y, row in enumerate(rows):
            letters[y, : len(row)] = list(row.encode())
        grids[title] = Grid(letters, *map(int, corner))
    return grids


def blank(width: int, height: int) -> Letters:
    return np.full((height, width), CLEAR, np.uint8)


def lay(canvas: Letters, grid: Grid, x: int = 0, y: int = 0) -> None:
    """Copy a grid onto a canvas, which must have room for it."""
    height, width = grid.letters.shape
    left, top = grid.x + x, grid.y + y
    np.copyto(canvas[top : top + height, left : left + width], grid.letters, where=grid.letters != CLEAR)


def outlined(letters: Letters, line: str = "K") -> Letters:
    """Return the letters with an outline, and so one pixel larger on each side."""
    height, width = letters.shape
    result = blank(width + 2, height + 2)
    solid = letters != CLEAR
    for x, y in ((0, 1), (2, 1), (1, 0), (1, 2)):
        result[y : y + height, x : x + width][solid] = ord(line)
    lay(result, Grid(letters, 1, 1))
    return result


@cache
def _palette() -> NDArray[np.uint8]:
    colours = np.full((128, 4), (*INK, 0), np.uint8)
    for letter, colour in table("palette").items():
        colours[ord(letter)] = tuple(pygame.Color(colour))
    return colours


@lru_cache(maxsize=512)
def _tinted_palette(team: Colour, spell: Colour, recoloured: Recoloured) -> NDArray[np.uint8]:
    colours = _palette().copy()
    for letter, colour in recoloured:
        colours[ord(letter), :3] = colour
    for first, colour in ((ord("1"), team), (ord("5"), spell)):
        shades = mix(colour, (36, 20, 70), 0.42), colour, mix(colour, (255, 252, 230), 0.45)
        colours[first : first + 3] = [(*shade, 255) for shade in shades]
    return colours


def paint(
    letters: Letters, team: Colour = WHITE, spell: Colour = WHITE, recoloured: Recoloured = ()
) -> pygame.Surface:
    """Return a picture with one pixel for each letter."""
    height, width = letters.shape
    # SDL blends fastest between surfaces with the window's order of channels.
    pixels = _tinted_palette(team, spell, recoloured)[:, (2, 1, 0, 3)][letters]
    return pygame.image.frombytes(pixels.tobytes(), (width, height), "BGRA")


def _scaled(picture: pygame.Surface, zoom: float) -> pygame.Surface:
    """Scale a picture up by a whole number, then smoothly down, so that it is crisp at any zoom."""
    size = max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom))
    whole = pygame.transform.scale_by(picture, math.ceil(zoom))
    return whole if whole.size == size else pygame.transform.smoothscale(whole, size)


def at_tile_size(picture: pygame.Surface, tile: float) -> pygame.Surface:
    """Scale a picture for a view in which a tile is `tile` pixels wide."""
    return _scaled(picture, tile / TILE_PIXELS)


def paint_square(letters: Letters, side: int, size: int, team: Colour, spell: Colour) -> pygame.Surface:
    """Centre the letters in a square at least `side` letters wide, and paint it `size` pixels wide."""
    rows, columns = np.nonzero(letters != CLEAR)
    trimmed = letters[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    height, width = trimmed.shape
    side = max(side, width, height)
    square = blank(side, side)
    lay(square, Grid(trimmed), (side - width) // 2, (side - height) // 2)
    return _scaled(paint(square, team, spell), size / side)
