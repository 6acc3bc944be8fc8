"""Finds a font for the letters that a bundled one lacks."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import fontpkg
import pygame
import pygame.freetype

WIDEST_BUNDLED_FAMILY = "IBM Plex Sans"  # It has Greek and Cyrillic.
SYSTEM_FAMILIES = (
    *("Segoe UI", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),  # Windows
    *("Hiragino Sans GB", "Apple SD Gothic Neo", "Arial Unicode MS", "Arial Unicode"),  # macOS
    *("DejaVu Sans", "Noto Sans CJK SC", "Noto Sans CJK JP", "Droid Sans Fallback", "WenQuanYi Micro Hei"),
)


@cache
def bundled_font(family: str) -> Path:
    """Return the file of a family that is installed with the game."""
    return Path(fontpkg.path(family))


def split_by_font(text: str, preferred: Path) -> list[tuple[Path, str]]:
    """Split the text into parts, each with the file of a font that has its letters."""
    if text.isascii():
        return [(preferred, text)]
    stretches = groupby(text, lambda letter: _font_with(letter, preferred))
    return [(file, "".join(letters)) for file, letters in stretches]


@lru_cache(maxsize=8192)
def _font_with(letter: str, preferred: Path) -> Path:
    """Return the first font that has the letter. If none has, the preferred one will draw a box."""
    return next((file for file in _candidates(preferred) if _has_letter(file, letter)), preferred)


def _candidates(preferred: Path) -> Iterator[Path]:
    """Yield fonts lazily, since listing the system's takes a while."""
    yield preferred
    yield bundled_font(WIDEST_BUNDLED_FAMILY)
    yield from map(Path, filter(None, map(pygame.font.match_font, SYSTEM_FAMILIES)))


def _has_letter(file: Path, letter: str) -> bool:
    font = _freetype_font(file)
    return font is not None and any(font.get_metrics(letter))


@cache
def _freetype_font(file: Path) -> pygame.freetype.Font | None:
    """Open the font with freetype, which unlike `pygame.Font` tells a missing letter from a box."""
    pygame.freetype.init()
    try:
        return pygame.freetype.Font(file, 12)
    except OSError:
        return None
