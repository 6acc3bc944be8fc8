"""Spells in flight, and their trails."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from waizards.sim.frames import MissileView
from waizards.ui.art.pixel_grids import WHITE
from waizards.ui.art.spell_styles import style_of
from waizards.ui.battlefield.effect import Effect
from waizards.ui.battlefield.impacts import DUST, SMOKE, fizzle
from waizards.ui.battlefield.tile_painter import CHEST, FEET, HEADINGS, TilePainter, chance, pale, scatter
from waizards.ui.theme import Colour, mix

MOST_TURNS = 6  # More than any trail is long enough to show.


@dataclass(slots=True)
class AnimatedMissile:
    """One missile, followed from frame to frame."""

    view: MissileView
    before: complex  # Its place in the frame before.
    corners: list[complex]  # Where it was first seen, and has turned since.
    at: complex = 0j  # As last drawn.

    @classmethod
    def of(cls, view: MissileView) -> "AnimatedMissile":
        at = complex(view.x, view.y)
        return cls(view, at, [at])

    def follow(self, view: MissileView) -> "AnimatedMissile":
        self.before = complex(self.view.x, self.view.y)
        if view.direction != self.view.direction:
            across = HEADINGS[view.direction].real
            corner = complex(self.before.real, view.y) if across else complex(view.x, self.before.imag)
            self.corners = [*self.corners[-MOST_TURNS:], corner]
        self.view = view
        return self

    def fizzle(self, tick: int) -> Effect:
        at, colour = complex(self.view.x, self.view.y), style_of(self.view.spell).colour
        return Effect(fizzle, tick - 1, 20, at, colour, seed=self.view.serial)

    @property
    def degrees(self) -> int:
        return (self.view.direction - 1) * 90

    def behind(self, distance: float) -> complex:
        """Where it was that many tiles ago, or else where it started."""
        at = self.at
        for corner in reversed(self.corners):
            leg = abs(corner - at)
            if distance < leg:
                return at + (corner - at) * distance / leg
            at, distance = corner, distance - leg
        return at

    def wake(self, brush: TilePainter, count: int, length: float) -> Iterator[tuple[complex, float, complex]]:
        """Specks shed on the way: each one's place, its share of a life, and the way that it drifts."""
        specks = brush.some(count)
        for speck in specks:
            lives, age = divmod(brush.moment / 18 + speck / len(specks), 1)
            yield self.behind(age * length) + CHEST, age, scatter(self.view.serial + int(lives), speck)

    def draw(self, brush: TilePainter, between: float) -> None:
        self.at = self.before + (complex(self.view.x, self.view.y) - self.before) * between
        style = style_of(self.view.spell)
        PAINTERS.get(style.effect, _star)(brush, self, style.colour)


def _flame(brush: TilePainter, flight: AnimatedMissile, colour: Colour) -> None:
    for at, age, drift in flight.wake(brush, 8, 1.5):
        brush.dot(at + drift * 0.3 * age - 0.15j * age, 0.2 - 0.14 * age, colour if age < 0.65 else SMOKE)
    brush.glow(flight.at + CHEST, 1.1, colour, 0.5)
    name = "flame" if (brush.moment / 4 + flight.view.serial) % 2 < 1 else "flame_flickering"
    brush.prop(name, flight.at + CHEST - HEADINGS[flight.view.direction] * 0.18, colour, flight.degrees, 1.2)


def _rock(brush: TilePainter, flight: AnimatedMissile, colour: Colour) -> None:
    for at, age, drift in flight.wake(brush, 5, 1.1):
        brush.disc(at + FEET + drift * 0.2 * age, 0.13 * (1 - age), DUST)
    brush.glow(flight.at, 0.9, colour, 0.25)
    brush.shadow(flight.at + FEET, 0.6)
    spin = int(brush.moment / 6) * (-90 if flight.degrees > 90 else 90) % 360
    brush.prop("rock", flight.at + CHEST - 0.12j * abs(math.sin(brush.moment / 6)), colour, spin, 1.2)


def _dart(brush: TilePainter, flight: AnimatedMissile, colour: Colour) -> None:
    at = flight.at + CHEST
    brush.streak(flight.behind(3) + CHEST, at, 0.14, colour)
    brush.streak(flight.behind(1.8) + CHEST, at, 0.06, WHITE)
    brush.glow(at, 0.8, colour, 0.5)
    brush.prop("dart", at, colour, flight.degrees, 1.1)


def _star(brush: TilePainter, flight: AnimatedMissile, colour: Colour) -> None:
    for at, age, drift in flight.wake(brush, 6, 2.6):
        brush.glow(at, 0.6, colour, 0.4 * (1 - age))
        brush.twinkle(at + drift * 0.5 * age, 0.18 * (1 - age), pale(colour))
    for step in range(8):
        ribbon = flight.behind(step * 0.28) + CHEST, flight.behind((step + 1) * 0.28) + CHEST
        brush.line(ribbon, 0.22 * (1 - step / 8), colour)
    brush.glow(flight.at + CHEST, 1.3, colour, 0.7)
    brush.prop("star", flight.at + CHEST, colour, int(brush.moment / 2) * 15 % 90, 1.5)


def _wave(brush: TilePainter, flight: AnimatedMissile, colour: Colour) -> None:
    silt = mix(colour, SMOKE, 0.6)
    for step in range(9, 0, -1 if brush.detail > 0.5 else -2):
        at = flight.behind(step * 0.2) + 0.06j * math.sin(step * 2 + brush.moment / 5)
        if abs(at - flight.corners[0]) > 0.6:  # Clear of its caster.
            brush.disc(at, 0.5 - step * 0.035, silt)
            brush.dot(at + scatter(flight.view.serial, step) * 0.25, 0.1, colour)
    brush.glow(flight.at, 0.9, colour, 0.25)
    brush.prop("wave", flight.at, colour, flight.degrees, 1.1 + 0.1 * (chance(int(brush.moment / 5)) < 0.5))
    for at, age, drift in flight.wake(brush, 7, 0.9):
        brush.dot(at + drift * 0.5 - 1.4j * age * (1 - age), 0.13 * (1 - age / 2), pale(colour))


PAINTERS: dict[str, Callable[[TilePainter, AnimatedMissile, Colour], None]] = {
    "flame": _flame,
    "rock": _rock,
    "dart": _dart,
    "star": _star,
    "wave": _wave,
}
