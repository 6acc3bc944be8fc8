"""Small pictures for a battle: what spells throw, and numbers that read on any ground."""

import pygame

from waizards.ui import theme
from waizards.ui.art.grids import INK, TILE_PIXELS, enlarged, outlined, paint, sheet
from waizards.ui.art.keeping import kept
from waizards.ui.theme import Colour

# These get an outline; light has none.
SOLID = (
    "rock", "wave", "crystal", "shard", "rank", "pointer", "snail", "dart", "buckler", "skull", "flag",
    "flag_waving",
)  # fmt: skip


@kept
def prop(name: str, colour: Colour, tile: int, degrees: int = 0) -> pygame.Surface:
    """A picture from effects.txt, turned clockwise; "shore" is the pool with a bright edge."""
    grids = sheet("effects")
    if name == "shore":
        letters = outlined(grids["pool"].letters, "6")
    else:
        letters = outlined(grids[name].letters) if name in SOLID else grids[name].letters
    picture = paint(letters, spell=colour)
    return pygame.transform.rotate(enlarged(picture, tile / TILE_PIXELS), -degrees)


@kept
def caption(text: str, colour: Colour, size: int) -> pygame.Surface:
    ink = theme.render(text, theme.Face.STRONG, size, INK)
    edge = max(1, round(size / 12))
    picture = pygame.Surface((ink.width + 2 * edge, ink.height + 3 * edge), pygame.SRCALPHA)
    picture.fblits([(ink, (x * edge, y * edge)) for x in range(3) for y in range(4)])
    picture.blit(theme.render(text, theme.Face.STRONG, size, colour), (edge, edge))
    return picture
