"""Defines a level: a rectangle of tiles, some of which are spawns."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from waizards.errors import counted

MOST_COLUMNS = 80
MOST_ROWS = 60
MOST_SPAWNS = 256
MOST_OBJECTIVES = 16  # Shrines, or orbs.

Spot = tuple[int, int]  # A column and a row, from 0.


class Tile(IntEnum):
    VOID = 0
    FLOOR = 1
    WALL = 2
    SPAWN = 3
    FIRST_TEAM_SPAWN = 4
    SECOND_TEAM_SPAWN = 5
    SHRINE = 6
    ORB = 7
    FIRST_TEAM_ALTAR = 8
    SECOND_TEAM_ALTAR = 9

    @property
    def is_spawn(self) -> bool:
        return self in (Tile.SPAWN, Tile.FIRST_TEAM_SPAWN, Tile.SECOND_TEAM_SPAWN)

    @property
    def for_other_team(self) -> "Tile":
        """Return the other team's spawn or altar for one of a team's, and any other tile unchanged."""
        pairs = {Tile.FIRST_TEAM_SPAWN: Tile.SECOND_TEAM_SPAWN, Tile.FIRST_TEAM_ALTAR: Tile.SECOND_TEAM_ALTAR}
        return (pairs | {second: first for first, second in pairs.items()}).get(self, self)

    @property
    def is_floor(self) -> bool:
        return self not in (Tile.VOID, Tile.WALL)


ALTARS = Tile.FIRST_TEAM_ALTAR, Tile.SECOND_TEAM_ALTAR  # By team.


class Mode(IntEnum):
    """A mode is how a match is won."""

    ELIMINATION = 0
    SHRINES = 1
    ORBS = 2
    FLAGS = 3  # In a trial: the first team must stand on every flag.

    @property
    def is_scored(self) -> bool:
        """Return whether two teams play for score, with no bleed, and the fallen return."""
        return self in (Mode.SHRINES, Mode.ORBS)


@dataclass(frozen=True)
class Level:
    rows: tuple[tuple[Tile, ...], ...]
    name: str = field(default="", compare=False)
    place: str = ""  # The scenery that its file asks for, if any. No rule reads it.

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
        return self.spots_of(Tile.FIRST_TEAM_SPAWN), self.spots_of(Tile.SECOND_TEAM_SPAWN)

    def spots_of(self, kind: Tile) -> tuple[Spot, ...]:
        return self._spots_by_tile[kind]

    def mode(self, teams: int) -> Mode:
        """Return how that many teams play here. Unless they are two, objectives are plain floor."""
        return self._objective_mode if teams == 2 else Mode.ELIMINATION

    def objectives(self, mode: Mode) -> tuple[Spot, ...]:
        """Return the shrines or the orbs that are played for in that mode."""
        return self.spots_of(Tile.SHRINE if mode is Mode.SHRINES else Tile.ORB) if mode.is_scored else ()

    @property
    def objectives_text(self) -> str:
        """Return what two teams play for here, such as "3 shrines", or "" in elimination."""
        mode = self.mode(2)
        name = "shrine" if mode is Mode.SHRINES else "orb"
        return counted(len(self.objectives(mode)), name) if mode.is_scored else ""

    @cached_property
    def _spots_by_tile(self) -> dict[Tile, tuple[Spot, ...]]:
        return {kind: tuple(spot for spot in self.floor if self.tile(*spot) is kind) for kind in Tile}

    @cached_property
    def _objective_mode(self) -> Mode:
        if self.spots_of(Tile.SHRINE):
            return Mode.SHRINES
        return Mode.ORBS if all(map(self.spots_of, (Tile.ORB, *ALTARS))) else Mode.ELIMINATION
