"""Makes a battle's small pictures: missiles, props and outlined text."""

import pygame

from waizards.ui import theme
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import INK, WHITE, at_tile_size, outlined, paint, sheet
from waizards.ui.theme import Colour

# Solid objects get an outline; pictures of light do not.
SOLID = (
    "rock", "wave", "crystal", "shard", "rank", "pointer", "snail", "dart", "buckler", "skull", "flag",
    "flag_waving", "orb", "shrine_gem", "broken_heart",
    "arrow", "warning", "hourglass",
)  # fmt: skip


@cached_picture
def prop(
    name: str, colour: Colour, tile: int, degrees: int = 0, edge: Colour | None = None
) -> pygame.Surface:
    """Return a picture from effects.txt, turned clockwise, perhaps with an `edge` in a team's colour."""
    letters = sheet("effects")[name].letters
    if name in SOLID or edge:
        letters = outlined(letters)
    if edge:
        letters = outlined(letters, "2")
    return pygame.transform.rotate(at_tile_size(paint(letters, edge or WHITE, colour), tile), -degrees)


@cached_picture
def outlined_text(text: str, colour: Colour, size: int) -> pygame.Surface:
    """Return text with a dark outline, which is legible on any background."""
    ink = theme.render(text, theme.Face.STRONG, size, INK)
    edge = max(1, round(size / 12))
    picture = pygame.Surface((ink.width + 2 * edge, ink.height + 3 * edge), pygame.SRCALPHA)
    picture.fblits([(ink, (x * edge, y * edge)) for x in range(3) for y in range(4)])
    picture.blit(theme.render(text, theme.Face.STRONG, size, colour), (edge, edge))
    return picture
