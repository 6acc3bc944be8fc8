"""Draws a wizard as it stands on a tile, in a battle or on the campaign's board.

A figure is about as tall as its tile, so that a column of them can be told apart.
"""

import pygame

from waizards.script.syntax.tree import Direction
from waizards.sim.frames import WizardIdentity
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.art.lights import dimmed, light
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.small_sprites import prop
from waizards.ui.art.team_edges import team_ring
from waizards.ui.art.wizard_sprites import Pose, wizard_sprite
from waizards.ui.battlefield.tile_painter import TilePainter

TOP_RANK = 3  # Stars.
SIZE, TOP_RANK_SIZE = 0.75, 0.86  # Of the art, against that of the scenery.
BODY = -0.25j  # The middle of a figure's picture, from its place.


def figure_picture(identity: WizardIdentity, facing: Direction, pose: Pose, tile: int) -> pygame.Surface:
    """Return a wizard's picture. One of the top rank is larger, and has a golden halo."""
    is_top_rank = identity.stars >= TOP_RANK
    scale = max(1, round(tile * (TOP_RANK_SIZE if is_top_rank else SIZE)))
    colour = team_colour(identity.team)
    sprite = wizard_sprite(identity.look, colour, identity.loadout.basic, facing, pose, scale)
    return _with_halo(sprite, tile) if is_top_rank else sprite


@cached_picture
def _with_halo(sprite: pygame.Surface, tile: int) -> pygame.Surface:
    picture = pygame.Surface((sprite.width, sprite.height + round(tile * 0.15)), pygame.SRCALPHA)
    halo = prop("halo", theme.GOLD, round(tile * 1.08))
    picture.blit(halo, halo.get_rect(center=(sprite.width // 2, sprite.height * 0.52)))
    picture.blit(sprite)  # At the top, so that the feet stay where a smaller figure's are.
    return picture


def draw_figure(
    brush: TilePainter,
    at: complex,
    identity: WizardIdentity,
    facing: Direction,
    pose: Pose,
    opacity: float = 1,
) -> None:
    brush.stamp(figure_picture(identity, facing, pose, brush.camera.tile), at + BODY, opacity)


def draw_ring(brush: TilePainter, at: complex, team: int, stars: int = 0) -> None:
    """Draw the ring on the ground that shows a wizard's team. The top rank stands in golden light."""
    tile = brush.camera.tile
    if stars >= TOP_RANK:
        glow = light("glow", dimmed(theme.GOLD, 0.5), brush.pixels(1.7), brush.pixels(1.7))
        brush.stamp(glow, at - 0.15j, 1, pygame.BLEND_RGB_ADD)
    brush.stamp(team_ring(team, tile, tile * 3 // 4 + 1, tile), at + 0.12j)
