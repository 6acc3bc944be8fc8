"""Draws spells that strike at once. Each function draws one cast, as `share` runs from 0 to 1."""

import cmath
import math

from waizards.ui.art.pixel_grids import INK, WHITE
from waizards.ui.battlefield.effect import Effect
from waizards.ui.battlefield.tile_painter import CHEST, FEET, TilePainter, chance, ease_out, pale, scatter

RUBBLE = (150, 138, 140)


def lightning(brush: TilePainter, cast: Effect, share: float) -> None:
    start, length = cast.at + CHEST + cast.heading * 0.35, cast.reach
    seed = cast.seed + (int(share * 5) if brush.flashes else 0)  # It jumps to a new path a few times.
    joints = int(length * 3) + 1
    path = [start] + [
        start + cast.heading * complex(length * joint / joints, (-1) ** joint * 0.32 * chance(seed, joint))
        for joint in range(1, joints + 1)
    ]
    life = 1 - share * share
    for tile in cast.tiles:
        brush.flash(tile + CHEST, 1.1, cast.colour, 0.45 * life)
    for joint in range(2, joints, 3):
        fork = cast.heading * complex(0.3, (-1) ** joint * 0.28)
        kink = path[joint] + fork
        brush.line(
            (path[joint], kink, kink + scatter(seed, joint) * 0.3 + fork / 2), 0.05 * life, cast.colour
        )
    brush.line(path, 0.17 * life, cast.colour)
    brush.line(path, 0.07 * life, WHITE)
    brush.sparks(path[-1], cast.colour, share, cast.seed, 8, 0.7)


def beam(brush: TilePainter, cast: Effect, share: float) -> None:
    swell = min(share * 9 + 0.3, 1) * (1 - share**3)
    muzzle, end = cast.at + CHEST + cast.heading * 0.4, cast.at + CHEST + cast.heading * (cast.reach + 0.5)
    pattern, size = ("across", 1 + 1.2j) if cast.heading.real else ("upright", 1.2 + 1j)
    for tile in cast.tiles:
        brush.shine(pattern, tile + CHEST, size, cast.colour, swell * (0.7 if brush.flashes else 0.3))
    throb = swell * brush.boldness * (1 + 0.1 * math.sin(share * 40))
    for width, colour in ((0.36, cast.colour), (0.16, pale(cast.colour)), (0.07, WHITE)):
        brush.line((muzzle, end), width * throb, colour)
    for particle in brush.some(min(len(cast.tiles), 24)):
        side = (-1) ** particle * (0.3 + share * 0.6 * chance(cast.seed + 1, particle))
        at = muzzle + cast.heading * complex(cast.reach * chance(cast.seed, particle) + share * 2, side)
        brush.streak(at, at + cast.heading * 0.6, 0.08 * swell, pale(cast.colour))
    brush.flash(muzzle, 1.3, cast.colour, swell)
    brush.disc(muzzle, 0.36 * throb, pale(cast.colour))
    brush.twinkle(muzzle, 0.75 * throb, WHITE)


def gust(brush: TilePainter, cast: Effect, share: float) -> None:
    ends = [tile for tile in cast.tiles if tile != cast.at and tile + cast.heading not in cast.tiles]
    life = (1 - share**3) * brush.boldness
    for lane, end in enumerate(ends):
        way = end - cast.at
        curl = (1j if (way / cast.heading).imag > 0 else -1j) * way / abs(way) * 0.27
        turn = 1 if (curl / way).imag > 0 else -1
        path = [cast.at + CHEST + way * step / 8 for step in range(1, 9)]
        path += [
            path[-1] + curl - curl * cmath.rect(1 - step / 18, turn * step * 0.7) for step in range(1, 10)
        ]
        head = int(ease_out(share * 1.2 + 0.1) * len(path))
        trail = path[min(int(share**1.5 * len(path)), head - 2) : head]
        brush.line(trail, 0.09 * life, cast.colour)
        brush.line(trail, 0.03 * life, WHITE)
        brush.glow(trail[-1], 0.7, cast.colour, 0.3 * (1 - share))
        brush.dot(trail[0] + scatter(cast.seed, lane) * 0.5, 0.1 * (1 - share), pale(cast.colour))


def spray(brush: TilePainter, cast: Effect, share: float) -> None:
    mouth, flown = cast.at + CHEST + cast.heading * 0.3, ease_out(share * 1.5 + 0.08)
    for number, tile in enumerate(cast.tiles):
        brush.glow(mouth + (tile - mouth) * flown, 0.8, cast.colour, 0.3 * (1 - share))
        for drop in brush.some(3):
            way = tile + scatter(cast.seed + number, drop) * 0.45 - mouth
            at, radius = mouth + way * flown, (0.13 - 0.03 * drop) * (1 - share**3)
            brush.streak(at - way * 0.35 * (1 - flown), at, radius * 1.2, cast.colour)
            brush.disc(at, radius, cast.colour)
            brush.dot(at - radius * (0.3 + 0.3j), radius * 0.7, pale(cast.colour))


def sweep(brush: TilePainter, cast: Effect, share: float) -> None:
    first, last = -1.15 + 2.1 * share**2, -1.15 + 2.3 * ease_out(share * 2 + 0.2)
    rays = [cast.heading * cmath.rect(1, first + (last - first) * step / 10) for step in range(11)]
    centre, radius = cast.at + CHEST, cast.reach + 0.5
    brush.glow(centre + rays[7] * cast.reach, 1.1, cast.colour, 0.4 * (1 - share))
    for width, colour in ((0.4, cast.colour), (0.14, WHITE)):
        depths = [width * (1 - share**2) * math.sin(math.pi * (step / 10) ** 1.7) for step in range(11)]
        inner = [centre + ray * (radius - depth) for ray, depth in zip(rays, depths, strict=True)]
        brush.polygon([centre + ray * radius for ray in rays] + inner[::-1], colour)


def bash(brush: TilePainter, cast: Effect, share: float) -> None:
    at = cast.at + CHEST + cast.heading * (0.35 + 0.45 * ease_out(share * 3))
    brush.flash(at, 1, cast.colour, 0.7 * (1 - share))
    for ripple in (0.5, 0.9):
        radius = 0.3 + ripple * ease_out(share * 1.4)
        arc = [at + cast.heading * cmath.rect(radius, step * 0.25) for step in range(-4, 5)]
        brush.line(arc, 0.12 * (1 - share), pale(cast.colour))
    brush.prop("buckler", at, cast.colour, size=0.9, opacity=2.5 * (1 - share))


def stab(brush: TilePainter, cast: Effect, share: float) -> None:
    at = cast.at + CHEST + cast.heading * max(cast.reach, 1)
    brush.flash(at, 0.9, cast.colour, 0.7 * (1 - share))
    brush.streak(cast.at + CHEST, at + cast.heading * 0.4, 0.14 * (1 - share * 2), WHITE)
    for delay, slant in ((-0.08, 0.55 + 0.55j), (0.1, -0.55 + 0.55j)):
        cut = ease_out(max(share - delay, 0) * 4)
        for width, colour in ((0.3, cast.colour), (0.12, WHITE)):
            brush.streak(at - slant, at + slant * (2 * cut - 1), width * (1 - share * share), colour)


def charm(brush: TilePainter, cast: Effect, share: float) -> None:
    """Draw a spell that a wizard casts on itself."""
    brush.flash(cast.at + CHEST, 1.4, cast.colour, 0.6 * (1 - share) ** 2)
    brush.shock(cast.at + CHEST, 1.4, cast.colour, share)
    for ray in range(8) if brush.detail == 1 else ():
        way = cmath.rect(0.5 + ease_out(share), math.tau * ray / 8 + share)
        brush.twinkle(cast.at + CHEST + way, 0.2 * (1 - share), pale(cast.colour))


def muzzle(brush: TilePainter, cast: Effect, share: float) -> None:
    """Draw the flash on a staff as a missile leaves it."""
    at = cast.at + CHEST + cast.heading * 0.45
    brush.flash(at, 0.7, cast.colour, 0.7 * (1 - share))
    brush.twinkle(at, 0.35 * (1 - share), pale(cast.colour))


def quake(brush: TilePainter, landing: Effect, share: float) -> None:
    radius = max([1, *(abs(tile - landing.at) for tile in landing.tiles)])
    brush.flash(landing.at, 2, landing.colour, 1 - share * 2)
    brush.shock(landing.at, min(radius, 4) + 0.3, landing.colour, share * 1.5)
    for number, tile in enumerate(landing.tiles[: len(brush.some(24))]):
        thrown = min(max(share * 1.6 - abs(tile - landing.at) / radius * 0.4, 0), 1)
        if 0 < thrown < 1:
            at = tile + scatter(landing.seed, number) * 0.4 - 2.6j * thrown * (1 - thrown)
            brush.prop("rock", at, RUBBLE, number % 4 * 90, 0.3 + number % 3 * 0.1)


def cracks(brush: TilePainter, landing: Effect, share: float) -> None:
    """Draw the cracks that a quake leaves on the floor."""
    for crack in brush.some(7):
        way = cmath.rect(0.5 * ease_out(share * 8), math.tau * (crack * 3 + chance(landing.seed, crack)) / 7)
        path = [landing.at + FEET]
        for step in range(1, 4):
            at = landing.at + FEET + way * complex(step, chance(landing.seed + crack, step) - 0.5)
            if not brush.on_floor(at):
                break
            path.append(at)
        if len(path) > 1:
            brush.line(path, 0.13 * (1 - share), INK)
            brush.line(path, 0.07 * (1 - share), landing.colour)


def shatter(brush: TilePainter, burst: Effect, share: float) -> None:
    """Draw a conjured wall bursting into spikes along the floor."""
    brush.flash(burst.at, 1.4, burst.colour, 1 - share * 1.5)
    for tile in sorted(filter(brush.on_floor, (burst.at, *burst.tiles)), key=lambda tile: tile.imag):
        grown = ease_out(max(share * 6 + 0.5 - abs(tile - burst.at) * 0.4, 0))
        shards = (0.15j, 0.9, 0), (-0.2 + 0.12j, 0.6, -25), (0.2 + 0.14j, 0.6, 25)
        for foot, size, lean in shards[: len(brush.some(3))]:
            if grown > 0.2:
                at = tile + foot - 0.24j * size * grown
                brush.prop("shard", at, burst.colour, lean, size * grown, 1 - share)
    brush.sparks(burst.at, burst.colour, share, burst.seed, 14, 1.8, fall=0.4)
