"""Reads the units, schools and stars from the campaign's data file."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from waizards.errors import BadInput, nearest, quoted
from waizards.spellbook.traits import Traits
from waizards.storage import places
from waizards.storage.formats import load_toml

FOLDER = places.RESOURCES / "campaign"
MOST_STARS = 3
COPIES_IN_A_MERGE = 3
ROSTERS_KEPT = 2048  # By each of the advisor's caches. More costs memory and is no faster.


class CatalogueItem(Struct, frozen=True, forbid_unknown_fields=True):
    """Holds all that the classic advisor knows of a unit."""

    name: str
    cost: Annotated[int, Meta(ge=0)]
    value: float
    trait: Literal["Melee", "Ranged"]

    @property
    def lean(self) -> int:
        """Return what it adds to the count of melee units less that of ranged ones."""
        return 1 if self.trait == "Melee" else -1


class UnitKind(CatalogueItem, frozen=True):
    about: str
    schools: tuple[str, ...]
    body: Traits

    @property
    def look(self) -> str:
        return self.name.lower()


class School(Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    two: Traits
    four: Traits


class Growth(Struct, frozen=True, forbid_unknown_fields=True):
    """Gives a unit's health and power at a number of stars, in percent."""

    health: Annotated[int, Meta(ge=0, le=1_000_000)]
    power: Annotated[int, Meta(ge=0, le=1_000_000)]


class OwnedUnit(NamedTuple):
    """Identifies a unit that a seat owns, by its kind and stars."""

    name: str
    stars: int = 1

    @property
    def kind(self) -> UnitKind:
        return UNITS[self.name]

    @property
    def copies(self) -> int:
        """Return how many units were bought to make it."""
        return int(COPIES_IN_A_MERGE ** (self.stars - 1))


class _Catalogue(Struct, frozen=True, forbid_unknown_fields=True):
    common: Traits
    balance: Traits
    stars: tuple[Growth, Growth, Growth]
    bleed: tuple[float, float]
    schools: dict[str, School]
    units: tuple[UnitKind, ...]

    def __post_init__(self) -> None:
        for unit in self.units:
            for school in set(unit.schools) - self.schools.keys():
                raise ValueError(f"{unit.name}: there is no school {school!r}")


def find_name(wanted: str, names: Iterable[str], noun: str = "unit") -> str:
    """Return the name as it is properly spelled, whatever case the player typed."""
    known = {name.casefold(): name for name in names}
    key = wanted.strip().casefold()
    if key in known:
        return known[key]
    if near := nearest(key, known.values()):
        raise BadInput(f"unknown {noun} {quoted(wanted)}; did you mean {quoted(near)}?")
    raise BadInput(f"unknown {noun} {quoted(wanted)}; choose from {', '.join(known.values())}")


_CATALOGUE = load_toml(FOLDER / "units.toml", _Catalogue)
UNITS = {unit.name: unit for unit in _CATALOGUE.units}
SCHOOLS = _CATALOGUE.schools
STARS = _CATALOGUE.stars
COMMON = _CATALOGUE.common
BALANCE = _CATALOGUE.balance
BLEED = _CATALOGUE.bleed
