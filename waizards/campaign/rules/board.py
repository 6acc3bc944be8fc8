"""Where a seat's units stand: in slots, of which the first are its side's spawns and the rest its bench."""

from collections import Counter

from waizards.campaign.rules.economy import BENCH, Roster
from waizards.campaign.rules.unit_values import WORTH, split_roster
from waizards.campaign.rules.units import OwnedUnit

COLUMNS, ROWS = 3, 5
SPAWNS = range(COLUMNS * ROWS)  # In reading order, for the side on the left: the last column is the front.
BENCH_SLOTS = range(len(SPAWNS), len(SPAWNS) + BENCH)

Slots = tuple[OwnedUnit | None, ...]

EMPTY: Slots = (None,) * BENCH_SLOTS.stop

_FROM_THE_MIDDLE = sorted(range(ROWS), key=lambda row: abs(row - ROWS // 2))
_POSTS = {
    trait: [row * COLUMNS + column for column in columns for row in _FROM_THE_MIDDLE]
    for trait, columns in (("Melee", (2, 1, 0)), ("Ranged", (1, 0, 2)))
}


def roster_of(slots: Slots) -> Roster:
    return tuple(sorted(filter(None, slots)))


def fielded(slots: Slots) -> dict[int, OwnedUnit]:
    """By slot, in the order of a line-up's fighters."""
    return {slot: piece for slot in SPAWNS if (piece := slots[slot])}


def arranged(roster: Roster, size: int) -> Slots:
    """The best on the board, with melee in front."""
    board, bench = split_roster(roster, size)
    slots = list(EMPTY)
    for piece in board:
        slots[_post(slots, piece)] = piece
    slots[BENCH_SLOTS.start : BENCH_SLOTS.start + len(bench)] = bench
    return tuple(slots)


def restocked(slots: Slots, roster: Roster, size: int) -> Slots:
    """After a buy, with all who can staying put. A merged unit stands where the first of its parts stood."""
    owned, wanted = Counter(filter(None, slots)), Counter(roster)
    gone = [slot for slot, piece in enumerate(slots) if piece in owned - wanted]
    after = [None if slot in gone else piece for slot, piece in enumerate(slots)]
    for piece in wanted - owned:
        has_place = len(fielded(slots)) < size
        slot = gone[0] if gone else _post(after, piece) if has_place else after.index(None, len(SPAWNS))
        after[slot] = piece
    return filled(tuple(after), size)


def filled(slots: Slots, size: int, resting: int | None = None) -> Slots:
    """Free places take the best from the bench, other than the one in the slot `resting`."""
    after = list(slots)
    waiting = [(slot, piece) for slot in BENCH_SLOTS if (piece := slots[slot]) and slot != resting]
    waiting.sort(key=lambda entry: -WORTH.pieces[entry[1]])
    for slot, piece in waiting[: max(size - len(fielded(slots)), 0)]:
        after[slot], after[_post(after, piece)] = None, piece
    return tuple(after)


def with_slot(slots: Slots, slot: int, piece: OwnedUnit | None) -> Slots:
    return (*slots[:slot], piece, *slots[slot + 1 :])


def _post(slots: list[OwnedUnit | None], piece: OwnedUnit) -> int:
    return next(slot for slot in _POSTS[piece.unit.trait] if slots[slot] is None)
