"""Draws markers over the battlefield: states, the selection, its target and marked tiles."""

import math
from collections.abc import Mapping, Sequence

import pygame
from pygame.typing import ColorLike

from waizards.levels.level import Spot
from waizards.ui import theme
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import WHITE
from waizards.ui.battlefield.animated_wizards import AnimatedWizard
from waizards.ui.battlefield.tile_painter import TilePainter, pale
from waizards.ui.theme import Colour

HIT_BOX = 0.5
SMALLEST_NAMED_TILE = 14  # Pixels. On smaller tiles, the names of states would hide the battle.


def draw_stars(brush: TilePainter, at: complex, stars: int) -> None:
    for star in range(stars):
        brush.prop("rank", at + (star - (stars - 1) / 2) * 0.27, theme.GOLD, size=0.8)


def draw_selection(brush: TilePainter, wizard: AnimatedWizard) -> None:
    """Draw brackets round the selected wizard's feet."""
    reach = 0.56 + 0.03 * math.sin(brush.moment / 9)
    brush.glow(wizard.at, 1.1, theme.GOLD, 0.25)
    for turn in (1, 1j, -1, -1j):
        bracket = [wizard.at + turn * reach * place for place in (1 + 0.5j, 1 + 1j, 0.5 + 1j)]
        brush.line(bracket, 0.06, theme.GOLD)


def draw_target(brush: TilePainter, wizard: AnimatedWizard, target: AnimatedWizard) -> None:
    """Draw cross hairs under a wizard's target, and a dotted line to them: red for an enemy."""
    if target.gone:
        return
    colour = theme.HEALTH if target.player.team == wizard.player.team else theme.DANGER
    brush.dots(wizard.at, target.at, 0.045, colour)
    brush.glow(target.at, 1.1, colour, 0.25)
    brush.disc(target.at, 0.6, colour, rim=0.05)
    for turn in (1, 1j, -1, -1j):
        brush.line([target.at + turn * 0.46, target.at + turn * 0.76], 0.06, colour)


def draw_state_names(
    brush: TilePainter, wizards: Sequence[AnimatedWizard], taken: set[Spot], paused: bool
) -> None:
    """Draw each wizard's state above it. In a crowd it goes on the hat, and only if paused."""
    tile = brush.camera.tile
    if tile < SMALLEST_NAMED_TILE:
        return
    for wizard in (each for each in wizards if each.view.state):
        x, y = round(wizard.at.real), round(wizard.at.imag)
        has_room = taken.isdisjoint({(x - 1, y), (x + 1, y), (x - 1, y - 1), (x, y - 1), (x + 1, y - 1)})
        if has_room or paused:
            size = max(10, round(tile * (0.26 if has_room else 0.22)))
            name = theme.shorten(wizard.view.state, theme.Face.STRONG, size, tile * (3 if has_room else 1))
            above = 0.98j if has_room else 0.36j
            brush.stamp(_state_label(name, size, wizard.colour), wizard.body_at - above)


@cached_picture
def _state_label(name: str, size: int, colour: Colour) -> pygame.Surface:
    words = theme.render(name, theme.Face.STRONG, size, pale(colour))
    label = pygame.Surface((words.width + size // 2, words.height), pygame.SRCALPHA)
    pygame.draw.rect(label, (*theme.DARK, 200), label.get_rect(), border_radius=label.height // 3)
    label.blit(words, (size // 4, 0))
    return label


def draw_pointer(brush: TilePainter, wizard: AnimatedWizard) -> None:
    height = (1.35 if wizard.view.state else 0.95) + 0.06 * math.sin(brush.moment / 9)
    brush.prop("pointer", wizard.body_at - height * 1j, theme.GOLD)


def draw_marks(brush: TilePainter, marked: Mapping[Spot, ColorLike]) -> None:
    """Highlight tiles. One condition may have looked at thousands, so each colour is drawn in one call."""
    for colour in dict.fromkeys(marked.values()):
        places = [complex(*spot) for spot, own in marked.items() if own == colour]
        brush.stamp_all(_mark(colour, brush.camera.tile), places)


@cached_picture
def _mark(colour: ColorLike, tile: int) -> pygame.Surface:
    picture, tint = pygame.Surface((tile, tile), pygame.SRCALPHA), pygame.Color(colour)
    picture.fill((tint.r, tint.g, tint.b, 80))
    pygame.draw.rect(picture, tint, picture.get_rect().inflate(-2, -2), max(1, tile // 25), tile // 10)
    return picture


def draw_hit_box(brush: TilePainter, at: complex) -> None:
    side = brush.pixels(HIT_BOX)
    pygame.draw.rect(brush.surface, WHITE, pygame.Rect(0, 0, side, side).move_to(center=brush.pixel(at)), 1)
