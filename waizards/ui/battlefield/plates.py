"""Draws the plate at a wizard's feet, which shows its team, health, mana and stars."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from waizards.levels.level import MOST_SPAWNS
from waizards.ui import theme
from waizards.ui.art import team_badge, team_colour
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import INK, WHITE
from waizards.ui.art.small_sprites import prop
from waizards.ui.battlefield.figures import TOP_RANK
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.theme import Colour

WIDTH, BOTTOM = 0.94, 0.52  # In tiles, so that the plates of neighbours never touch.
NEARLY_DEAD = 0.25  # A share of full health.
EMPTY: Colour = (46, 38, 64)
JUST_LOST: Colour = (104, 52, 76)
ALARM: Colour = (255, 36, 60)


class Plate(NamedTuple):
    """A plate's health and mana are shares of the whole. One that is None has no bar."""

    team: int
    stars: int = 0
    max_health: int = 100
    health: float | None = 1
    lost: float = 0  # Just now, and so shown in dark red.
    mana: float | None = None


class _Layout(NamedTuple):
    """A layout gives the parts of a plate, in pixels from its top left corner."""

    whole: pygame.Rect
    badge: pygame.Rect
    frame: pygame.Rect
    health: pygame.Rect
    mana: pygame.Rect


def draw_plate(brush: TilePainter, at: complex, plate: Plate) -> None:
    """Draw the plate of a wizard that stands there."""
    picture, (x, y) = _plate_picture(plate, brush.camera.tile), brush.pixel(at + BOTTOM * 1j)
    brush.surface.blit(picture, (x - picture.width // 2, y - picture.height))


@lru_cache(maxsize=MOST_SPAWNS + 64)  # Apart from other pictures, which its many states would push out.
def _plate_picture(plate: Plate, tile: int) -> pygame.Surface:
    bars = plate.health is not None, plate.mana is not None
    is_nearly_dead = plate.health is not None and plate.health <= NEARLY_DEAD
    _, badge, _, health, mana = _layout(tile, *bars)
    picture = _empty_plate(plate.team, plate.stars, is_nearly_dead, tile, *bars).copy()
    if plate.health is not None:
        picture.fill(JUST_LOST, health.move_to(width=health.width * min(plate.health + plate.lost, 1)))
        bar = _full_bar(team_colour(plate.team), health.size, plate.max_health)
        picture.blit(bar, health, (0, 0, math.ceil(health.width * plate.health), health.height))
    if plate.mana is not None:
        picture.fill(theme.ARCANE, mana.move_to(width=mana.width * plate.mana))
    if is_nearly_dead:
        heart = prop("broken_heart", ALARM, max(14, round(tile * 0.9)), 0, WHITE)
        picture.blit(heart, (0, max(0, badge.top - heart.height * 0.85)))
    return picture


@lru_cache(maxsize=32)
def _layout(tile: int, has_health: bool, has_mana: bool) -> _Layout:
    edge, side = max(1, round(tile / 22)), max(7, round(tile * 0.35))
    whole = pygame.Rect(0, 0, max(side + 5, int(tile * WIDTH)), round(side * 2.3))
    badge = pygame.Rect(0, whole.height - side, side, side)
    health = pygame.Rect(side, 0, whole.width - side - edge, max(2, round(tile * 0.135)) * has_health)
    mana = health.move_to(height=max(1, round(tile * 0.028)) * has_mana)
    height = health.height + mana.height + (has_health and has_mana and tile >= 24)
    health.top = badge.centery - height // 2
    mana.bottom = health.top + height
    frame = pygame.Rect(badge.centerx, health.top - edge, whole.width - badge.centerx, height + 2 * edge)
    return _Layout(whole, badge, frame, health, mana)


@cached_picture
def _empty_plate(
    team: int, stars: int, is_nearly_dead: bool, tile: int, has_health: bool, has_mana: bool
) -> pygame.Surface:
    whole, badge, frame, health, _ = _layout(tile, has_health, has_mana)
    picture = pygame.Surface(whole.size, pygame.SRCALPHA)
    if has_health or has_mana:
        picture.fill(INK, frame)
        if is_nearly_dead or stars >= TOP_RANK:
            pygame.draw.rect(picture, WHITE if is_nearly_dead else theme.GOLD, frame, max(1, tile // 40))
        picture.fill(EMPTY, health)
    pygame.draw.circle(picture, INK, badge.center, badge.width / 2)
    picture.blit(team_badge(team, badge.width), badge)
    if stars > 1:
        _draw_stars(picture, min(stars, TOP_RANK), frame.topright, tile)
    return picture


def _draw_stars(plate: pygame.Surface, stars: int, bottom_right: tuple[int, int], tile: int) -> None:
    """Draw stars on a dark tab, since they would be lost against a robe."""
    star = prop("rank", theme.GOLD, max(16, round(tile * 0.58)))
    step = star.width - star.width // 6
    tab = pygame.Rect(0, 0, star.width + step * (stars - 1), star.height).move_to(bottomright=bottom_right)
    tab.y += 1
    pygame.draw.rect(plate, INK, tab, border_top_left_radius=step // 2, border_top_right_radius=step // 2)
    plate.fblits([(star, tab.move(number * step, 0)) for number in range(stars)])


@cached_picture
def _full_bar(colour: Colour, size: tuple[int, int], max_health: int) -> pygame.Surface:
    """Return a health bar, notched into about a part for each 100 health if there is room."""
    parts = min(round(max_health / 100), size[0] // 5)
    bar = pygame.Surface(size, depth=32)
    bar.fill(colour)
    bar.fill(theme.mix(colour, WHITE, 0.3), (0, 0, bar.width, bar.height // 3))
    for notch in range(1, parts):
        bar.fill(theme.mix(colour, INK, 0.5), (notch * bar.width // parts, 0, 1, bar.height))
    return bar
