"""Generates pictures of light and shadow. A light is opaque, and is added to what lies under it."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import INK, WHITE
from waizards.ui.theme import Colour, mix

SIDE = 96  # Of the patterns from which all sizes are scaled.


def dimmed(colour: Colour, strength: float) -> Colour:
    """Dim a colour in twelve steps, so that a fading light needs few cached pictures."""
    red, green, blue = colour
    steps = min(int(strength * 12 + 0.5), 12)
    return red * steps // 12, green * steps // 12, blue * steps // 12


def from_pixels(pixels: NDArray[np.floating]) -> pygame.Surface:
    """Return an opaque picture from an array indexed by column, row and RGB channel."""
    picture = pygame.Surface(pixels.shape[:2], depth=32)
    pygame.surfarray.blit_array(picture, pixels.clip(0, 255).astype(np.uint8))
    return picture


def noise(width: int, height: int, seed: int, softness: float) -> NDArray[np.floating]:
    """Return smooth noise with a mean of 0 and a standard deviation of 1."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(width), np.fft.rfftfreq(height), indexing="ij"))
    white = np.random.default_rng(seed).normal(size=(width, height))
    smooth = np.fft.irfft2(np.fft.rfft2(white) / (frequency + 0.02) ** softness)
    result: NDArray[np.floating] = (smooth - smooth.mean()) / smooth.std()
    return result


@cache
def _pattern(name: str) -> pygame.Surface:
    x, y = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j]
    radius = np.hypot(x, y)
    inside = ((1 - radius) * 24).clip(0, 1)
    shine = np.exp(-((x + 0.38) ** 2 + (y + 0.5) ** 2) * 40)
    patterns = {
        "glow": lambda: (1 - radius**2).clip(0) ** 3,
        "bubble": lambda: (0.03 + 0.97 * radius**12 + 0.4 * shine) * inside,
        "shock": lambda: radius**9 * inside,
        "across": lambda: (1 - y**2) ** 3,
        "upright": lambda: (1 - x**2) ** 3,
    }
    return from_pixels(np.dstack([patterns[name]() * 255] * 3))


@cached_picture
def _sized(pattern: str, width: int, height: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_pattern(pattern), (width, height))


@cached_picture
def light(pattern: str, colour: Colour, width: int, height: int) -> pygame.Surface:
    """Return one of the patterns of `_pattern` in a colour, at a size in pixels."""
    picture = _sized(pattern, width, height).copy()
    picture.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return picture


@cached_picture
def shadow(width: int) -> pygame.Surface:
    """Return an oval shadow."""
    large = pygame.Surface((width * 2, width), pygame.SRCALPHA)
    large.fill((*INK, 0))
    pygame.draw.ellipse(large, (*INK, 130), large.get_rect())
    return pygame.transform.smoothscale(large, (width, max(1, width // 2)))


@cached_picture
def twinkle(colour: Colour, radius: int) -> pygame.Surface:
    """Return a star with four points."""
    picture, waist = pygame.Surface((2 * radius + 1,) * 2, pygame.SRCALPHA), round(radius * 0.19)
    corners = (turn * corner for turn in (1, 1j, -1, -1j) for corner in (radius, complex(waist, waist)))
    pygame.draw.polygon(picture, colour, [(radius + each.real, radius + each.imag) for each in corners])
    return picture


@cached_picture
def stripes(colour: Colour, opacity: float, tile: int, rising: bool) -> pygame.Surface:
    """Return a tile of thin, slanting stripes, which join those of the next."""
    x, y = np.mgrid[:tile, :tile] / tile
    picture = pygame.Surface((tile, tile), pygame.SRCALPHA)
    picture.fill(colour)
    distance = abs((x + y if rising else x - y) * 3 % 1 - 0.5) / 3
    pygame.surfarray.pixels_alpha(picture)[:] = ((0.028 - distance) * tile + 0.5).clip(0, 1) * opacity * 255
    return picture


@cached_picture
def washed(picture: pygame.Surface, colour: Colour, share: float) -> pygame.Surface:
    """Return the picture blended `share` of the way to one flat colour."""
    result = picture.copy()
    result.fill(mix(WHITE, (0, 0, 0), share), special_flags=pygame.BLEND_RGB_MULT)
    result.fill(mix((0, 0, 0), colour, share), special_flags=pygame.BLEND_RGB_ADD)
    return result
