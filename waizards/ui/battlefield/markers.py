"""Draws markers over the battlefield: bars, stars, states, the selection, its target and marked tiles."""

import math
from collections.abc import Mapping

import pygame
from pygame.typing import ColorLike

from waizards.levels.level import Spot
from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import INK, WHITE
from waizards.ui.battlefield.animated_wizards import AnimatedWizard
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.tile_painter import TilePainter, pale
from waizards.ui.theme import Colour

HIT_BOX = 0.5
SMALLEST_NAMED_TILE = 14  # Pixels. On smaller tiles, the names of states would hide the battle.


def draw_bars(brush: TilePainter, wizard: AnimatedWizard, options: DrawOptions) -> None:
    """Draw a wizard's bars and team badge under its feet, and its stars above it."""
    view, tile = wizard.view, brush.camera.tile
    width, edge = brush.pixels(0.74), max(1, tile // 36)
    x, y = map(int, brush.pixel(wizard.at + (-0.27 + 0.42j)))
    top = y
    if options.health_bars:
        share = view.health / view.max_health
        colour = theme.HEALTH if share > 0.5 else theme.GOLD if share > 0.25 else theme.DANGER
        lost = math.ceil(width * min(wizard.health_shown(brush.moment) / view.max_health, 1))
        bar = _bar(width, max(2, round(tile * 0.125)), edge, math.ceil(width * share), lost, colour)
        brush.surface.blit(bar, (x, y))
        y += bar.height - edge
    if options.mana_bars:
        filled = width * view.mana // view.max_mana
        bar = _bar(width, max(1, round(tile * 0.065)), edge, filled, filled, theme.MANA)
        brush.surface.blit(bar, (x, y))
        y += bar.height - edge
    badge = team_badge(wizard.player.team, max(8, round(tile * 0.38)))
    brush.surface.blit(badge, (x + 2 * edge - badge.width, (top + y + edge - badge.height) // 2))
    draw_stars(brush, wizard.at + wizard.lift - 1.08j, wizard.player.stars)


def draw_stars(brush: TilePainter, at: complex, stars: int) -> None:
    for star in range(stars):
        brush.prop("rank", at + (star - (stars - 1) / 2) * 0.27, theme.GOLD, size=0.8)


@cached_picture
def _bar(width: int, height: int, edge: int, filled: int, lost: int, colour: Colour) -> pygame.Surface:
    bar = pygame.Surface((width + 2 * edge, height + 2 * edge), depth=32)
    bar.fill(INK)
    for length, shade in ((width, theme.RAISED), (lost, WHITE), (filled, colour)):
        bar.fill(shade, (edge, edge, length, height))
    bar.fill(theme.mix(colour, WHITE, 0.4), (edge, edge, filled, height // 3))
    return bar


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
    way = target.at - wizard.at
    for step in range(2, round(abs(way) * 3) - 1):
        brush.disc(wizard.at + way / abs(way) * step / 3, 0.045, colour)
    brush.glow(target.at, 1.1, colour, 0.25)
    brush.disc(target.at, 0.6, colour, rim=0.05)
    for turn in (1, 1j, -1, -1j):
        brush.line([target.at + turn * 0.46, target.at + turn * 0.76], 0.06, colour)


def draw_state_name(brush: TilePainter, wizard: AnimatedWizard) -> float:
    """Draw the name of a wizard's state above it, and return the height that it takes, in tiles."""
    tile = brush.camera.tile
    if not wizard.view.state or tile < SMALLEST_NAMED_TILE:
        return 0
    label = _state_label(theme.printable(wizard.view.state), max(11, round(tile * 0.27)), wizard.colour)
    height = label.height / tile
    brush.stamp(label, wizard.at + wizard.lift - ((1.25 if wizard.player.stars else 1) + height / 2) * 1j)
    return height


@cached_picture
def _state_label(name: str, size: int, colour: Colour) -> pygame.Surface:
    words = theme.render(name, theme.Face.STRONG, size, pale(colour))
    label = pygame.Surface((words.width + size, words.height), pygame.SRCALPHA)
    pygame.draw.rect(label, (*theme.DARK, 200), label.get_rect(), border_radius=label.height // 2)
    label.blit(words, (size // 2, 0))
    return label


def draw_pointer(brush: TilePainter, wizard: AnimatedWizard, raised_by: float) -> None:
    height = (1.5 if wizard.player.stars else 1.25) + raised_by + 0.06 * math.sin(brush.moment / 9)
    brush.prop("pointer", wizard.at + wizard.lift - height * 1j, theme.GOLD, size=1.2)


def draw_marks(brush: TilePainter, marked: Mapping[Spot, ColorLike]) -> None:
    for spot, colour in marked.items():
        red, green, blue, _ = pygame.Color(colour)
        brush.shine("square", complex(*spot), 1 + 1j, (red, green, blue), 0.33)
        rect = brush.camera.tile_rect(*spot).inflate(-2, -2)
        pygame.draw.rect(brush.surface, colour, rect, brush.pixels(0.04), brush.pixels(0.1))


def draw_hit_box(brush: TilePainter, at: complex) -> None:
    side = brush.pixels(HIT_BOX)
    pygame.draw.rect(brush.surface, WHITE, pygame.Rect(0, 0, side, side).move_to(center=brush.pixel(at)), 1)
