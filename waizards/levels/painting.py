"""Edits a level: painting tiles, mirroring and resizing, with undo and redo."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from waizards.errors import BadInput
from waizards.levels.connectivity import take_connected
from waizards.levels.level import MOST_COLUMNS, MOST_OBJECTIVES, MOST_ROWS, MOST_SPAWNS, Level, Spot, Tile

MOST_UNDOS = 500

Edge = Literal["left", "right", "top", "bottom"]


@dataclass(frozen=True)
class Mirror:
    across: bool = False  # Left to right.
    down: bool = False

    def images(self, level: Level, spot: Spot, tile: Tile) -> list[tuple[Spot, Tile]]:
        """Return the tile's reflections, then itself. Far spawns and altars go to the other team."""
        (x, y), mirrored = spot, tile.for_other_team
        far_x, far_y = level.width - 1 - x, level.height - 1 - y
        images = []
        if self.across and self.down:
            images.append(((far_x, far_y), mirrored))
        if self.across:
            images.append(((far_x, y), mirrored))
        if self.down:
            images.append(((x, far_y), tile if self.across else mirrored))
        return [*images, (spot, tile)]


class Painting:
    """A painting holds a level and its history. All changes between two `end_step`s are undone as one."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.done: deque[Level] = deque(maxlen=MOST_UNDOS)
        self.undone: list[Level] = []
        self._step_ended = True

    def end_step(self) -> None:
        self._step_ended = True

    def paint(self, spots: Iterable[Spot], tile: Tile, mirror: Mirror) -> None:
        """Paint those spots and their reflections, skipping any beyond the edge."""
        level = self.level
        own = {spot: tile for spot in spots if level.holds(spot)}
        tiles = dict(image for spot in own for image in mirror.images(level, spot, tile))
        changes = {spot: new for spot, new in (tiles | own).items() if level.tile(*spot) is not new}
        rows = list(level.rows)
        for y in {y for _, y in changes}:
            rows[y] = tuple(changes.get((x, y), old) for x, old in enumerate(rows[y]))
        painted = replace(level, rows=tuple(rows))
        if changes and tile.is_spawn and len(painted.spawns) > MOST_SPAWNS:
            raise BadInput(f"A level has at most {MOST_SPAWNS} spawns.")
        if tile in (Tile.SHRINE, Tile.ORB) and len(painted.spots_of(tile)) > MOST_OBJECTIVES:
            raise BadInput(f"A level has at most {MOST_OBJECTIVES} {tile.name.lower()}s.")
        self.set_level(painted)

    def resize(self, edge: Edge, outward: int, mirror: Mirror) -> None:
        """Move an edge, and across a mirror the far edge too. New tiles are void."""
        level = self.level
        before, after = outward * (edge in ("left", "top")), outward * (edge in ("right", "bottom"))
        upright = edge in ("top", "bottom")
        if mirror.down if upright else mirror.across:
            before = after = outward
        columns = range(level.width) if upright else range(-before, level.width + after)
        rows = range(-before, level.height + after) if upright else range(level.height)
        if not (0 < len(columns) <= MOST_COLUMNS and 0 < len(rows) <= MOST_ROWS):
            raise BadInput(f"A level has 1 to {MOST_COLUMNS} columns and 1 to {MOST_ROWS} rows.")
        self.set_level(replace(level, rows=tuple(tuple(level.tile(x, y) for x in columns) for y in rows)))

    def set_place(self, place: str) -> None:
        """Change the scenery, as a step of its own."""
        self.end_step()
        self.set_level(replace(self.level, place=place))
        self.end_step()

    def set_level(self, level: Level) -> None:
        if level != self.level:
            if self._step_ended:
                self.done.append(self.level)
            self.level, self.undone, self._step_ended = level, [], False

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.level)
            self.level, self._step_ended = self.done.pop(), True

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.level)
            self.level, self._step_ended = self.undone.pop(), True


def line(start: Spot, end: Spot) -> list[Spot]:
    """Return a line in which each tile shares a side with the last, so that it can be walked."""
    (x, y), spots = start, [start]
    right, down = end[0] - x, end[1] - y
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * abs(down) < (2 * abs(y - start[1]) + 1) * abs(right):
            x += 1 if right > 0 else -1
        else:
            y += 1 if down > 0 else -1
        spots.append((x, y))
    return spots


def rectangle(corner: Spot, opposite: Spot) -> list[Spot]:
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def flood_area(level: Level, start: Spot) -> set[Spot]:
    """Return the tiles of the same kind that are connected to that one."""
    kind = level.tile(*start)
    alike = {(x, y) for y, row in enumerate(level.rows) for x, tile in enumerate(row) if tile is kind}
    return take_connected(start, alike) if start in alike else set()
