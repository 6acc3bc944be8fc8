"""Reads the tomes, each of which swaps a spell of one kind of unit."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from msgspec import Struct

from waizards.campaign.rules.units import FOLDER
from waizards.script.syntax.tree import Loadout
from waizards.spellbook.book import bundled_spellbook
from waizards.storage.formats import load_toml

FIRST_TOME_ROUND = 4


class Tome(NamedTuple):
    unit: str
    spell: str


class _TomesFile(Struct, frozen=True, forbid_unknown_fields=True):
    tomes: dict[str, dict[str, int]]


TOMES = {
    Tome(unit, spell): power
    for unit, spells in load_toml(FOLDER / "tomes.toml", _TomesFile).tomes.items()
    for spell, power in spells.items()
}
"""The tomes on sale, each with the percent of its own power that the unit has with it."""


def taught(loadout: Loadout, tomes: Iterable[Tome]) -> Loadout:
    """Return the loadout with the spells of those tomes in it."""
    for _, spell in tomes:
        is_basic = spell in bundled_spellbook().basics
        loadout = replace(loadout, basic=spell) if is_basic else replace(loadout, ultimate=spell)
    return loadout
