"""Draws what spells leave on the ground: pools and conjured walls."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import pygame

from waizards.levels.level import Spot
from waizards.sim.frames import GroundEffectView, WizardIdentity
from waizards.ui.art import team_colour
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.small_sprites import prop
from waizards.ui.art.spell_styles import style_of
from waizards.ui.battlefield.tile_painter import FEET, TilePainter, chance, ease_out, pale

SPREADING_TICKS = 20
WARNING_TICKS = 36
POOL_OPACITY, EDGE_OPACITY = 0.5, 0.6


def draw_pools(
    brush: TilePainter, pools: Iterable[GroundEffectView], players: Sequence[WizardIdentity]
) -> None:
    """Draw pools, and round each team's its edge, since they harm only enemies."""
    by_team: defaultdict[int, list[Spot]] = defaultdict(list)
    for (x, y), pool in {(pool.x, pool.y): pool for pool in pools}.items():
        age = min(brush.moment - pool.since + 4, pool.until - brush.moment, SPREADING_TICKS)
        size = brush.pixels(round(0.9 * ease_out(max(age, 1) / SPREADING_TICKS), 1))
        brush.stamp(_pool(pool.spell, size, int(chance(x, y) * 4) * 90), complex(x, y))
        by_team[players[pool.caster].team].append((x, y))
    for team, spots in by_team.items():
        brush.area(spots, team, EDGE_OPACITY)


@cached_picture
def _pool(spell: str, size: int, degrees: int) -> pygame.Surface:
    picture = prop("pool", style_of(spell).colour, size, degrees).copy()
    picture.fill((255, 255, 255, round(255 * POOL_OPACITY)), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def draw_wall(brush: TilePainter, wall: GroundEffectView, team: int) -> None:
    at, colour = complex(wall.x, wall.y), style_of(wall.spell).colour
    risen = ease_out(max(brush.moment - wall.since + 3, 1) / 12)
    strain = min(max(1 - (wall.until - brush.moment) / WARNING_TICKS, 0), 1)
    brush.area([(wall.x, wall.y)], team, EDGE_OPACITY)
    brush.shadow(at + FEET * 0.8, 0.8)
    shiver = 0.035 * strain * math.sin(brush.moment * 1.7)
    brush.prop(
        "crystal", at + 0.35j - 0.37j * risen + shiver, colour, size=0.7 * risen, edge=team_colour(team)
    )
    brush.glow(at, 0.8, colour, 0.6 * strain)
    brush.twinkle(at - 0.3j, 0.25 * strain, pale(colour))
