"""Estimates a board's strength from values fitted to battles, and so whom to field and whom to sell."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from waizards.campaign.rules.economy import Roster
from waizards.campaign.rules.synergy import schools_among, synergy
from waizards.campaign.rules.units import FOLDER, ROSTERS_KEPT, UNITS, OwnedUnit
from waizards.storage.formats import Format


class UnitValues(Struct, frozen=True, dict=True):
    """Holds what units and bonuses are worth. One that was never fitted gets a plain guess."""

    units: dict[str, float]
    stars: tuple[float, float, float]  # Factors.
    schools: dict[str, tuple[float, float]]  # The share that each tier adds to a member.
    balance: float  # The share that it adds to all.

    @cached_property
    def by_unit(self) -> dict[OwnedUnit, float]:
        return {
            OwnedUnit(name, stars): self.units.get(name, unit.value) * factor
            for name, unit in UNITS.items()
            for stars, factor in enumerate(self.stars, 1)
        }

    def boosts(self, tiers: dict[str, int]) -> dict[str, float]:
        """Return, by unit, the factor that those tiers of its schools give."""
        key = tuple(tiers.values())
        if key not in self._boosts:
            shares = {school: (0, *self.schools.get(school, (0.1, 0.2)))[at] for school, at in tiers.items()}
            self._boosts[key] = {
                name: 1 + sum(shares[school] for school in unit.schools) for name, unit in UNITS.items()
            }
        return self._boosts[key]

    @cached_property
    def _boosts(self) -> dict[tuple[int, ...], dict[str, float]]:
        return {}

    def board_value(self, board: Sequence[OwnedUnit]) -> float:
        """Return the board's value, with its bonuses."""
        among = synergy(board)
        values, boosts = self.by_unit, self.boosts(among.tiers)
        total = sum([values[unit] * boosts[unit.name] for unit in board])
        return total * (1 + self.balance * among.balanced)


VALUES_FORMAT = Format("worth", 1, UnitValues)
UNIT_VALUES = VALUES_FORMAT.load(FOLDER / "worth.json")


class BoardAndBench(NamedTuple):
    """Holds a roster split in two, with the best of each part first."""

    board: tuple[OwnedUnit, ...]
    bench: tuple[OwnedUnit, ...]


def split_roster(roster: Roster, size: int) -> BoardAndBench:
    """Field those who would be worth most if every school in the roster were on the board."""
    values = UNIT_VALUES.by_unit
    boosts = UNIT_VALUES.boosts(schools_among(frozenset([unit.name for unit in roster]))[1])
    ranked = tuple(sorted(roster, key=lambda unit: -values[unit] * boosts[unit.name]))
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
