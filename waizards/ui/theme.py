"""Holds the palette and the fonts, and measures and renders text. Sizes here are real pixels."""

from bisect import bisect_right
from enum import Enum
from functools import lru_cache
from pathlib import Path

import pygame

from waizards import errors
from waizards.ui.font_fallback import bundled_font, split_by_font

Colour = tuple[int, int, int]

DARK: Colour = (13, 11, 26)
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
AURA: Colour = (255, 128, 224)

# More than fits across any screen, and few enough that SDL can make a surface of them.
LONGEST_LINE = 600


class Face(Enum):
    """A typeface is a font family and whether it is bold."""

    TITLE = ("Cinzel", True)
    LABEL = ("IBM Plex Sans", False)
    STRONG = ("IBM Plex Sans", True)
    CODE = ("IBM Plex Mono", False)

    __hash__ = object.__hash__  # An enum's own is slow, and all text is looked up by its face.


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Return the colour that lies `share` of the way from one colour to the other."""
    if not share:  # As for every button that the mouse is not over.
        return colour
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@lru_cache(maxsize=28)  # Each takes about 300 kB.
def _font(file: Path, size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    loaded = pygame.Font(file, size)
    loaded.bold = bold
    return loaded


def font(face: Face, size: int) -> pygame.Font:
    family, bold = face.value
    return _font(bundled_font(family), size, bold)


def _font_parts(text: str, face: Face, size: int) -> list[tuple[pygame.Font, str, int]]:
    """Split a line into parts that one font can draw, and return each part's font, text and width."""
    family, bold = face.value
    own, parts = font(face, size), []
    for file, letters in split_by_font(text, bundled_font(family)):
        drawn_with = _font(file, size, bold)
        # In code every letter takes one column, or the caret would stray from the text.
        in_columns = face is Face.CODE and drawn_with is not own
        width, _ = own.size("m" * len(letters)) if in_columns else drawn_with.size(letters)
        parts.append((drawn_with, letters, width))
    return parts


def _width(text: str, face: Face, size: int) -> int:
    return sum(width for _, _, width in _font_parts(text, face, size))


def printable(text: str) -> str:
    """Return the text as one line that SDL can draw, replacing control characters one for one."""
    text = text[:LONGEST_LINE]
    return text if text.isprintable() else errors.printable(text)


@lru_cache(maxsize=8192)
def measure(text: str, face: Face, size: int) -> int:
    """Return the width of one line."""
    return _width(printable(text), face, size)


def _fitting(text: str, face: Face, size: int, width: int, ending: str = "") -> int:
    """Return how many of the text's first characters fit, with `ending` after them."""
    counts = range(1, len(text) + 1)
    return bisect_right(counts, width, key=lambda count: _width(text[:count] + ending, face, size))


@lru_cache(maxsize=2048)
def shorten(text: str, face: Face, size: int, width: int) -> str:
    """Return the text, cut with an ellipsis if it is wider than `width`."""
    text = printable(text)
    if measure(text, face, size) <= width:
        return text
    return text[: _fitting(text, face, size, width, "…")].rstrip() + "…"


@lru_cache(maxsize=512)
def wrap(text: str, face: Face, size: int, width: int) -> tuple[str, ...]:
    """Break the text into lines no wider than `width`: at a space, else after a slash, else anywhere."""
    lines = []
    for rest in map(printable, text.splitlines()):
        while len(rest) > 1 and measure(rest, face, size) > width:
            fits = max(1, _fitting(rest, face, size, width))
            end = rest.rfind(" ", 0, fits + 1) + 1 or max(rest.rfind(slash, 1, fits) for slash in "/\\") + 1
            lines.append(rest[: end or fits].rstrip())
            rest = rest[end or fits :]
        lines.append(rest)
    return tuple(lines)


@lru_cache(maxsize=512)
def render(text: str, face: Face, size: int, colour: Colour = TEXT) -> pygame.Surface:
    """Return one line as a picture. It is shared, so copy it before changing it."""
    own = font(face, size)
    pieces = [
        (_render_part(drawn_with, letters, width, colour), own.get_ascent() - drawn_with.get_ascent())
        for drawn_with, letters, width in _font_parts(printable(text), face, size)
        if drawn_with.size(letters)[0]  # SDL refuses text with no width, such as a lone accent.
    ]
    if len(pieces) == 1 and pieces[0][1] == 0:
        return pieces[0][0]
    line, left = pygame.Surface((measure(text, face, size), own.get_height()), pygame.SRCALPHA), 0
    for picture, top in pieces:
        left = line.blit(picture, (left, top)).right
    return line


def _render_part(drawn_with: pygame.Font, letters: str, width: int, colour: Colour) -> pygame.Surface:
    picture = drawn_with.render(letters, True, colour)
    size = width, picture.height
    return picture if picture.size == size else pygame.transform.smoothscale(picture, size)
