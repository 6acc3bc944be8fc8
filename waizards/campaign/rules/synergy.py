"""Works out the bonuses that the units on one board give each other."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.units import ROSTERS_KEPT, SCHOOLS, UNITS, Growth, OwnedUnit
from waizards.spellbook.traits import Traits, stack

TIERS = (2, 4)  # Different units of a school.


class Synergy(NamedTuple):
    members: dict[str, int]  # By school: its different units.
    tiers: dict[str, int]  # By school: 0, 1 or 2.
    melee: int
    ranged: int

    @property
    def balanced(self) -> bool:
        return is_balanced(self.melee, self.ranged)


def is_balanced(melee: int, ranged: int) -> bool:
    return abs(melee - ranged) <= 1 and melee + ranged > 1


def synergy(units: Iterable[OwnedUnit]) -> Synergy:
    names = [unit.name for unit in units]
    melee = len([name for name in names if UNITS[name].trait == "Melee"])
    return Synergy(*schools_among(frozenset(names)), melee, len(names) - melee)


@lru_cache(maxsize=ROSTERS_KEPT)
def schools_among(names: frozenset[str]) -> tuple[dict[str, int], dict[str, int]]:
    """Return the number of members and the tier of each school."""
    members = dict.fromkeys(SCHOOLS, 0)
    for name in names:
        for school in UNITS[name].schools:
            members[school] += 1
    return members, {school: (count >= TIERS[0]) + (count >= TIERS[1]) for school, count in members.items()}


def body(unit: OwnedUnit, figures: BattleFigures, among: Synergy | None = None) -> Traits:
    """Return the unit's figures, with those bonuses. The passives of its loadout come on top."""
    among = among or synergy(())
    bonuses = [figures.common, figures.balance if among.balanced else Traits()]
    for name in unit.kind.schools:
        school = figures.school(name)
        bonuses.append((Traits(), school.two, school.four)[among.tiers[name]])
    return _body(figures.body_of(unit.name), figures.stars[unit.stars - 1], tuple(bonuses))


@cache
def _body(own: Traits, growth: Growth, bonuses: tuple[Traits, ...]) -> Traits:
    plain = stack([replace(own, power=100), *bonuses])
    # A bonus to power is a share of the unit's own, so that it means as much to every unit.
    power = own.power * growth.power / 10_000
    health, when_hurt = plain.health * growth.health // 100, round(plain.power_when_hurt * power)
    return replace(plain, health=health, power=round(plain.power * power), power_when_hurt=when_hurt)
