"""One passing sight, such as a blast or a rising number."""

from collections.abc import Callable
from dataclasses import dataclass

from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.theme import Colour

Painter = Callable[[TilePainter, "Effect", float], None]
"""Draws an effect at a share of its life, from 0 to 1."""


@dataclass(slots=True, eq=False)
class Effect:
    painter: Painter
    start: float
    ticks: int
    at: complex
    colour: Colour
    heading: complex = 1
    tiles: tuple[complex, ...] = ()
    seed: int = 0
    amount: int = 0

    @property
    def reach(self) -> float:
        """How far ahead its furthest tile lies. Against a wall it still shows a little."""
        return max([0.4, *(((tile - self.at) / self.heading).real for tile in self.tiles)])
