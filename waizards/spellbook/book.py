"""Loads the spellbook: the bundled data file, with the player's own figures laid over it."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from waizards.errors import BadInput, nearest, quoted, shortened
from waizards.spellbook.spells import MOST_SPELLS, Shape, Spell
from waizards.spellbook.traits import Passive
from waizards.storage import places
from waizards.storage.files import read_text, reporting_errors

FILE_NAME = "spellbook.toml"
NO_PASSIVE = "NONE"

Entry = TypeVar("Entry", Spell, Passive)
Figures = dict[str, dict[str, dict[str, Any]]]


@dataclass(frozen=True, eq=False)
class Spellbook:
    basics: dict[str, Spell]
    ultimates: dict[str, Spell]
    passives: dict[str, Passive]

    @cached_property
    def spells(self) -> dict[str, Spell]:
        return self.basics | self.ultimates

    def figures(self) -> Figures:
        """Return the book as plain data, which `from_figures` reads back."""
        sections = {"basics": self.basics, "ultimates": self.ultimates, "passives": self.passives}
        figures: Figures = msgspec.to_builtins(sections)
        return figures


def from_figures(figures: Figures, source: str) -> Spellbook:
    """Check plain data and make a book of it. Errors name `source`, the entry and the field."""
    for section in figures.keys() - {"basics", "ultimates", "passives"}:
        raise BadInput(f"{source}: unknown section {quoted(section)}; use basics, ultimates or passives")
    book = Spellbook(
        _entries(figures, "basics", Spell, source),
        _entries(figures, "ultimates", Spell, source),
        _entries(figures, "passives", Passive, source),
    )
    for name in book.basics.keys() & book.ultimates.keys():
        raise BadInput(f"{source}: {name} is both a basic and an ultimate")
    if len(book.spells) > MOST_SPELLS:
        raise BadInput(f"{source}: {len(book.spells)} spells; the most is {MOST_SPELLS}")
    return book


def load_spellbook() -> Spellbook:
    """Return the book that this player plays by. The player's file is read again on every call."""
    own = places.home() / FILE_NAME
    with reporting_errors(own):
        if own.is_file():
            return _overridden(own, read_text(own))
        if (misnamed := own.with_name(f"{FILE_NAME}.txt")).is_file():
            raise BadInput(
                f"{misnamed}: its name ends in .txt, which your system may hide. "
                f"Rename it to {FILE_NAME} to play by it, or move it away to play by the usual rules."
            )
    return bundled_spellbook()


@cache
def bundled_spellbook() -> Spellbook:
    path = places.RESOURCES / FILE_NAME
    return from_figures(_parse(path, read_text(path)), str(path))


@cache
def _overridden(path: Path, text: str) -> Spellbook:
    figures = bundled_spellbook().figures()
    for section, entries in _parse(path, text).items():
        for name, fields in entries.items():
            known = figures.setdefault(section.lower(), {})
            # Otherwise a misspelled passive would make a new one, and change nothing.
            if known and name.upper() not in known and "about" not in fields:
                advice = f"{_hint(name, known)}; a new one needs an `about`"
                raise BadInput(f"{path}: [{section}.{shortened(name)}]: no such entry{advice}")
            known.setdefault(name.upper(), {}).update(fields)
    return from_figures(figures, str(path))


def _parse(path: Path, text: str) -> Figures:
    try:
        figures = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: {error}") from error
    for section, entries in figures.items():
        if not isinstance(entries, dict) or not all(isinstance(entry, dict) for entry in entries.values()):
            advice = "figures belong under a heading such as [basics.FIREBALL]"
            raise BadInput(f"{path}: {quoted(section)}: {advice}")
    return figures


def _entries(figures: Figures, section: str, kind: type[Entry], source: str) -> dict[str, Entry]:
    entries = {}
    for name, fields in figures.get(section, {}).items():
        if not re.fullmatch(r"[A-Z][A-Z0-9_]{0,31}", name):
            raise BadInput(f"{source}: {section}: {quoted(name)} must be at most 32 capitals, digits and _")
        for field in sorted(fields.keys() - kind.__struct_fields__):
            advice = _hint(field, kind.__struct_fields__)
            raise BadInput(f"{source}: [{section}.{name}]: unknown field `{shortened(field)}`{advice}")
        try:
            entries[name] = msgspec.convert(fields, kind, strict=False)
        except msgspec.ValidationError as error:
            problem = str(error).replace(" - at `$.", " for `")
            if problem.endswith("for `shape`"):
                problem += f"; use one of {', '.join(shape.value for shape in Shape)}"
            raise BadInput(f"{source}: [{section}.{name}]: {problem}") from error
    if not entries:
        raise BadInput(f"{source}: there are no {section}")
    return entries


def _hint(word: str, known: Iterable[str]) -> str:
    return f" (did you mean `{near}`?)" if (near := nearest(word, known)) else ""
