"""Draws a place's sky: its colours and clouds, its stars, its moon and far hills."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
import pygame

from waizards.ui.art.lights import dimmed, from_pixels, light, noise
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.place_styles import PLAIN_PLACE, PlaceStyle, place_style
from waizards.ui.theme import mix

STARLIGHT = ((236, 232, 247), (170, 200, 255), (255, 220, 170), (210, 170, 255))
ROWS = 360  # About how many coarse pixels high it is, whatever the window's size.
PIXELS_PER_STAR = 1100
BAND = 48  # Rows enlarged in one step.


@cached_picture
def sky(size: tuple[int, int], place: str = PLAIN_PLACE) -> pygame.Surface:
    picture = pygame.Surface(size, depth=32)
    for _ in paint_sky(picture, place):
        pass
    return picture


def paint_sky(picture: pygame.Surface, place: str) -> Iterator[None]:
    """Fill the picture with the sky, a little at each step."""
    style, grain, haze = place_style(place), max(1, round(picture.height / ROWS)), _haze(place)
    yield
    coarse = pygame.transform.smoothscale(haze, [math.ceil(length / grain) for length in picture.size])
    yield
    _draw_stars(coarse)
    _draw_moon(coarse, style)
    yield
    _draw_hills(coarse, style)
    for top in range(0, coarse.height, BAND):
        yield
        band = coarse.subsurface(0, top, coarse.width, min(BAND, coarse.height - top))
        picture.blit(pygame.transform.scale_by(band, grain), (0, top * grain))


@cached_picture
def _haze(place: str) -> pygame.Surface:
    style, width, height = place_style(place), 64, 96  # Stretched across, so that clouds lie in streaks.
    heights = np.linspace(0, 1, height)
    shades = [np.interp(heights, (0, 0.55, 1), channel) for channel in zip(*style.sky, strict=True)]
    pixels = np.tile(np.stack(shades, -1), (width, 1, 1))
    for seed, colour in enumerate(style.clouds):
        density = (noise(width, height, seed, 2.5) * 0.34 + 0.28).clip(0, 1.1) ** 1.5
        pixels += density[..., None] * colour
    # Dark behind the level, so that a pit is never taken for floor.
    x, y = np.mgrid[-1 : 1 : width * 1j, -1 : 1 : height * 1j]
    return from_pixels(pixels * (0.35 + 0.9 * (x**2 + y**2)).clip(0, 1)[..., None])


def _draw_stars(picture: pygame.Surface) -> None:
    random = Random(1)
    for _ in range(picture.width * picture.height // PIXELS_PER_STAR):
        x, height = random.randrange(picture.width), random.random()
        starlight = dimmed(random.choice(STARLIGHT), (0.15 + 0.75 * random.random() ** 3) * (1 - height**2))
        picture.fill(starlight, (x, height * picture.height, 1, 1), pygame.BLEND_RGB_ADD)


def _draw_moon(picture: pygame.Surface, style: PlaceStyle) -> None:
    radius = round(style.moon_radius * picture.height) + 1
    centre = pygame.Vector2(picture.width - 1.7 * radius, 0.11 * picture.height + radius)
    halo = light("glow", dimmed(style.moon, 0.17), 7 * radius, 7 * radius)
    picture.blit(halo, halo.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)
    pygame.draw.circle(picture, mix(style.moon, style.sky[0], 0.3), centre, radius)
    for offset, size in (((-0.35, -0.25), 0.26), ((0.3, 0.35), 0.2), ((0.35, -0.4), 0.12)):
        crater = centre + pygame.Vector2(offset) * radius
        pygame.draw.circle(picture, mix(style.moon, style.sky[0], 0.4), crater, size * radius)


def _draw_hills(picture: pygame.Surface, style: PlaceStyle) -> None:
    """Draw three ranges, each nearer, lower and darker than the last."""
    (width, height), random = picture.size, Random(2)
    for nearness in (0.35, 0.65, 1):
        phase, line = random.uniform(0, math.tau), []
        step = max(2, round(height * (0.01 + 0.2 * style.jaggedness * (1 - style.jaggedness))))
        for number, x in enumerate(range(-random.randrange(step), width + step, step)):
            rolling = 0.025 * math.sin(phase + 9 * x / height) + 0.02 * math.sin(phase * 3 + 3.7 * x / height)
            peak = number % 2 * style.jaggedness * random.uniform(0.03, 0.09)
            line.append((x, height * (0.7 + 0.26 * nearness + rolling - peak)))
        colour = mix(mix(style.sky[1], style.sky[2], 0.5), style.hills, nearness)
        pygame.draw.polygon(picture, colour, [(0, height), *line, (width, height)])
