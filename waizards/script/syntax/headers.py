"""Describes the four header lines of a loadout, and the names that the spellbook allows in each."""

from collections.abc import Sequence

from waizards.errors import BadInput, quoted
from waizards.script.syntax.tree import Loadout
from waizards.spellbook.book import Spellbook

HEADERS = {"Basic": "basic spell", "Ultimate": "ultimate", "Passive1": "passive", "Passive2": "passive"}


def header_of(word: str) -> str:
    return "Ultimate" if word.lower() == "ult" else word.title()


def choices(header: str, spellbook: Spellbook) -> list[str]:
    """Return the names that a header can take, in their main spelling."""
    spells = {"Basic": spellbook.basics, "Ultimate": spellbook.ultimates}
    return list(spells.get(header, spellbook.passives))


def main_spelling(word: str, header: str, spellbook: Spellbook) -> str | None:
    """Return the name that the word stands for under that header, if any."""
    names = choices(header, spellbook)
    spells = spellbook.spells
    others = {other.upper(): name for name in names if name in spells for other in spells[name].also_spelled}
    return word.upper() if word.upper() in names else others.get(word.upper())


def check_loadout(loadout: Loadout, spellbook: Spellbook) -> None:
    """Raise `BadInput` unless the spellbook has the whole loadout, which the parser has not seen."""
    for header, name in zip(HEADERS, loadout_names(loadout), strict=True):
        if name not in choices(header, spellbook):
            raise BadInput(f"the spellbook has no {quoted(name)} for that place in a loadout")


def loadout_names(loadout: Loadout) -> tuple[str, ...]:
    """Return the loadout's names in the order of `HEADERS`."""
    return loadout.basic, loadout.ultimate, *loadout.passives


def loadout_of(names: Sequence[str]) -> Loadout:
    basic, ultimate, first, second = names
    return Loadout(basic, ultimate, (first, second))
