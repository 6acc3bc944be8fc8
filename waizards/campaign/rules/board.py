"""Places a seat's units in slots: first the spawns of its side, then the bench."""

from collections import Counter

from waizards.campaign.rules.economy import BENCH, Roster
from waizards.campaign.rules.unit_values import UNIT_VALUES, split_roster
from waizards.campaign.rules.units import OwnedUnit

COLUMNS, ROWS = 3, 5
SPAWNS = range(COLUMNS * ROWS)  # In reading order, for the side on the left: the last column is the front.
BENCH_SLOTS = range(len(SPAWNS), len(SPAWNS) + BENCH)

Slots = tuple[OwnedUnit | None, ...]

EMPTY: Slots = (None,) * BENCH_SLOTS.stop

_FROM_THE_MIDDLE = sorted(range(ROWS), key=lambda row: abs(row - ROWS // 2))
_PREFERRED_SLOTS = {
    trait: [row * COLUMNS + column for column in columns for row in _FROM_THE_MIDDLE]
    for trait, columns in (("Melee", (2, 1, 0)), ("Ranged", (1, 0, 2)))
}


def roster_of(slots: Slots) -> Roster:
    return tuple(sorted(filter(None, slots)))


def fielded(slots: Slots) -> dict[int, OwnedUnit]:
    """Return the units on the board by slot, in the order of a line-up's fighters."""
    return {slot: unit for slot in SPAWNS if (unit := slots[slot])}


def is_sound(slots: Slots, size: int) -> bool:
    """Return whether no slot is missing, and the board is as full as its size and the roster allow."""
    return len(slots) == len(EMPTY) and len(fielded(slots)) == min(len(roster_of(slots)), size)


def arranged(roster: Roster, size: int) -> Slots:
    """Return slots with the best units on the board and melee in front."""
    board, bench = split_roster(roster, size)
    slots = list(EMPTY)
    for unit in board:
        slots[_best_free_slot(slots, unit)] = unit
    slots[BENCH_SLOTS.start : BENCH_SLOTS.start + len(bench)] = bench
    return tuple(slots)


def restocked(slots: Slots, roster: Roster, size: int) -> Slots:
    """Return the slots after a buy, moving few units. A merged unit stands where its first part stood."""
    owned, wanted = Counter(filter(None, slots)), Counter(roster)
    merged = owned - wanted
    gone = [slot for slot, unit in enumerate(slots) if unit in merged]
    after = [None if slot in gone else unit for slot, unit in enumerate(slots)]
    for unit in wanted - owned:
        if gone:
            after[gone[0]] = unit
        elif len(fielded(slots)) < size:
            after[_best_free_slot(after, unit)] = unit
        else:
            after[after.index(None, len(SPAWNS))] = unit
    return filled(tuple(after), size)


def filled(slots: Slots, size: int, resting: int | None = None) -> Slots:
    """Fill free places with the best units of the bench, other than the one in the slot `resting`."""
    after = list(slots)
    waiting = [(slot, unit) for slot in BENCH_SLOTS if (unit := slots[slot]) and slot != resting]
    waiting.sort(key=lambda entry: -UNIT_VALUES.by_unit[entry[1]])
    for slot, unit in waiting[: max(size - len(fielded(slots)), 0)]:
        after[slot], after[_best_free_slot(after, unit)] = None, unit
    return tuple(after)


def with_slot(slots: Slots, slot: int, unit: OwnedUnit | None) -> Slots:
    return (*slots[:slot], unit, *slots[slot + 1 :])


def swapped(slots: Slots, slot: int, other: int) -> Slots:
    return with_slot(with_slot(slots, slot, slots[other]), other, slots[slot])


def _best_free_slot(slots: list[OwnedUnit | None], unit: OwnedUnit) -> int:
    return next(slot for slot in _PREFERRED_SLOTS[unit.kind.trait] if slots[slot] is None)
