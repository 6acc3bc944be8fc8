"""Lists the formations that the advisor tries, and that the fitted values are measured on."""

from collections.abc import Iterable
from typing import NamedTuple

from waizards.campaign.rules import board
from waizards.campaign.rules.units import OwnedUnit


class BoardShape(NamedTuple):
    """Describes a formation by where each unit would like to stand."""

    melee_column: int
    ranged_column: int
    rows: tuple[int, ...]  # The most liked first.

    def spawns_for(self, units: Iterable[OwnedUnit]) -> board.Slots:
        """Return the slots of the board alone, after each unit in turn has taken the best that is free."""
        slots = list(board.EMPTY[: board.BENCH_SLOTS.start])
        for unit in units:
            column = self.melee_column if unit.kind.trait == "Melee" else self.ranged_column
            free = [divmod(slot, board.COLUMNS) for slot in board.SPAWNS if not slots[slot]]
            distances = [self.rows.index(y) + 2.5 * abs(x - column) for y, x in free]
            y, x = free[distances.index(min(distances))]
            slots[y * board.COLUMNS + x] = unit
        return tuple(slots)


SHAPES = [
    BoardShape(melee, ranged, rows)
    for melee in (2, 1, 0)
    for ranged in (1, 2, 0)
    for rows in ((2, 1, 3, 0, 4), (0, 1, 2, 3, 4), (4, 3, 2, 1, 0), (0, 4, 2, 1, 3))
]
