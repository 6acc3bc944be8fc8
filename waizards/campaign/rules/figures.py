"""Keeps the spell and unit figures that a campaign began with, for all its battles."""

from functools import lru_cache

import msgspec
from msgspec import Struct

from waizards.campaign.rules.units import BALANCE, BLEED, COMMON, SCHOOLS, STARS, UNITS, Growth, School
from waizards.errors import BadInput
from waizards.spellbook.book import Figures, Spellbook, bundled_spellbook, from_figures, load_spellbook
from waizards.spellbook.traits import Traits


class BattleFigures(Struct, frozen=True):
    """Holds the spellbook and the units' figures as plain data. Whatever it lacks is as the game has it."""

    spellbook: Figures
    bodies: dict[str, Traits]  # By unit.
    schools: dict[str, School]
    stars: tuple[Growth, Growth, Growth]
    common: Traits
    balance: Traits
    bleed: tuple[float, float] = BLEED  # When it starts, and when it has closed.

    @property
    def book(self) -> Spellbook:
        return _read_spellbook(msgspec.json.encode(self.spellbook))

    def body_of(self, unit: str) -> Traits:
        return self.bodies.get(unit, UNITS[unit].body)

    def school(self, name: str) -> School:
        return self.schools.get(name, SCHOOLS[name])


def present_figures() -> BattleFigures:
    """Return the figures for a campaign that begins now, with the player's spellbook."""
    return _figures_with(load_spellbook())


def assumed_figures() -> BattleFigures:
    """Return the figures for a save that holds none. A mistake in the spellbook must not keep it shut."""
    try:
        return present_figures()
    except BadInput:
        return _figures_with(bundled_spellbook())


@lru_cache(maxsize=4)
def _figures_with(book: Spellbook) -> BattleFigures:
    # Through JSON, so that a campaign equals its own save, in which tuples have update lists.
    spellbook = msgspec.json.decode(msgspec.json.encode(book.figures()))
    bodies = {name: unit.body for name, unit in UNITS.items()}
    return BattleFigures(spellbook, bodies, SCHOOLS, STARS, COMMON, BALANCE)


@lru_cache(maxsize=16)
def _read_spellbook(encoded: bytes) -> Spellbook:
    """Return one shared book for equal figures, since the engine packs each copy of a book anew."""
    figures = bundled_spellbook().figures()
    for section, entries in msgspec.json.decode(encoded).items():
        figures.setdefault(section, {}).update(entries)
    return from_figures(figures, "its spellbook")
