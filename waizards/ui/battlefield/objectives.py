"""Draws the shrines, orbs and altars of a match that is played for score."""

import cmath
import math
from collections.abc import Sequence

from waizards.levels.level import ALTARS, Level, Tile
from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, ObjectiveView
from waizards.ui.art import team_badge, team_colour, tiles
from waizards.ui.battlefield.animated_wizards import AnimatedWizard
from waizards.ui.battlefield.effect import Effect
from waizards.ui.battlefield.scenery import MARKS, ORB_COLOUR, UNCLAIMED
from waizards.ui.battlefield.tile_painter import HEADINGS, TilePainter, ease_out, pale

CAPTURE_RADIUS = 0.72


def draw_shrine(brush: TilePainter, shrine: ObjectiveView, wizards: Sequence[AnimatedWizard]) -> None:
    """Draw a shrine in its holder's colour, and a ring that fills while a wizard takes it."""
    at, is_held = complex(shrine.x, shrine.y), shrine.team != NOBODY
    colour = team_colour(shrine.team) if is_held else UNCLAIMED
    brush.stamp(tiles.floor_mark("shrine", colour, brush.camera.tile), at)
    brush.glow(at, 1.5, colour, 0.42 if is_held else 0.17)
    if is_held:  # A ripple for each point that it scores.
        brush.shock(at, 1.2, colour, (brush.moment - shrine.since) / TICKS_PER_SECOND % 1)
        brush.stamp(team_badge(shrine.team, brush.pixels(0.34)), at + 0.42 + 0.42j)
    brush.prop("shrine_gem", at - 0.22j + _bob(brush, at), colour, size=1.2)
    if shrine.wizard != NOBODY:
        brush.progress_ring(at, CAPTURE_RADIUS, shrine.progress, wizards[shrine.wizard].colour)


def draw_altars(brush: TilePainter, level: Level, orbs: Sequence[ObjectiveView]) -> None:
    """Draw the altars. Those of a team that carries an orb ripple."""
    for team, kind in enumerate(ALTARS):
        colour, is_awaited = team_colour(team), any(orb.team == team for orb in orbs)
        for at in (complex(*spot) for spot in level.spots_of(kind)):
            brush.stamp(tiles.floor_mark(*MARKS[kind], brush.camera.tile), at)
            brush.stamp(team_badge(team, brush.pixels(0.3)), at - 0.04j)
            brush.glow(at, 1.3, colour, 0.42 if is_awaited else 0.17)
            if is_awaited:
                brush.shock(at, 1.4, colour, brush.moment / 50 % 1)


def draw_unlit_altars(brush: TilePainter, level: Level) -> None:
    """Draw the altars of a level with shrines. They score nothing there, but scripts can steer by them."""
    for kind in ALTARS:
        for spot in level.spots_of(kind):
            brush.stamp(tiles.floor_mark(*MARKS[kind], brush.camera.tile), complex(*spot), 0.3)


def draw_orb_stands(brush: TilePainter, level: Level) -> None:
    stands = (complex(*spot) for spot in level.spots_of(Tile.ORB))
    brush.stamp_all(tiles.floor_mark(*MARKS[Tile.ORB], brush.camera.tile), stands)


def draw_lying_orbs(brush: TilePainter, level: Level, orbs: Sequence[ObjectiveView]) -> None:
    """Draw each orb that nobody carries. A dropped one ripples."""
    for at in (complex(orb.x, orb.y) for orb in orbs if orb.wizard == NOBODY):
        if (at.real, at.imag) not in level.spots_of(Tile.ORB):
            brush.shadow(at + 0.2j, 0.5)
            brush.shock(at, 1, ORB_COLOUR, brush.moment / 50 % 1)
        _draw_orb(brush, at - 0.16j + _bob(brush, at), 1.2)


def draw_carried_orb(brush: TilePainter, carrier: AnimatedWizard) -> None:
    """Draw an orb at its carrier's shoulder, where it hides neither the bars nor the state."""
    side = HEADINGS[carrier.view.facing].real or 1
    _draw_orb(brush, carrier.at + carrier.lift - 0.44 * side - 0.66j + _bob(brush, 0), 1)


def _draw_orb(brush: TilePainter, at: complex, size: float) -> None:
    brush.glow(at, 1.1, ORB_COLOUR, 0.5)
    brush.prop("orb", at, ORB_COLOUR, size=size)
    for spark in (1, -1):
        way = spark * cmath.rect(0.4 * size, brush.moment / 16)
        brush.twinkle(at + complex(way.real, way.imag / 2), 0.1, pale(ORB_COLOUR))


def _bob(brush: TilePainter, at: complex) -> complex:
    return 0.05j * math.sin(brush.moment / 14 + at.real + at.imag)


def triumph(brush: TilePainter, scored: Effect, share: float) -> None:
    """Draw a column of light where a shrine is taken or an orb delivered."""
    at, life = scored.at, 1 - share**2
    brush.flash(at, 2.2, scored.colour, 0.8 * (1 - share))
    brush.shock(at, 2.4, scored.colour, share * 1.3)
    for width, colour in ((0.6, scored.colour), (0.25, pale(scored.colour))):
        top = at - (1.5 + 2.5 * ease_out(share)) * 1j
        brush.streak(at + 0.3j - 2j * share, top, width * life, colour)
    brush.sparks(at, scored.colour, share, scored.seed, 18, 1.5, fall=-1.2)
