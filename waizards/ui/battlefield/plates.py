"""Draws the plate at a wizard's feet, which shows its team, health, mana and stars."""

import math
from typing import NamedTuple

import pygame

from waizards.ui import theme
from waizards.ui.art import team_badge, team_colour
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import INK, WHITE
from waizards.ui.art.small_sprites import prop
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.theme import Colour

MIDDLE = 0.37j  # Of the bars, from the middle of the wizard's tile.
WIDTH = 0.92  # In tiles, so that the plates of neighbours never touch.
NEARLY_DEAD = 0.25  # A share of full health.
HEALTH_PER_NOTCH = 100
EMPTY: Colour = (44, 36, 62)
ALARM: Colour = (255, 40, 64)
SILVER: Colour = (214, 222, 240)


class Plate(NamedTuple):
    """A plate's health and mana are shares of the whole. One that is None has no bar."""

    team: int
    stars: int = 0
    max_health: int = 100
    health: float | None = 1
    lost: float = 0  # Just now, and so shown in white.
    mana: float | None = None


def draw_plate(brush: TilePainter, at: complex, plate: Plate) -> None:
    """Draw the plate of a wizard that stands there."""
    tile = brush.camera.tile
    _, _, length = _sizes(tile)
    filled = shown = mana = -1
    if plate.health is not None:
        filled, shown = (
            math.ceil(length * min(share, 1)) for share in (plate.health, plate.health + plate.lost)
        )
    if plate.mana is not None:
        mana = int(length * plate.mana)
    is_dying = plate.health is not None and 0 < plate.health <= NEARLY_DEAD
    picture = _picture(plate.team, plate.stars, plate.max_health, filled, shown, mana, is_dying, tile)
    brush.stamp(picture, at + MIDDLE)


def _sizes(tile: int) -> tuple[int, int, int]:
    """Return the width of an outline, the side of the team's badge and the length of a bar, in pixels."""
    edge, badge = max(1, round(tile / 36)), max(7, round(tile * 0.32))
    return edge, badge, max(4, int(tile * WIDTH) - badge - edge)


@cached_picture
def _picture(
    team: int, stars: int, max_health: int, filled: int, shown: int, mana: int, is_dying: bool, tile: int
) -> pygame.Surface:
    """Return a plate with the bars in its middle row. Their lengths are in pixels, or -1 for no bar."""
    edge, badge, length = _sizes(tile)
    picture = pygame.Surface((badge + length + edge, 2 * badge + 4), pygame.SRCALPHA)
    health_height = max(2, round(tile * 0.135)) if filled >= 0 else 0
    mana_height = max(1, round(tile * 0.04)) if mana >= 0 else 0
    gap = bool(health_height and mana_height and tile >= 24)
    bars = pygame.Rect(badge, 0, length, health_height + gap + mana_height)
    bars.centery = picture.height // 2
    if bars.height:
        frame = pygame.Rect(badge // 2, bars.y - edge, picture.width - badge // 2, bars.height + 2 * edge)
        picture.fill(WHITE if is_dying else INK, frame)
        picture.fill(INK, bars)
    if health_height:
        _draw_health(
            picture.subsurface(bars.topleft, (length, health_height)), team, max_health, filled, shown
        )
    if mana > 0:
        picture.fill(theme.ARCANE, (bars.x, bars.bottom - mana_height, mana, mana_height))
    picture.blit(team_badge(team, badge + edge), (0, (picture.height - badge - edge) // 2))
    if is_dying:
        heart = prop("broken_heart", ALARM, max(16, tile))
        picture.blit(heart, heart.get_rect(right=picture.width, centery=bars.centery))
    if stars > 1:
        star = prop("rank", theme.GOLD if stars > 2 else SILVER, round(tile * 0.6))
        for number in range(min(stars, 3)):
            picture.blit(star, (bars.x + number * (length - star.width) // 2, bars.y + edge - star.height))
    return picture


def _draw_health(bar: pygame.Surface, team: int, max_health: int, filled: int, shown: int) -> None:
    colour = team_colour(team)
    for length, shade in ((bar.width, EMPTY), (shown, WHITE), (filled, colour)):
        bar.fill(shade, (0, 0, length, bar.height))
    bar.fill(theme.mix(colour, WHITE, 0.35), (0, 0, filled, bar.height // 3))
    step = bar.width * HEALTH_PER_NOTCH / max_health
    for notch in range(1, math.ceil(filled / step)) if step >= 4 else ():
        bar.fill(theme.mix(colour, INK, 0.6), (round(notch * step), 0, 1, bar.height))
