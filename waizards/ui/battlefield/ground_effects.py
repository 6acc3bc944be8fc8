"""Draws what spells leave on the ground: pools and conjured walls."""

import math
from collections import defaultdict

import pygame

from waizards.sim.frames import GroundEffectView
from waizards.ui.art.lights import dimmed, light
from waizards.ui.art.small_sprites import prop
from waizards.ui.art.spell_styles import style_of
from waizards.ui.battlefield.tile_painter import FEET, TilePainter, chance, ease_out, pale, scatter
from waizards.ui.theme import Colour

SPREADING_TICKS = 20
WARNING_TICKS = 36


def draw_pools(brush: TilePainter, pools: list[tuple[GroundEffectView, Colour]]) -> None:
    """Draw pools, each given with its caster's colour. All edges go first, so that neighbours merge."""
    alike: defaultdict[tuple[str, int, float], list[complex]] = defaultdict(list)
    for pool, _ in pools:
        age = min(brush.moment - pool.since + 4, pool.until - brush.moment, SPREADING_TICKS)
        alike[pool.spell, int(chance(pool.x, pool.y) * 4) * 90, age].append(complex(pool.x, pool.y))
    for layer in ("shore", "pool"):
        for (spell, turn, age), places in alike.items():
            size = brush.pixels(round(1.1 * ease_out(max(age, 1) / SPREADING_TICKS), 1))
            brush.stamp_all(prop(layer, style_of(spell).colour, size, turn), places)
    for (spell, _, _), places in alike.items():
        glow = light("glow", dimmed(style_of(spell).colour, 0.17), brush.pixels(1.6), brush.pixels(1.6))
        brush.stamp_all(glow, places, pygame.BLEND_RGB_ADD)
    for pool, team_colour in pools:
        at, seed = complex(pool.x, pool.y), pool.x * 5 + pool.y
        for bubble in brush.some(2):
            lives, age = divmod(brush.moment / 50 + bubble / 2 + seed * 0.37, 1)
            place = at + scatter(seed + int(lives), bubble) * 0.3 - 0.12j * age
            # Bubbles say whose pool it is, since it harms only enemies.
            brush.disc(place, 0.04 + 0.08 * age, team_colour, rim=0.04 if age > 0.6 else 0)


def draw_wall(brush: TilePainter, wall: GroundEffectView, team_colour: Colour) -> None:
    at, colour = complex(wall.x, wall.y), style_of(wall.spell).colour
    risen = ease_out(max(brush.moment - wall.since + 3, 1) / 12)
    strain = min(max(1 - (wall.until - brush.moment) / WARNING_TICKS, 0), 1)
    brush.shadow(at + FEET, 1.05, team_colour)
    shiver = 0.035 * strain * math.sin(brush.moment * 1.7)
    brush.prop("crystal", at + 0.42j - 0.52j * risen + shiver, colour, size=risen)
    brush.glow(at, 1, colour, 0.2 + 0.6 * strain)
    brush.twinkle(at - 0.45j, 0.12 + 0.08 * math.sin(brush.moment / 5) + 0.25 * strain, pale(colour))
