"""Draws missiles in flight, and their trails."""

import math
from collections.abc import Callable, Iterator

from waizards.script.syntax.tree import Direction
from waizards.sim.frames import MissileView
from waizards.ui.art import team_badge, team_colour
from waizards.ui.art.pixel_grids import WHITE
from waizards.ui.art.spell_styles import style_of
from waizards.ui.battlefield.effect import Effect
from waizards.ui.battlefield.impacts import DUST, SMOKE, fizzle
from waizards.ui.battlefield.tile_painter import CHEST, FEET, HEADINGS, TilePainter, chance, pale, scatter
from waizards.ui.theme import Colour, mix

DEGREES = {Direction.UP: -90, Direction.RIGHT: 0, Direction.DOWN: 90, Direction.LEFT: 180}
MOST_TURNS = 6  # More than any trail is long enough to show.


class AnimatedMissile:
    """An animated missile remembers its path from frame to frame, to draw a trail along it."""

    def __init__(self, view: MissileView, team: int) -> None:
        self.view, self.team, self.edge = view, team, team_colour(team)
        self.at = self.before = complex(view.x, view.y)  # As last drawn, and in the frame before.
        self.corners = [self.at]  # Where it was first seen, and has turned since.

    def follow(self, view: MissileView) -> None:
        self.before = complex(self.view.x, self.view.y)
        if view.direction != self.view.direction:
            across = HEADINGS[view.direction].real
            corner = complex(self.before.real, view.y) if across else complex(view.x, self.before.imag)
            self.corners = [*self.corners[-MOST_TURNS:], corner]
        self.view = view

    def fizzle(self, tick: int) -> Effect:
        at, colour = complex(self.view.x, self.view.y), style_of(self.view.spell).colour
        return Effect(fizzle, tick - 1, 20, at, colour, seed=self.view.serial)

    @property
    def degrees(self) -> int:
        return DEGREES[self.view.direction]

    def behind(self, distance: float) -> complex:
        """Return where it was that many tiles ago, or else where it started."""
        at = self.at
        for corner in reversed(self.corners):
            leg = abs(corner - at)
            if distance < leg:
                return at + (corner - at) * distance / leg
            at, distance = corner, distance - leg
        return at

    def trail(self, brush: TilePainter, count: int, tiles: float) -> Iterator[tuple[complex, float, complex]]:
        """Yield each particle of the trail: its position, its age from 0 to 1, and its drift."""
        particles = brush.some(count)
        for particle in particles:
            lives, age = divmod(brush.moment / 18 + particle / len(particles), 1)
            yield self.behind(age * tiles) + CHEST, age, scatter(self.view.serial + int(lives), particle)

    def draw(self, brush: TilePainter, between: float) -> None:
        self.at = self.before + (complex(self.view.x, self.view.y) - self.before) * between
        style = style_of(self.view.spell)
        PAINTERS.get(style.effect, _star)(brush, self, style.colour)
        if abs(self.at - self.corners[0]) > 1:  # Clear of its caster.
            brush.stamp(team_badge(self.team, max(5, brush.pixels(0.2))), self.behind(0.55) + CHEST)


def _flame(brush: TilePainter, missile: AnimatedMissile, colour: Colour) -> None:
    for at, age, drift in missile.trail(brush, 8, 1.5):
        brush.dot(at + drift * 0.3 * age - 0.15j * age, 0.15 - 0.11 * age, colour if age < 0.65 else SMOKE)
    brush.glow(missile.at + CHEST, 0.8, colour, 0.4)
    name = "flame" if (brush.moment / 4 + missile.view.serial) % 2 < 1 else "flame_flickering"
    tail = HEADINGS[missile.view.direction] * 0.18
    brush.prop(name, missile.at + CHEST - tail, colour, missile.degrees, 0.8, edge=missile.edge)


def _rock(brush: TilePainter, missile: AnimatedMissile, colour: Colour) -> None:
    for at, age, drift in missile.trail(brush, 5, 1.1):
        brush.disc(at + FEET + drift * 0.2 * age, 0.13 * (1 - age), DUST)
    brush.glow(missile.at, 0.9, colour, 0.25)
    brush.shadow(missile.at + FEET, 0.6)
    spin = int(brush.moment / 6) * (-90 if missile.degrees > 90 else 90) % 360
    brush.prop(
        "rock",
        missile.at + CHEST - 0.12j * abs(math.sin(brush.moment / 6)),
        colour,
        spin,
        0.8,
        edge=missile.edge,
    )


def _dart(brush: TilePainter, missile: AnimatedMissile, colour: Colour) -> None:
    at = missile.at + CHEST
    brush.streak(missile.behind(3) + CHEST, at, 0.14, colour)
    brush.streak(missile.behind(1.8) + CHEST, at, 0.06, WHITE)
    brush.glow(at, 0.8, colour, 0.5)
    brush.prop("dart", at, colour, missile.degrees, 0.8, edge=missile.edge)


def _star(brush: TilePainter, missile: AnimatedMissile, colour: Colour) -> None:
    for at, age, drift in missile.trail(brush, 6, 2.6):
        brush.twinkle(at + drift * 0.5 * age, 0.18 * (1 - age), pale(colour))
    for step in brush.some(8):
        ribbon = missile.behind(step * 0.28) + CHEST, missile.behind((step + 1) * 0.28) + CHEST
        brush.line(ribbon, 0.16 * (1 - step / 8), colour)
    brush.glow(missile.at + CHEST, 0.9, colour, 0.5)
    brush.prop("star", missile.at + CHEST, colour, int(brush.moment / 2) * 15 % 90, 1, edge=missile.edge)


def _wave(brush: TilePainter, missile: AnimatedMissile, colour: Colour) -> None:
    silt = mix(colour, SMOKE, 0.6)
    for step in range(9, 0, -round(1 / brush.detail)):
        at = missile.behind(step * 0.2) + 0.06j * math.sin(step * 2 + brush.moment / 5)
        if abs(at - missile.corners[0]) > 0.6:  # Clear of its caster.
            brush.disc(at, 0.36 - step * 0.028, silt)
            brush.dot(at + scatter(missile.view.serial, step) * 0.25, 0.1, colour)
    brush.glow(missile.at, 0.9, colour, 0.25)
    size = 0.8 + 0.1 * (chance(int(brush.moment / 5)) < 0.5)
    brush.prop("wave", missile.at, colour, missile.degrees, size, edge=missile.edge)
    for at, age, drift in missile.trail(brush, 7, 0.9):
        brush.dot(at + drift * 0.5 - 1.4j * age * (1 - age), 0.13 * (1 - age / 2), pale(colour))


PAINTERS: dict[str, Callable[[TilePainter, AnimatedMissile, Colour], None]] = {
    "flame": _flame,
    "rock": _rock,
    "dart": _dart,
    "star": _star,
    "wave": _wave,
}
