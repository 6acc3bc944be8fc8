"""Makes the edges that mark something as a team's: smooth for the first, toothed for the second."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import INK
from waizards.ui.art.team_colours import COLOURS, team_colour
from waizards.ui.theme import Colour

Sides = tuple[bool, ...]  # Top, left, bottom and right.
Shares = NDArray[np.floating]

TEETH_PER_TILE = 4
PATTERNS = 4


def team_ring(team: int, width: int, height: int, tile: int, filled: bool = True) -> pygame.Surface:
    """Return an oval ring of that size in pixels."""
    return _ring(team % len(COLOURS), width, height, tile, filled)


def area_edge(team: int, sides: Sides, tile: int, strength: float) -> pygame.Surface:
    """Return one faintly tinted tile of an area, with an edge along those of its sides."""
    return _area_edge(team % len(COLOURS), sides, tile, round(strength * 5) / 5)


@cached_picture
def _ring(team: int, width: int, height: int, tile: int, filled: bool) -> pygame.Surface:
    x, y = np.mgrid[-1 : 1 : width * 1j, -1 : 1 : height * 1j]
    radius = width / tile / 2
    outward = (np.hypot(x, y) - 1) * radius + (0.13 if team % PATTERNS else 0.08)
    along = np.arctan2(y, x) / np.pi / 2 * round(radius * 28) / TEETH_PER_TILE
    edge = _coverage(team, along, outward, tile)
    picture = _picture(INK, (0.03 - outward).clip(0, 0.03) * (18 if filled else 0))
    picture.blit(_picture(team_colour(team), np.maximum(edge, (outward < 0) * 0.16)))
    return picture


@cached_picture
def _area_edge(team: int, sides: Sides, tile: int, strength: float) -> pygame.Surface:
    opacity = np.full((tile, tile), 0.08, np.float32)
    for turns, is_edge in enumerate(sides):
        if is_edge:
            opacity = np.maximum(opacity, np.rot90(_top_edge(team % PATTERNS, tile), -turns))
    return _picture(team_colour(team), opacity * strength)


@lru_cache(maxsize=2 * PATTERNS)
def _top_edge(team: int, tile: int) -> Shares:
    along, inward = (np.mgrid[:tile, :tile] + 0.5) / tile
    return _coverage(team, along, inward * 1.25 - 0.02, tile).astype(np.float32)


def _coverage(team: int, along: Shares, across: Shares, tile: int) -> Shares:
    """Return how much of each pixel a team's edge covers, given its distances in tiles."""
    phase = along * TEETH_PER_TILE % 1
    depth = (
        0.065,  # Smooth,
        0.135 - 0.22 * abs(phase - 0.5),  # toothed,
        0.03 + 0.07 * (phase < 0.5),  # battlemented
        0.18 * (phase < 0.6) - 0.09,  # and dashed.
    )[team % PATTERNS]
    covered: Shares = (np.minimum(across, depth - across) * tile + 0.5).clip(0, 1)
    return covered


def _picture(colour: Colour, opacity: Shares) -> pygame.Surface:
    picture = pygame.Surface(opacity.shape, pygame.SRCALPHA)
    picture.fill(colour)
    pygame.surfarray.pixels_alpha(picture)[:] = opacity * 255
    return picture
