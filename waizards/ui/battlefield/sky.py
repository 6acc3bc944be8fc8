"""The starry void in which every level floats."""

from functools import lru_cache
from random import Random

import numpy as np
import pygame

from waizards.ui import theme
from waizards.ui.art.keeping import kept
from waizards.ui.art.lights import dimmed, from_pixels, light

STARLIGHT = ((236, 232, 247), (170, 200, 255), (255, 220, 170), (210, 170, 255))
NEBULAE = ((34, 12, 52), (2, 24, 46))
PIXELS_PER_STAR = 2600


@kept(megabytes=80)
def sky(size: tuple[int, int]) -> pygame.Surface:
    picture = pygame.transform.smoothscale(_nebulae(), size)
    grain = max(1, round(size[1] / 700))
    dice = Random(1)
    for _ in range(size[0] * size[1] // (PIXELS_PER_STAR * grain**2)):
        x, y, brightness = dice.randrange(size[0]), dice.randrange(size[1]), dice.random() ** 3
        colour = dice.choice(STARLIGHT)
        side = grain + (brightness > 0.5)
        if brightness > 0.8:
            halo = light("glow", dimmed(colour, 0.17), 14 * grain, 14 * grain)
            picture.blit(halo, halo.get_rect(center=(x + 1, y + 1)), special_flags=pygame.BLEND_RGB_ADD)
        picture.fill(dimmed(colour, 0.2 + 0.7 * brightness), (x, y, side, side), pygame.BLEND_RGB_ADD)
    return picture


@lru_cache(maxsize=1)
def _nebulae() -> pygame.Surface:
    """Clouds of colour: noise with its fine detail filtered out."""
    width, height = 192, 128
    dice = np.random.default_rng(11)
    fineness = np.hypot(*np.meshgrid(np.fft.fftfreq(width), np.fft.rfftfreq(height), indexing="ij"))
    pixels = np.full((width, height, 3), theme.VOID, float)
    for colour in NEBULAE:
        cloud = np.fft.irfft2(np.fft.rfft2(dice.normal(size=(width, height))) / (fineness + 0.008) ** 1.9)
        density = ((cloud - cloud.mean()) / cloud.std() * 0.36 + 0.26).clip(0, 1.2) ** 1.5
        pixels += density[..., None] * colour
    return from_pixels(pixels)
