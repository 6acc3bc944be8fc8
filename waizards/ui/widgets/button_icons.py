"""Draws the icons on buttons from strokes on a 24 by 24 grid, so that they are sharp at any size."""

import math
from functools import lru_cache
from itertools import pairwise

import pygame

from waizards.ui.theme import Colour
from waizards.ui.widgets.rounded_rectangles import OVERSAMPLING

GRID = 24
PEN = 2.2


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> str:
    angles = map(math.radians, range(start, end + 1, 10))
    return " ".join(f"{x + radius * math.cos(angle)},{y + radius * math.sin(angle)}" for angle in angles)


_SPEAKER = "fill 3,10 7,10 11,6 11,18 7,14 3,14"
_STAR = "12,3 14.6,9 21,9.6 16.2,13.9 17.6,20.2 12,16.9 6.4,20.2 7.8,13.9 3,9.6 9.4,9 12,3"

# Each string is a stroke through its points, or a filled shape.
GLYPHS: dict[str, tuple[str, ...]] = {
    "play": ("fill 8,5 19,12 8,19",),
    "pause": ("fill 7,6 9,6 9,18 7,18", "fill 15,6 17,6 17,18 15,18"),
    "step": ("fill 6,6 14,12 6,18", "18,6 18,18"),
    "back": ("fill 18,6 10,12 18,18", "6,6 6,18"),
    "skip": ("fill 4,7 11,12 4,17", "fill 13,7 20,12 13,17"),
    "plus": ("12,6 12,18", "6,12 18,12"),
    "minus": ("6,12 18,12",),
    "close": ("6,6 18,18", "18,6 6,18"),
    "check": ("5,13 10,18 19,7",),
    "up": ("6,15 12,9 18,15",),
    "down": ("6,9 12,15 18,9",),
    "left": ("15,6 9,12 15,18",),
    "right": ("9,6 15,12 9,18",),
    "arrow up": ("12,20 12,5", "6,11 12,5 18,11"),
    "arrow down": ("12,4 12,19", "6,13 12,19 18,13"),
    "arrow left": ("20,12 5,12", "11,6 5,12 11,18"),
    "arrow right": ("4,12 19,12", "13,6 19,12 13,18"),
    "film": ("3,5 21,5 21,19 3,19 3,5", "7,5 7,19", "17,5 17,19", "3,12 7,12", "17,12 21,12"),
    "again": (_arc(12, 12, 8, -150, 150), "4,3.5 4.5,8.5 9.5,8.5"),
    "undo": ("9,4 4,9 9,14", f"4,9 {_arc(14, 14, 5, -90, 90)} 10,19"),
    "redo": ("15,4 20,9 15,14", f"14,19 {_arc(10, 14, 5, 90, 270)} 20,9"),
    "dice": ("4,4 20,4 20,20 4,20 4,4", *(_arc(at, at, 0.4) for at in (8.5, 12, 15.5))),
    "help": (f"{_arc(12, 8.5, 4.5, 190, 420)} 12,14 12,15", _arc(12, 20, 0.3)),
    "sound": (_SPEAKER, _arc(12, 12, 4, -40, 40), _arc(12, 12, 8.5, -50, 50)),
    "mute": (_SPEAKER, "16,9 22,15", "22,9 16,15"),
    "settings": ("4,7 20,7", "4,17 20,17", f"fill {_arc(9, 7, 2)}", f"fill {_arc(15, 17, 2)}"),
    "warning": ("12,3 22,20 2,20 12,3", "12,10 12,13", "12,16.5 12,16.6"),
    "edit": ("4,20 5,15 16,4 20,8 9,19 4,20", "14,6 18,10"),
    "save": ("12,4 12,15", "7,10 12,15 17,10", "4,16 4,20 20,20 20,16"),
    "copy": ("9,9 20,9 20,20 9,20 9,9", "5,15 4,15 4,4 15,4 15,5"),
    "eye": (_arc(12, 17.5, 11, 210, 330), _arc(12, 6.5, 11, 30, 150), f"fill {_arc(12, 12, 1.5)}"),
    "lock": ("fill 6,12 18,12 18,20 6,20", f"8,12 {_arc(12, 8, 4, 180, 360)} 16,12"),
    "star": (f"fill {_STAR}",),
    "gem": ("12,3 20,12 12,21 4,12 12,3", "fill 12,10 14,12 12,14 10,12"),
    "shield": ("12,3 20,6 19,15 12,21 5,15 4,6 12,3",),
    "flag": ("6,21 6,4", "fill 6,4 19,8.5 6,13"),
    "map": ("3,6 9,4 15,6 21,4 21,18 15,20 9,18 3,20 3,6", "9,4 9,18", "15,6 15,20"),
    "swords": ("4,4 19,19", "20,4 5,19", "14,19 19,14", "5,14 10,19"),
    "trophy": (f"fill 7,4 17,4 {_arc(12, 9, 5, 0, 180)}", "12,14 12,20", "8,20 16,20", "7,6 3,6 4,10 8,12",
               "17,6 21,6 20,10 16,12"),
}  # fmt: skip


@lru_cache(maxsize=512)
def glyph(name: str, size: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((size * OVERSAMPLING,) * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    unit = large.width / GRID
    for stroke in GLYPHS[name]:
        pairs = (pair.split(",") for pair in stroke.removeprefix("fill").split())
        points = [pygame.Vector2(float(x), float(y)) * unit for x, y in pairs]
        if stroke.startswith("fill"):
            pygame.draw.polygon(large, colour, points)
            points.append(points[0])
        for start, end in pairwise(points):
            _draw_segment(large, colour, start, end, PEN * unit / 2)
    return pygame.transform.smoothscale(large, (size, size))


def _draw_segment(
    surface: pygame.Surface, colour: Colour, start: pygame.Vector2, end: pygame.Vector2, radius: float
) -> None:
    for point in (start, end):
        pygame.draw.circle(surface, colour, point, radius)
    if start != end:
        side = (end - start).normalize().rotate(90) * (radius - 0.5)
        pygame.draw.polygon(surface, colour, [start + side, end + side, end - side, start - side])
