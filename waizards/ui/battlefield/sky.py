"""Draws the starry sky behind every level."""

from random import Random

import numpy as np
import pygame

from waizards.ui import theme
from waizards.ui.art.lights import dimmed, from_pixels, light, noise
from waizards.ui.art.picture_cache import cached_picture

STARLIGHT = ((236, 232, 247), (170, 200, 255), (255, 220, 170), (210, 170, 255))
NEBULAE = ((27, 10, 42), (2, 18, 36))
PIXELS_PER_STAR = 2600


@cached_picture
def sky(size: tuple[int, int]) -> pygame.Surface:
    picture = pygame.transform.smoothscale(_nebulae(), size)
    grain = max(1, round(size[1] / 700))
    random = Random(1)
    for _ in range(size[0] * size[1] // (PIXELS_PER_STAR * grain**2)):
        x, y, brightness = random.randrange(size[0]), random.randrange(size[1]), random.random() ** 3
        colour = random.choice(STARLIGHT)
        side = grain + (brightness > 0.5)
        if brightness > 0.8:
            halo = light("glow", dimmed(colour, 0.17), 14 * grain, 14 * grain)
            picture.blit(halo, halo.get_rect(center=(x + 1, y + 1)), special_flags=pygame.BLEND_RGB_ADD)
        picture.fill(dimmed(colour, 0.2 + 0.7 * brightness), (x, y, side, side), pygame.BLEND_RGB_ADD)
    return picture


@cached_picture
def _nebulae() -> pygame.Surface:
    width, height = 192, 128
    pixels = np.full((width, height, 3), theme.DARK, float)
    for seed, colour in enumerate(NEBULAE):
        density = (noise(width, height, seed, 2.7) * 0.32 + 0.28).clip(0, 1.1) ** 1.5
        pixels += density[..., None] * colour
    return from_pixels(pixels)
