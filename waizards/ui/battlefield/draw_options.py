"""Lists the options with which a battlefield is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pygame.typing import ColorLike

from waizards.levels.level import Spot
from waizards.sim.intents import NextMoves


@dataclass(slots=True)
class DrawOptions:
    health_bars: bool = True
    mana_bars: bool = True
    state_names: bool = True
    shake: bool = True
    flashes: bool = True
    hit_boxes: bool = False
    top_room: int = 0  # Pixels of sky to leave above the level, for the score.
    paused: bool = False
    next_moves: NextMoves | None = None  # To show while paused.
    selected: int | None = None  # A wizard's number.
    target: int | None = None  # The selected wizard's.
    marked: Mapping[Spot, ColorLike] = field(default_factory=dict)  # Tiles to highlight, each in a colour.
