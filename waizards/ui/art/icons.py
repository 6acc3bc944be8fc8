"""Makes the icons of spells and passives, and the campaign's emblems."""

import pygame

from waizards.spellbook.book import bundled_spellbook, load_spellbook
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import WHITE, outlined, paint_square, sheet
from waizards.ui.art.spell_styles import style_of

SIDE = 16
DEFAULT_PASSIVE = "MANA_STAR"
DEFAULT_SCHOOL = "Spirit"


@cached_picture
def icon(name: str, size: int) -> pygame.Surface:
    """Return the square icon of a spell or passive. It is sharpest at multiples of 16 pixels."""
    icons = sheet("icons")
    if name in bundled_spellbook().passives:
        grid, colour = icons[name], WHITE
    else:
        style = style_of(name)
        grid = icons.get(name) or icons[DEFAULT_PASSIVE if name in load_spellbook().passives else style.model]
        colour = style.colour
    return paint_square(outlined(grid.letters), SIDE, size, WHITE, colour)


@cached_picture
def emblem(name: str, size: int) -> pygame.Surface:
    """Return a square picture of gold, life, a trait, a school or the advisor."""
    grid = sheet("emblems").get(name) or sheet("emblems")[DEFAULT_SCHOOL]
    return paint_square(outlined(grid.letters), SIDE, size, WHITE, WHITE)


@cached_picture
def campaign_icon(name: str, size: int) -> pygame.Surface:
    """Return the square picture of a relic, or of a sign such as "tome". Any other gets a plain gem."""
    grids = sheet("relics")
    grid = grids.get(name.lower().replace("'", "").replace(" ", "_")) or grids["relic"]
    return paint_square(outlined(grid.letters), SIDE, size, WHITE, WHITE)
