"""Estimates a board's strength from values fitted to battles, and so whom to field and whom to sell."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from waizards.campaign.rules.economy import Roster
from waizards.campaign.rules.synergy import TIERS, is_balanced
from waizards.campaign.rules.units import FOLDER, MOST_STARS, ROSTERS_KEPT, SCHOOLS, UNITS, OwnedUnit
from waizards.storage.formats import Format


class UnitValues(Struct, frozen=True, dict=True):
    """Holds what units and bonuses are worth. One that was never fitted gets a plain guess."""

    units: dict[str, float]
    stars: tuple[float, float, float]  # Factors.
    schools: dict[str, tuple[float, float]]  # The share that each tier adds to a member.
    balance: float  # The share that it adds to all.
    steepness: float = 8  # The odds of a win are the ratio of the two boards' values, to this power.
    # By relic, tome, order, boss or rank: what it adds to the logarithm of a whole board's value.
    extras: dict[str, float] = {}

    @cached_property
    def by_unit(self) -> dict[OwnedUnit, float]:
        return {
            OwnedUnit(name, stars): self.units.get(name, unit.value) * factor
            for name, unit in UNITS.items()
            for stars, factor in enumerate(self.stars, 1)
        }

    def among(self, units: Iterable[OwnedUnit]) -> dict[OwnedUnit, float]:
        """Return what each unit is worth with the school bonuses that those units earn."""
        tiers = _tiers(sum(set(map(_SCHOOL_DIGITS.__getitem__, units))) & _SCHOOLS_ONLY)
        if tiers not in self._by_tiers:
            shares = {
                school: (0, *self.schools.get(school, (0.1, 0.2)))[tier]
                for school, tier in zip(SCHOOLS, tiers, strict=True)
            }
            self._by_tiers[tiers] = {
                unit: value * (1 + sum([shares[school] for school in unit.kind.schools]))
                for unit, value in self.by_unit.items()
            }
        return self._by_tiers[tiers]

    @cached_property
    def _by_tiers(self) -> dict[tuple[int, ...], dict[OwnedUnit, float]]:
        return {}

    def board_value(self, board: Sequence[OwnedUnit]) -> float:
        """Return the board's value, with its bonuses."""
        total = sum(map(self.among(board).__getitem__, board))
        balanced = is_balanced(melee := sum(map(_IS_MELEE.__getitem__, board)), len(board) - melee)
        return total * (1 + self.balance * balanced)


# The searches value boards by the hundred thousand, so schools are counted by adding numbers: a unit has a
# hexadecimal digit for each school, and above them a number that tells its kind from the others in a set.
_SCHOOLS_ONLY = 16 ** len(SCHOOLS) - 1
_SCHOOL_DIGITS = {
    OwnedUnit(name, stars): number * 16 ** len(SCHOOLS)
    + sum(16**digit for digit, school in enumerate(SCHOOLS) if school in kind.schools)
    for number, (name, kind) in enumerate(UNITS.items())
    for stars in range(1, MOST_STARS + 1)
}
_IS_MELEE = {unit: unit.kind.trait == "Melee" for unit in _SCHOOL_DIGITS}


@cache
def _tiers(school_digits: int) -> tuple[int, ...]:
    return tuple(bisect_right(TIERS, school_digits // 16**digit % 16) for digit in range(len(SCHOOLS)))


VALUES_FORMAT = Format("worth", 1, UnitValues)
UNIT_VALUES = VALUES_FORMAT.load(FOLDER / "worth.json")


class BoardAndBench(NamedTuple):
    """Holds a roster split in two, with the best of each part first."""

    board: tuple[OwnedUnit, ...]
    bench: tuple[OwnedUnit, ...]


def split_roster(roster: Roster, size: int) -> BoardAndBench:
    """Field those who would be worth most if every school in the roster were on the board."""
    ranked = tuple(sorted(roster, key=UNIT_VALUES.among(roster).__getitem__, reverse=True))
    return BoardAndBench(ranked[:size], ranked[size:])


def pairs(roster: Roster) -> list[str]:
    """Return the units that one more buy would merge."""
    return [one.name for one, other in pairwise(roster) if one == other and one.stars == 1]


@lru_cache(maxsize=ROSTERS_KEPT)
def spare(roster: Roster, size: int, wanted: str) -> OwnedUnit:
    """Return the bench unit to sell to make room for `wanted`: the kind with the fewest copies owned."""

    def attachment(unit: OwnedUnit) -> tuple[bool, int, int, float]:
        copies = sum(other.copies for other in roster if other.name == unit.name)
        return unit.name == wanted, unit.stars, roster.count(unit) * 100 + copies, UNIT_VALUES.by_unit[unit]

    return min(split_roster(roster, size).bench, key=attachment)
