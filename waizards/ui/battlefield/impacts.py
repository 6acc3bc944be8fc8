"""Draws hits, deaths and teleports. Each function draws one effect, as `share` runs from 0 to 1."""

import cmath
import math

from waizards.ui.art.pixel_grids import WHITE
from waizards.ui.battlefield.effect import Effect
from waizards.ui.battlefield.tile_painter import CHEST, FEET, TilePainter, chance, ease_out, pale, scatter

SMOKE = (74, 64, 92)
DUST = (168, 160, 190)


def explosion(brush: TilePainter, hit: Effect, share: float) -> None:
    at, spread = hit.at + CHEST, ease_out(share * 1.4 + 0.1)
    brush.flash(at, 1.4, hit.colour, 0.7 - share)
    for heat, size, ends in ((SMOKE, 0.3, 1), (hit.colour, 0.34, 0.7), (pale(hit.colour), 0.24, 0.5)):
        for puff in brush.some(5) if share < ends else ():
            place = at + scatter(hit.seed, puff) * 0.7 * spread * ends - 0.35j * share * ends
            brush.disc(place, size * (1 - (share / ends) ** 2), heat)
    brush.sparks(at, hit.colour, share, hit.seed, 9, 1.1, fall=0.2)


def starburst(brush: TilePainter, hit: Effect, share: float) -> None:
    at, spread = hit.at + CHEST, ease_out(share + 0.1)
    brush.flash(at, 1.1, hit.colour, 0.9 - share * 1.2)
    brush.shock(at, 0.8, hit.colour, share * 1.2)
    for ray in brush.some(7):
        way = cmath.rect(0.6 + 0.4 * chance(hit.seed, ray), ray * 0.9 + hit.seed)
        brush.streak(at + way * spread**3 * 0.7, at + way * spread, 0.13 * (1 - share), pale(hit.colour))


def rubble(brush: TilePainter, hit: Effect, share: float) -> None:
    dust(brush, hit, share)
    for stone in brush.some(5):
        at = hit.at + CHEST + scatter(hit.seed, stone) * 0.9 * share - 1.6j * share * (0.8 - share)
        brush.prop("rock", at, hit.colour, stone % 4 * 90, 0.3 + stone % 2 * 0.2, 4 * (1 - share))


def splash(brush: TilePainter, hit: Effect, share: float) -> None:
    brush.sparks(hit.at + CHEST - 0.5j * ease_out(share), hit.colour, share, hit.seed, 12, 0.8, fall=0.9)


def fizzle(brush: TilePainter, end: Effect, share: float) -> None:
    brush.glow(end.at + CHEST, 0.7, end.colour, 0.6 * (1 - share))
    brush.sparks(end.at + CHEST, end.colour, share, end.seed, 7, 0.55, fall=0.2)


def dust(brush: TilePainter, kick: Effect, share: float) -> None:
    for puff in brush.some(5):
        way = scatter(kick.seed, puff) * ease_out(share)
        at = kick.at + FEET + complex(way.real * 0.6, way.imag * 0.2 - share * 0.2)
        brush.disc(at, 0.13 * (1 - share), DUST)


def clash(brush: TilePainter, blow: Effect, share: float) -> None:
    """Draw a wizard colliding with another or with a wall."""
    radius = 0.42 * ease_out(share * 4 + 0.3) * (1 - share**2)
    for size, colour in ((1, blow.colour), (0.6, WHITE)):
        spikes = (cmath.rect(radius * size / (1 + tip % 2 * 1.3), math.tau * tip / 12) for tip in range(12))
        brush.polygon([blow.at + CHEST + spike for spike in spikes], colour)
    brush.sparks(blow.at + CHEST, blow.colour, share, blow.seed, 5, 0.7)


def ward(brush: TilePainter, blow: Effect, share: float) -> None:
    """Draw a shield absorbing a hit."""
    brush.shine("bubble", blow.at - 0.1j, 1.2 + 1.2j, blow.colour, 1 - share)


def warp(brush: TilePainter, jump: Effect, share: float) -> None:
    """Draw either end of a teleport."""
    brush.flash(jump.at + CHEST, 1.1, jump.colour, 0.9 * (1 - share))
    for width, colour in ((0.7, jump.colour), (0.3, WHITE)):
        brush.streak(jump.at + 0.6j, jump.at - (1 + share) * 1j, width * (1 - ease_out(share)), colour)
    brush.sparks(jump.at + CHEST, jump.colour, share, jump.seed, 9, 0.7, fall=-0.8)


def death_burst(brush: TilePainter, death: Effect, share: float) -> None:
    """Draw a wizard bursting into scraps of robe, and its soul drifting off."""
    if share < 0.5:
        brush.shock(death.at + CHEST, 1.2, death.colour, share * 3)
        brush.sparks(death.at + CHEST, death.colour, share * 2, death.seed, 14, 1.2, fall=0.5)
    at = death.at + complex(0.12 * math.sin(share * 9), -0.2 - 1.4 * share)
    opacity = min(share * 6, 0.7, 2 * (1 - share))
    brush.glow(at, 0.6, death.colour, 0.5 * opacity)
    brush.prop("soul", at, WHITE, size=0.8, opacity=opacity)


def fall_glint(brush: TilePainter, fall: Effect, share: float) -> None:
    """Draw a glint where a falling wizard is lost from sight."""
    brush.twinkle(fall.at + 0.45j, 0.3 * math.sin(math.pi * share), WHITE)


def struck_area(brush: TilePainter, blow: Effect, share: float) -> None:
    """Draw the caster's team's edge round the tiles that a spell strikes."""
    brush.area(
        ((round(tile.real), round(tile.imag)) for tile in blow.tiles),
        blow.team,
        brush.boldness * (1 - share**2),
    )
