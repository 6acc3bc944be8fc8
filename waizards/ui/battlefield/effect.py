"""Defines a short animation, such as an explosion."""

from collections.abc import Callable
from dataclasses import dataclass

from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.theme import Colour

Painter = Callable[[TilePainter, "Effect", float], None]  # The float is its progress, from 0 to 1.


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
    team: int = 0

    @property
    def reach(self) -> float:
        """Return how many tiles ahead the effect ends. Against a wall it still shows a little."""
        return max([0.4, *(((tile - self.at) / self.heading).real for tile in self.tiles)])
