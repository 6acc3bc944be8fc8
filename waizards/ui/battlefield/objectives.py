"""Draws the shrines, orbs and altars of a match that is played for score."""

import cmath
import math
from collections.abc import Sequence

from waizards.levels.level import ALTARS, Level, Tile
from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, ObjectiveView
from waizards.ui.art import team_badge, team_colour, tiles
from waizards.ui.art.team_edges import team_ring
from waizards.ui.battlefield.animated_wizards import AnimatedWizard
from waizards.ui.battlefield.effect import Effect
from waizards.ui.battlefield.scenery import MARKS, ORB_COLOUR, UNCLAIMED
from waizards.ui.battlefield.tile_painter import HEADINGS, TilePainter, ease_out, pale

CAPTURE_RADIUS = 0.66
RING_WIDTH = 1.8


def draw_shrine(brush: TilePainter, shrine: ObjectiveView, wizards: Sequence[AnimatedWizard]) -> None:
    """Draw a shrine in its holder's colour, and a ring that fills while a wizard takes it."""
    at, is_held = complex(shrine.x, shrine.y), shrine.team != NOBODY
    colour = team_colour(shrine.team) if is_held else UNCLAIMED
    brush.stamp(tiles.floor_mark("shrine", colour, brush.camera.tile), at)
    if is_held:  # A ripple for each point that it scores.
        brush.shock(at, 1.4, colour, (brush.moment - shrine.since) / TICKS_PER_SECOND % 1)
        _draw_claim(brush, at, shrine.team)
    brush.prop("shrine_gem", at - 0.22j + _bob(brush, at), colour)
    if shrine.wizard != NOBODY:
        brush.progress_ring(at, CAPTURE_RADIUS, shrine.progress, wizards[shrine.wizard].colour)


def _draw_claim(brush: TilePainter, at: complex, team: int) -> None:
    """Draw a wide ring and a flag, which show whose a tile is even while a wizard stands on it."""
    width, colour = brush.pixels(RING_WIDTH), team_colour(team)
    brush.glow(at, 1.4, colour, 0.3)
    brush.stamp(team_ring(team, width, width, brush.camera.tile, filled=False), at)
    brush.prop("flag" if brush.moment % 32 < 16 else "flag_waving", at + 0.9 - 0.8j, colour, size=1.3)


def draw_altars(brush: TilePainter, level: Level, orbs: Sequence[ObjectiveView]) -> None:
    """Draw the altars. Those of a team that carries an orb are ringed, and ripple."""
    for team, kind in enumerate(ALTARS):
        colour, is_awaited = team_colour(team), any(orb.team == team for orb in orbs)
        for at in (complex(*spot) for spot in level.spots_of(kind)):
            brush.stamp(tiles.floor_mark(*MARKS[kind], brush.camera.tile), at)
            brush.stamp(team_badge(team, brush.pixels(0.3)), at - 0.04j)
            if is_awaited:
                _draw_claim(brush, at, team)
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


def draw_way_home(brush: TilePainter, level: Level, carrier: AnimatedWizard) -> None:
    """Draw a ring round an orb's carrier, and a dotted line to its team's nearest altar."""
    altars = (complex(*spot) for spot in level.spots_of(ALTARS[carrier.player.team]))
    brush.dots(carrier.at, min(altars, key=lambda altar: abs(altar - carrier.at)), 0.05, ORB_COLOUR)
    brush.glow(carrier.at, 1.3, ORB_COLOUR, 0.4)
    brush.disc(carrier.at, 0.72, ORB_COLOUR, rim=0.07)


def draw_carried_orb(brush: TilePainter, carrier: AnimatedWizard) -> None:
    """Draw an orb at its carrier's shoulder, where it hides neither the plate nor the state."""
    side = HEADINGS[carrier.view.facing].real or 1
    _draw_orb(brush, carrier.body_at - 0.4 * side - 0.4j + _bob(brush, 0), 0.9)


def _draw_orb(brush: TilePainter, at: complex, size: float) -> None:
    brush.glow(at, 0.7 * size, ORB_COLOUR, 0.4)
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
