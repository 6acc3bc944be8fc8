"""Draws the painter's choice of tile, tool and mirrors."""

from enum import Enum
from functools import partial

import pygame

from waizards.levels.level import Level, Tile
from waizards.levels.painting import Mirror
from waizards.ui import theme
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.place_styles import PLAIN_PLACE
from waizards.ui.battlefield.scenery import MARKS, tile_layers, tile_mark
from waizards.ui.battlefield.sky import sky
from waizards.ui.widgets import Box, Ui, button, heading, row, toggle

PAINTS = {
    Tile.FLOOR: ("Floor", "Ground to walk on."),
    Tile.WALL: ("Wall", "Stops wizards and most spells."),
    Tile.VOID: ("Void", "A drop. Spells fly over it, and wizards fall in."),
    Tile.SPAWN: ("Spawn", "Floor on which any wizard may start."),
    Tile.FIRST_TEAM_SPAWN: ("First team", "A spawn of the first of two teams."),
    Tile.SECOND_TEAM_SPAWN: ("Second team", "A spawn of the second of two teams."),
    Tile.SHRINE: ("Shrine", "Two teams fight to hold it, and it scores every second."),
    Tile.ORB: ("Orb", "Two teams race to carry it home. It needs an altar for each."),
    Tile.FIRST_TEAM_ALTAR: ("First altar", "Where the first team brings orbs."),
    Tile.SECOND_TEAM_ALTAR: ("Second altar", "Where the second team brings orbs."),
}


class Tool(Enum):
    """A tool's value is its key and its tooltip."""

    BRUSH = "B", "Drag to paint"
    BOX = "X", "Drag out a rectangle"
    FILL = "F", "Paint a whole patch of one kind"


class Toolbar:
    def __init__(self) -> None:
        self.tile, self.tool, self.mirror = Tile.WALL, Tool.BRUSH, Mirror(across=True)

    def draw(self, ui: Ui, box: Box) -> None:
        heading(ui, box.cut_top(24, 4), "Paint")
        height = min(44, (box.height - 180) / len(PAINTS))
        for number, tile in enumerate(PAINTS, 1):
            self._draw_paint(ui, box.cut_top(height), tile, str(number % 10))
        box.cut_top(12)
        heading(ui, box.cut_top(24, 4), "Tool")
        for place, tool in zip(box.cut_top(32, 12).columns(len(Tool), 4), Tool, strict=True):
            (key, tip), chosen = tool.value, tool is self.tool
            if button(ui, place, tool.name.title(), tip=tip, key=key, style="chosen" if chosen else "plain"):
                self.tool = tool
        heading(ui, box.cut_top(24, 4), "Mirror")
        tip = "Repeats what you paint on the far side, where spawns and altars go to the other team"
        self.mirror = Mirror(
            toggle(ui, box.cut_top(32), "Left and right", self.mirror.across, tip=tip, key="A"),
            toggle(ui, box.cut_top(32), "Top and bottom", self.mirror.down, tip=tip, key="D"),
        )

    def _draw_paint(self, ui: Ui, box: Box, tile: Tile, key: str) -> None:
        name, about = PAINTS[tile]
        ui.tip(box, f"{about}\nA right click on the level picks up the tile there.", key)
        if row(ui, box, tile is self.tile) or ui.key(key, name):
            self.tile = tile
        inside = box.inset(6, min(5, box.height / 10))
        ui.picture(swatch := inside.cut_left(inside.height, 10), partial(_swatch, tile))
        ui.rounded(swatch, None, theme.LINE, radius=0)
        ui.text(inside.cut_right(16), key, theme.FAINT)
        ui.text(inside, name, theme.GOLD if tile is self.tile else theme.TEXT)


@cached_picture
def _swatch(tile: Tile, side: int) -> pygame.Surface:
    picture = sky((side, side)).copy()
    picture.fblits((layer, (0, 0)) for layer in tile_layers(Level(((tile,),)), PLAIN_PLACE, 0, 0, side))
    if tile in MARKS:
        picture.blit(tile_mark(tile, side))
    return picture
