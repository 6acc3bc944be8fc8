"""Draws a wizard as it stands on a tile, in a battle or on the campaign's board."""

import pygame

from waizards.script.syntax.tree import Direction
from waizards.sim.frames import WizardIdentity
from waizards.ui.art import team_colour
from waizards.ui.art.wizard_sprites import Pose, wizard_sprite
from waizards.ui.battlefield.tile_painter import TilePainter

SIZE = 0.78
BODY = -0.23j  # The middle of a figure's picture, from its place.


def figure_picture(identity: WizardIdentity, facing: Direction, pose: Pose, tile: int) -> pygame.Surface:
    colour = team_colour(identity.team)
    return wizard_sprite(identity.look, colour, identity.loadout.basic, facing, pose, round(tile * SIZE))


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
    """Draw the ring on the ground that shows a wizard's team."""
    brush.shadow(at + 0.2j, 0.9, team_colour(team))
