"""Defines a spell: a shape, and the effects that it has on the wizards it covers."""

from enum import Enum
from typing import Annotated

from msgspec import Meta, Struct

# These limits size the engine's arrays, so that there is room for every cast.
MOST_SPELLS = 128
LONGEST_LIFE = 20
LONGEST_POOL = 3
WIDEST_BLAST = 8
FASTEST_MISSILE = 16

TILES_A_SECOND = 60 / 64  # At a speed of 1: a pixel a tick.

Points = Annotated[float, Meta(ge=0, le=10_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Tiles = Annotated[int, Meta(ge=0, le=99)]
Seconds = Annotated[float, Meta(ge=0, le=LONGEST_LIFE)]
Cooldown = Annotated[float, Meta(ge=0, le=600)]


class Shape(Enum):
    MISSILE = "missile"  # Flies until a wall or an enemy stops it.
    SEEKER = "seeker"  # A missile that turns to stay over floor.
    WAVE = "wave"  # A missile that rolls on through enemies, hitting again on each tile.
    LINE = "line"
    CONE = "cone"
    LEAP = "leap"  # The caster is out of reach for a while, then strikes all round.
    POOL = "pool"
    WALL = "wall"
    SHIELD = "shield"
    FREE_BASICS = "free_basics"
    ALLY_LINE = "ally_line"  # Helps the first ally in a line.
    ALLY_ROUND = "ally_round"  # Helps the caster and every ally near.


FLYING = (Shape.MISSILE, Shape.SEEKER, Shape.WAVE)
SUPPORT = (Shape.ALLY_LINE, Shape.ALLY_ROUND)


class Spell(Struct, frozen=True, forbid_unknown_fields=True):
    """A spell is one entry of resources/spellbook.toml, which explains each figure."""

    about: str
    shape: Shape
    mana: Points
    cooldown: Cooldown
    also_spelled: tuple[str, ...] = ()
    range: Tiles = 0
    width: Annotated[int, Meta(ge=0, le=5)] = 0
    speed: Annotated[float, Meta(ge=0, le=FASTEST_MISSILE)] = 0
    through_walls: Tiles = 0
    lasts: Seconds = 0
    damage: Points = 0
    flank_damage: Points = 0
    push: Tiles = 0
    slam_damage: Points = 0
    poison: Points = 0
    slow: Annotated[int, Meta(ge=0, le=90)] = 0
    lingers: Seconds = 0
    heal: Points = 0
    shield: Seconds = 0

    def __post_init__(self) -> None:
        if self.shape in FLYING and not 0 < self.range <= self.speed * TILES_A_SECOND * LONGEST_LIFE:
            raise ValueError(f"`range` must be at least 1, and `speed` cover it within {LONGEST_LIFE} s")
        if self.shape is Shape.POOL and self.range > LONGEST_POOL:
            raise ValueError(f"`range` of a pool is at most {LONGEST_POOL}")
        if self.shape in (Shape.CONE, Shape.LEAP, Shape.WALL, Shape.ALLY_ROUND) and self.range > WIDEST_BLAST:
            raise ValueError(f"`range` of the shape {self.shape.value} is at most {WIDEST_BLAST}")
