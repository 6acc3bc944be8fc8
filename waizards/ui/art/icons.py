"""A picture for every spell and passive."""

import pygame

from waizards.spellbook.book import load_spellbook
from waizards.ui.art.grids import enlarged, outlined, paint, sheet, squared
from waizards.ui.art.keeping import kept
from waizards.ui.art.styles import style_of

SIDE = 16
ANY_PASSIVE = "MANA_STAR"


@kept(megabytes=8)
def icon(name: str, size: int) -> pygame.Surface:
    """A square picture, sharpest at multiples of 16."""
    icons, style = sheet("icons"), style_of(name)
    grid = icons.get(name) or icons[ANY_PASSIVE if name in load_spellbook().passives else style.model]
    letters = squared(outlined(grid.letters), SIDE)
    return enlarged(paint(letters, spell=style.colour), size / len(letters))
