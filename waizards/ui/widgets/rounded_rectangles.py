"""Draws rounded rectangles with smooth corners, which pygame cannot. Sizes are real pixels."""

from functools import lru_cache

import pygame

from waizards.ui.theme import Colour

OVERSAMPLING = 4
LEAST_AREA_FOR_NUMPY = 5000  # In pixels.


def draw_rounded(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour | None,
    border: Colour | None,
    radius: int,
    thickness: int,
) -> None:
    """Draw a rounded rectangle. Only its corners are pictures, so it is quick at any size."""
    radius = min(radius, rect.width // 2, rect.height // 2)
    across, upright = rect.inflate(0, -2 * radius), rect.inflate(-2 * radius, 0)
    parts: list[tuple[Colour, pygame.Rect]] = []
    if fill:
        parts += [(fill, across), (fill, upright.move_to(h=radius))]
        parts += [(fill, upright.move_to(y=across.bottom, h=radius))]
    if border:
        parts += [(border, across.move_to(x=x, w=thickness)) for x in (rect.x, rect.right - thickness)]
        parts += [(border, upright.move_to(y=y, h=thickness)) for y in (rect.y, rect.bottom - thickness)]
    clip = surface.get_clip()
    for colour, part in parts:
        fill_rectangle(surface, colour, part.clip(clip))
    if radius > 0:
        disc = _disc(fill, border, radius, thickness)
        for x, left in ((rect.x, 0), (upright.right, radius)):
            for y, top in ((rect.y, 0), (across.bottom, radius)):
                surface.blit(disc, (x, y), (left, top, radius, radius))


def fill_rectangle(surface: pygame.Surface, colour: Colour, rect: pygame.Rect) -> None:
    """Fill a rectangle that lies within the clip. For a panel, numpy takes a quarter of SDL's time."""
    if rect.width * rect.height < LEAST_AREA_FOR_NUMPY or surface.get_bytesize() != 4:
        surface.fill(colour, rect)
    else:
        pixels = pygame.surfarray.pixels2d(surface).T
        pixels[rect.top : rect.bottom, rect.left : rect.right] = surface.map_rgb(colour) % 2**32


@lru_cache(maxsize=192)
def rectangle_picture(
    size: tuple[int, int], fill: Colour | None, border: Colour | None, radius: int, thickness: int
) -> pygame.Surface:
    """Return a rounded rectangle as a picture, which can be drawn translucent."""
    picture = pygame.Surface(size, pygame.SRCALPHA)
    draw_rounded(picture, picture.get_rect(), fill, border, radius, thickness)
    return picture


@lru_cache(maxsize=1024)
def _disc(fill: Colour | None, border: Colour | None, radius: int, thickness: int) -> pygame.Surface:
    reach = radius * OVERSAMPLING
    large = pygame.Surface((2 * reach, 2 * reach), pygame.SRCALPHA)
    large.fill((*(border or fill or (0, 0, 0)), 0))  # So that the rim fades out, not to black.
    if fill:
        pygame.draw.circle(large, fill, (reach, reach), reach)
    if border:
        pygame.draw.circle(large, border, (reach, reach), reach, thickness * OVERSAMPLING)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
