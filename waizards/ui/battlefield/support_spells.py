"""Draws the spells that help allies. Each function draws one effect, as `share` runs from 0 to 1."""

import cmath
import math

from waizards.ui.art.pixel_grids import WHITE
from waizards.ui.battlefield.effect import Effect
from waizards.ui.battlefield.tile_painter import CHEST, TilePainter, chance, ease_out, pale


def mend(brush: TilePainter, cast: Effect, share: float) -> None:
    """Draw two ribbons that wind towards the ally."""
    steps, life = len(brush.some(int(min(cast.reach, 12) * 8))) + 1, 1 - share**2
    head = cast.reach * ease_out(share * 3 + 0.2)
    for side, colour in ((1, cast.colour), (-1, pale(cast.colour))):
        alongs = (head * step / steps for step in range(steps + 1))
        offsets = (complex(along, side * 0.15 * math.sin(along * 4 - share * 12)) for along in alongs)
        brush.line((cast.at + CHEST + cast.heading * offset for offset in offsets), 0.08 * life, colour)
    for tile in cast.tiles:
        brush.glow(tile + CHEST, 0.9, cast.colour, 0.3 * life)
    brush.prop("cross", cast.at + CHEST + cast.heading * head, cast.colour, size=1.5, opacity=2 * life)


def guard(brush: TilePainter, cast: Effect, share: float) -> None:
    """Draw a small shield that flies to the ally."""
    start, life = cast.at + CHEST, 1 - share**2
    at = start + cast.heading * cast.reach * ease_out(share * 2.5 + 0.15)
    for width, colour in ((0.24, cast.colour), (0.09, WHITE)):
        brush.streak(start + (at - start) * share, at, width * life, colour)
    brush.glow(at, 0.9, cast.colour, 0.6 * life)
    brush.prop("buckler", at, cast.colour, opacity=2 * life)


def rally(brush: TilePainter, cast: Effect, share: float) -> None:
    """Draw a banner over the caster, and a ring that spreads as far as the spell reaches."""
    radius = min(max([1, *(abs(tile - cast.at) for tile in cast.tiles)]), 4)
    brush.shock(cast.at, radius + 0.4, cast.colour, share * 1.3)
    for ray in brush.some(10):
        way = cmath.rect(radius * ease_out(share), math.tau * ray / 10)
        brush.twinkle(cast.at + way, 0.22 * (1 - share), pale(cast.colour))
    banner = cast.at + 0.3 - (1 + 0.6 * ease_out(share)) * 1j
    brush.prop("flag_waving", banner, cast.colour, size=0.9, opacity=3 * (1 - share))


def healed(brush: TilePainter, healing: Effect, share: float) -> None:
    """Draw crosses that rise round a wizard who has been healed."""
    brush.glow(healing.at + CHEST, 1.1, healing.colour, 0.5 * (1 - share))
    for cross in brush.some(4):
        place = complex(cross * 0.3 - 0.45, 0.2 - 0.5 * chance(healing.seed, cross) - 0.8 * share)
        brush.prop("cross", healing.at + place, healing.colour, size=0.8, opacity=2 * (1 - share))
