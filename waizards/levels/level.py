"""Defines a level: a rectangle of tiles, some of which are spawns."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

MOST_COLUMNS = 80
MOST_ROWS = 60
MOST_SPAWNS = 256

Spot = tuple[int, int]  # A column and a row, from 0.


class Tile(IntEnum):
    VOID = 0
    FLOOR = 1
    WALL = 2
    SPAWN = 3
    FIRST_TEAM_SPAWN = 4
    SECOND_TEAM_SPAWN = 5

    @property
    def is_spawn(self) -> bool:
        return self in (Tile.SPAWN, Tile.FIRST_TEAM_SPAWN, Tile.SECOND_TEAM_SPAWN)

    @property
    def for_other_team(self) -> "Tile":
        """Return the other team's spawn for a team's spawn, and any other tile unchanged."""
        first, second = Tile.FIRST_TEAM_SPAWN, Tile.SECOND_TEAM_SPAWN
        return {first: second, second: first}.get(self, self)

    @property
    def is_floor(self) -> bool:
        return self is Tile.FLOOR or self.is_spawn


@dataclass(frozen=True)
class Level:
    rows: tuple[tuple[Tile, ...], ...]
    name: str = field(default="", compare=False)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Every batch looks its level up by this.
        return hash(self.rows)

    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self.width and 0 <= spot[1] < self.height

    def tile(self, x: int, y: int) -> Tile:
        """Return the tile there, or void beyond the edge."""
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else Tile.VOID

    @cached_property
    def floor(self) -> tuple[Spot, ...]:
        """Return the floor tiles in reading order."""
        return tuple((x, y) for y, row in enumerate(self.rows) for x, tile in enumerate(row) if tile.is_floor)

    @cached_property
    def spawns(self) -> tuple[Spot, ...]:
        return tuple(spot for spot in self.floor if self.tile(*spot).is_spawn)

    @cached_property
    def team_spawns(self) -> tuple[tuple[Spot, ...], ...]:
        """Return the first team's spawns and the second's."""
        kinds = Tile.FIRST_TEAM_SPAWN, Tile.SECOND_TEAM_SPAWN
        return tuple(tuple(spot for spot in self.spawns if self.tile(*spot) is kind) for kind in kinds)
