"""A picture for every spell and passive, and the campaign's signs."""

import pygame

from waizards.spellbook.book import bundled_spellbook, load_spellbook
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import WHITE, enlarged, outlined, paint, sheet, squared
from waizards.ui.art.spell_styles import style_of

SIDE = 16
ANY_PASSIVE = "MANA_STAR"
ANY_SCHOOL = "Spirit"


@cached_picture
def icon(name: str, size: int) -> pygame.Surface:
    """A square picture, sharpest at multiples of 16."""
    icons = sheet("icons")
    if name in bundled_spellbook().passives:
        grid, colour = icons[name], WHITE
    else:
        style = style_of(name)
        grid = icons.get(name) or icons[ANY_PASSIVE if name in load_spellbook().passives else style.model]
        colour = style.colour
    letters = squared(outlined(grid.letters), SIDE)
    return enlarged(paint(letters, spell=colour), size / len(letters))


@cached_picture
def emblem(name: str, size: int) -> pygame.Surface:
    """A square picture of gold, life, a trait, a school or the advisor."""
    emblems = sheet("emblems")
    letters = squared(outlined(emblems.get(name, emblems[ANY_SCHOOL]).letters), SIDE)
    return enlarged(paint(letters), size / len(letters))
