"""Says how each spell looks and sounds."""

import zlib
from functools import cache, lru_cache

import msgspec
import pygame

from waizards.spellbook.book import bundled_spellbook, load_spellbook
from waizards.ui.art.pixel_grids import table
from waizards.ui.theme import Colour


class SpellStyle(msgspec.Struct, frozen=True):
    colour: Colour
    effect: str
    weapon: str = "crystal_staff"
    model: str = ""  # The spell whose pictures it borrows.


@cache
def _listed() -> dict[str, SpellStyle]:
    return msgspec.convert(table("spells"), dict[str, SpellStyle])


@lru_cache(maxsize=512)
def style_of(spell: str) -> SpellStyle:
    """Return a spell's style. One with no art borrows that of a bundled spell of its shape."""
    listed = _listed()
    if spell in listed:
        return listed[spell]
    known = load_spellbook().spells.get(spell)  # A replay may name a spell that this player lacks.
    bundled = bundled_spellbook().spells
    alike = (name for name in listed if known and bundled[name].shape is known.shape)
    model = next(alike, next(iter(listed)))
    red, green, blue, _ = pygame.Color.from_hsva(zlib.crc32(spell.encode()) % 360, 62, 100, 100)
    return msgspec.structs.replace(listed[model], colour=(red, green, blue), model=model)
