"""Draws a wizard's statuses, such as poison or a shield."""

import cmath
import math

from waizards.sim.frames import Status
from waizards.ui import theme
from waizards.ui.battlefield.tile_painter import TilePainter, chance, pale
from waizards.ui.theme import Colour

POISON: Colour = (132, 224, 56)
UNDEATH: Colour = (110, 255, 214)
MIDDLE = -0.1j


def draw_halo(brush: TilePainter, at: complex, status: int) -> None:
    """Draw a status's glow. It goes behind the wizard, so that the team's colour stays true."""
    for bit, colour in _HALOS.items():
        if status & bit:
            brush.glow(at + MIDDLE / 2, 0.8, colour, 0.35)


def draw_status(brush: TilePainter, at: complex, status: int, seed: int) -> None:
    for bit, painter in _PAINTERS:
        if status & bit:
            painter(brush, at, seed)


def draw_landing_ring(brush: TilePainter, at: complex, colour: Colour, leap: float) -> None:
    """Mark where a leaping wizard will land."""
    brush.disc(at, 1.5 - leap, colour, rim=0.06)
    for quarter in range(4):
        way = cmath.rect(1.5 - leap, math.tau * quarter / 4 + leap * 2)
        brush.streak(at + way * 0.65, at + way * 1.3, 0.14, pale(colour))


def _rising(brush: TilePainter, at: complex, seed: int, count: int) -> list[tuple[complex, float]]:
    """Return the position and age, from 0 to 1, of particles that float up past a wizard."""
    lives = (divmod(brush.moment / 44 + particle / count + seed * 0.3, 1) for particle in brush.some(count))
    return [
        (at + complex(chance(int(life), particle) * 0.8 - 0.4, 0.15 - 0.7 * age), age)
        for particle, (life, age) in enumerate(lives)
    ]


def _poisoned(brush: TilePainter, at: complex, seed: int) -> None:
    for place, age in _rising(brush, at, seed, 4):
        brush.disc(place, 0.04 + 0.04 * age, POISON, rim=0.03 if age > 0.5 else 0)


def _slowed(brush: TilePainter, at: complex, seed: int) -> None:
    brush.prop("snail", at + 0.1j - 0.3 + 0.03 * math.sin(brush.moment / 9 + seed), theme.TEXT, size=0.7)


def _shielded(brush: TilePainter, at: complex, seed: int) -> None:
    brush.shine("bubble", at + MIDDLE, 1.14 + 1.14j, theme.GOLD, 0.8 + 0.15 * math.sin(brush.moment / 8))
    for rune in brush.some(3):
        way = cmath.rect(0.54, brush.moment / 24 + math.tau * rune / 3 + seed)
        brush.twinkle(at + MIDDLE + way, 0.1, pale(theme.GOLD))


def _free_basics(brush: TilePainter, at: complex, seed: int) -> None:
    for wisp in brush.some(3):
        way = cmath.rect(1, brush.moment / 14 + math.tau * wisp / 3 + seed)
        place = at + MIDDLE + complex(way.real * 0.45, way.imag * 0.3 + way.real * 0.2)
        brush.prop("wisp", place, theme.MANA, size=0.7)


def _bleeding(brush: TilePainter, at: complex, seed: int) -> None:
    for place, age in _rising(brush, at, seed + 5, 3):
        brush.dot(place, 0.07 * (1 - age / 2), theme.DANGER)


def _lich(brush: TilePainter, at: complex, seed: int) -> None:
    for place, age in _rising(brush, at, seed, 4):
        brush.streak(place + 0.1j, place - 0.15j, 0.09 * (1 - age), UNDEATH)
    brush.prop("skull", at + 0.34j, UNDEATH, size=0.9)


_HALOS = {Status.LICH.value: UNDEATH, Status.FREE_BASICS.value: theme.MANA}
_PAINTERS = (
    (Status.POISONED.value, _poisoned),
    (Status.SLOWED.value, _slowed),
    (Status.BLEEDING.value, _bleeding),
    (Status.LICH.value, _lich),
    (Status.FREE_BASICS.value, _free_basics),
    (Status.SHIELDED.value, _shielded),
)
