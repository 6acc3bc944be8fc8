"""Draws a wizard's aura, and the two stances: meditating and parrying."""

import cmath
import math

from waizards.sim.frames import Status, WizardView
from waizards.ui import theme
from waizards.ui.art.pixel_grids import INK, WHITE
from waizards.ui.battlefield.tile_painter import CHEST, FEET, HEADINGS, TilePainter

MEDITATING, PARRYING = Status.MEDITATING.value, Status.PARRYING.value
MIDDLE_GEM, GEM_TURN = -0.82j, cmath.rect(1, 0.42)  # The gems stand in an arc over the hat.
HOVER = -0.1j
# A crescent that faces right: out along one curve, and back along a flatter one.
_ANGLES = [step / 5 for step in range(-5, 6)]
_CRESCENT = [
    *(cmath.rect(0.58, angle) for angle in _ANGLES),
    *(cmath.rect(0.58, angle) - 0.16 * (1 - angle**2) for angle in reversed(_ANGLES)),
]


def draw_meditation(brush: TilePainter, at: complex) -> complex:
    """Draw rings that close on a meditating wizard's feet, and return where it hovers above them."""
    for ring in range(2):
        age = (brush.moment / 30 + ring / 2) % 1
        radius = 1 - 0.5 * age
        corners = (cmath.rect(radius, math.tau * step / 20) for step in range(21))
        brush.line((at + FEET + complex(z.real, z.imag / 2) for z in corners), 0.1 * age, theme.AURA)
    brush.glow(at + CHEST, 1, theme.AURA, 0.5)
    return at + HOVER * (1 + 0.3 * math.sin(brush.moment / 9))


def draw_aura_and_parry(brush: TilePainter, at: complex, view: WizardView) -> None:
    """Draw a gem over the wizard for each level of its aura, and a crescent on the side that it parries."""
    for level in range(view.aura):
        place = MIDDLE_GEM * GEM_TURN ** (level - (view.aura - 1) / 2)
        brush.prop("gem", at + place, theme.AURA, size=1.1, edge=INK)
    if view.status & PARRYING:
        corners = [at + CHEST + corner * HEADINGS[view.facing] for corner in _CRESCENT]
        brush.line(corners, 0.07, INK)
        brush.polygon(corners, WHITE)
