"""The palette, the fonts, and text made into pictures. Sizes here are real pixels."""

from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

import fontpkg
import pygame

from waizards import errors

Colour = tuple[int, int, int]

VOID: Colour = (13, 11, 26)
PANEL: Colour = (26, 23, 48)
RAISED: Colour = (38, 33, 69)
LINE: Colour = (61, 54, 102)
TEXT: Colour = (236, 232, 247)
QUIET: Colour = (157, 150, 189)
FAINT: Colour = (112, 104, 152)
GOLD: Colour = (242, 193, 78)
HEALTH: Colour = (95, 208, 104)
MANA: Colour = (74, 168, 255)
DANGER: Colour = (255, 93, 93)
ARCANE: Colour = (196, 150, 255)

# More than fits across any screen, and few enough that SDL can make a surface of them.
LONGEST_LINE = 600


class Face(Enum):
    """A family, and whether it is bold."""

    TITLE = ("Cinzel", True)
    LABEL = ("IBM Plex Sans", False)
    STRONG = ("IBM Plex Sans", True)
    CODE = ("IBM Plex Mono", False)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`share` of the way from one colour to the other."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@cache
def _font_file(family: str) -> Path:
    return Path(fontpkg.path(family))


@lru_cache(maxsize=64)
def font(face: Face, size: int) -> pygame.Font:
    pygame.font.init()
    family, bold = face.value
    loaded = pygame.Font(_font_file(family), size)
    loaded.bold = bold
    return loaded


def printable(text: str) -> str:
    """One line that SDL can draw, with a character for each of the text's own, up to a limit."""
    text = text[:LONGEST_LINE]
    return text if text.isprintable() else errors.printable(text)


@lru_cache(maxsize=8192)
def measure(text: str, face: Face, size: int) -> int:
    """The width of one line."""
    return font(face, size).size(printable(text))[0]


def _fitting(text: str, face: Face, size: int, width: int, ending: str = "") -> int:
    """How many of the text's first characters fit, with `ending` after them."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if font(face, size).size(text[:middle] + ending)[0] <= width:
            low = middle
        else:
            high = middle - 1
    return low


@lru_cache(maxsize=2048)
def shorten(text: str, face: Face, size: int, width: int) -> str:
    """The text, cut with an ellipsis if it is wider than `width`."""
    text = printable(text)
    if measure(text, face, size) <= width:
        return text
    return text[: _fitting(text, face, size, width, "…")].rstrip() + "…"


@lru_cache(maxsize=512)
def wrap(text: str, face: Face, size: int, width: int) -> tuple[str, ...]:
    """Lines no wider than `width`, broken at a space, else after a slash, else anywhere."""
    lines = []
    for rest in map(printable, text.splitlines()):
        while len(rest) > 1 and measure(rest, face, size) > width:
            fits = max(1, _fitting(rest, face, size, width))
            end = rest.rfind(" ", 0, fits + 1) + 1 or max(rest.rfind(slash, 1, fits) for slash in "/\\") + 1
            lines.append(rest[: end or fits].rstrip())
            rest = rest[end or fits :]
        lines.append(rest)
    return tuple(lines)


@lru_cache(maxsize=1024)
def render(text: str, face: Face, size: int, colour: Colour = TEXT) -> pygame.Surface:
    """One line as a picture. It is shared, so copy it before changing it."""
    text = printable(text)
    if measure(text, face, size) == 0:  # SDL refuses text with no width, such as a lone accent.
        return pygame.Surface((0, font(face, size).get_height()), pygame.SRCALPHA)
    return font(face, size).render(text, True, colour)
