"""Gives each team a colour and, for those who cannot rely on colour, a shape."""

import math

import pygame

from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import INK
from waizards.ui.theme import Colour

Point = tuple[float, float]

# Okabe and Ito's hues, which survive colour blindness, brightened for a dark floor.
# The first two differ in lightness too.
COLOURS: tuple[Colour, ...] = (
    (104, 196, 255),
    (246, 92, 40),
    (246, 226, 76),
    (24, 190, 140),
    (236, 130, 196),
    (232, 232, 244),
    (112, 92, 240),
    (176, 128, 72),
)


def _polygon(radii: tuple[float, ...], turn: float = 0) -> list[Point]:
    """Return the corners of a polygon round the origin, evenly spaced, with the first straight up."""
    angles = (math.tau * (corner / len(radii) + turn) for corner in range(len(radii)))
    return [(r * math.sin(angle), -r * math.cos(angle)) for r, angle in zip(radii, angles, strict=True)]


_ARM = [(-0.36, -0.9), (0.36, -0.9), (0.36, -0.36)]
_SHAPES: tuple[list[Point], ...] = (
    _polygon((0.86,) * 24),
    [(0, -0.9), (0.98, 0.8), (-0.98, 0.8)],
    _polygon((1.05,) * 4, turn=1 / 8),
    _polygon((1,) * 4),
    _polygon((1, 0.52) * 5),
    [*_ARM, *((-y, x) for x, y in _ARM), *((-x, -y) for x, y in _ARM), *((y, -x) for x, y in _ARM)],
    [(0, 0.9), (0.98, -0.8), (-0.98, -0.8)],
    [(-0.8, -0.85), (0.8, -0.85), (0.3, 0), (0.8, 0.85), (-0.8, 0.85), (-0.3, 0)],
)
# Past 64 teams, colours and shapes run out and a mark inside the shape takes over: its width and height.
_MARKS = ((0, 0), (0.2, 0.2), (0.5, 0.13), (0.13, 0.5))


def team_colour(team: int) -> Colour:
    return COLOURS[team % len(COLOURS)]


@cached_picture
def team_badge(team: int, size: int) -> pygame.Surface:
    """Return a square picture of the team's shape in its colour. No two of 256 teams share one."""
    colour_cycle = team // len(COLOURS)
    large = pygame.Surface((size * 4, size * 4), pygame.SRCALPHA)
    large.fill((*INK, 0))
    middle = size * 2
    shape = _SHAPES[(team + colour_cycle) % len(_SHAPES)]
    for colour, reach in ((INK, middle), (team_colour(team), middle * 0.8)):
        pygame.draw.polygon(large, colour, [(middle + x * reach, middle + y * reach) for x, y in shape])
    width, height = _MARKS[colour_cycle // len(_SHAPES) % len(_MARKS)]
    large.fill(INK, pygame.FRect(0, 0, width * size * 4, height * size * 4).move_to(center=(middle, middle)))
    return pygame.transform.smoothscale(large, (size, size))
