"""Lets the player paint on a level with the mouse, and move its edges."""

from collections.abc import Iterable

from waizards.levels.level import Level, Spot
from waizards.levels.painting import Edge, Mirror, Painting, flood_area, line, rectangle
from waizards.ui import theme
from waizards.ui.battlefield.camera import Camera
from waizards.ui.screens.workshop.painter.level_picture import LevelPicture
from waizards.ui.screens.workshop.painter.toolbar import Tool, Toolbar
from waizards.ui.theme import Colour
from waizards.ui.widgets import Box, Ui, button

MARGIN = 32  # Room round the level for the buttons on its edges.
LARGEST_TILE = 64
EDGE_BUTTONS = ("plus", "Add", 1), ("minus", "Cut", -1)
AXIS = theme.mix(theme.DARK, theme.ARCANE, 0.7)


class LevelCanvas:
    def __init__(self) -> None:
        self.camera = Camera(0, 0, 1)  # As last drawn.
        self.pointed: Spot | None = None
        self._picture = LevelPicture()
        self._anchor: Spot | None = None  # Where a rectangle began, or the brush last was.

    def draw(
        self, ui: Ui, box: Box, painting: Painting, place: str, toolbar: Toolbar, faulty: Iterable[Spot]
    ) -> None:
        ui.rounded(box, theme.DARK, theme.RAISED, radius=8)
        self._draw_edges(ui, box, painting, toolbar.mirror)
        level, room = painting.level, box.inset(MARGIN)
        widest, tallest = level.width * LARGEST_TILE, level.height * LARGEST_TILE
        room = room.centred(min(room.width, widest), min(room.height, tallest))
        self.camera = Camera.fitting(level, ui.rect(room), cropped=False)
        whole = self._box(ui, (0, 0), (level.width - 1, level.height - 1))
        spot = self.camera.tile_at(ui.pixel(ui.mouse))
        self.pointed = spot if ui.hovered(whole) and level.holds(spot) else None
        with ui.showing_errors():
            self._take_mouse(ui, whole, spot, painting, toolbar)
        if self._picture.draw(ui.surface, self.camera, painting.level, place):
            ui.animate()
        ui.rounded(whole.inset(-1), None, theme.FAINT, radius=0)
        if toolbar.mirror.across:
            ui.fill(whole.centred(1, whole.height), AXIS)
        if toolbar.mirror.down:
            ui.fill(whole.centred(whole.width, 1), AXIS)
        for blamed in faulty:
            self._outline(ui, blamed, blamed, theme.DANGER)
        with ui.clipped(whole):
            self._draw_cursor(ui, level, spot, toolbar)

    def _take_mouse(self, ui: Ui, whole: Box, spot: Spot, painting: Painting, toolbar: Toolbar) -> None:
        controls, anchor = ui.controls, self._anchor
        if self.pointed and controls.right_pressed:
            toolbar.tile = painting.level.tile(*spot)
        if self.pointed and controls.pressed:
            painting.end_step()
            anchor = spot
        self._anchor = None  # If the paint is refused, the stroke ends there.
        if anchor is None or not ui.live:
            return
        if toolbar.tool is Tool.FILL:
            painting.paint(flood_area(painting.level, spot), toolbar.tile, toolbar.mirror)
            return
        if toolbar.tool is Tool.BRUSH:
            painting.paint(line(anchor, spot), toolbar.tile, toolbar.mirror)
        elif not controls.down:
            painting.paint(rectangle(anchor, spot), toolbar.tile, toolbar.mirror)
        if ui.held(whole):
            self._anchor = spot if toolbar.tool is Tool.BRUSH else anchor

    def _draw_cursor(self, ui: Ui, level: Level, spot: Spot, toolbar: Toolbar) -> None:
        if self.pointed or self._anchor:
            start = self._anchor or spot
            corners = (toolbar.mirror.images(level, corner, toolbar.tile) for corner in (start, spot))
            for (first, _), (second, _) in zip(*corners, strict=True):
                self._outline(ui, first, second, theme.GOLD if second == spot else theme.ARCANE)

    def _draw_edges(self, ui: Ui, box: Box, painting: Painting, mirror: Mirror) -> None:
        strips: dict[Edge, list[Box]] = {
            "left": box.inset(4).cut_left(24).centred(24, 52).rows(2, 4),
            "right": box.inset(4).cut_right(24).centred(24, 52).rows(2, 4),
            "top": box.inset(4).cut_top(24).centred(52, 24).columns(2, 4),
            "bottom": box.inset(4).cut_bottom(24).centred(52, 24).columns(2, 4),
        }
        for edge, places in strips.items():
            what = "a column" if edge in ("left", "right") else "a row"
            for place, (glyph, verb, step) in zip(places, EDGE_BUTTONS, strict=True):
                if button(ui, place, glyph=glyph, tip=f"{verb} {what} at the {edge}. With Shift, five."):
                    painting.end_step()
                    with ui.showing_errors():
                        painting.resize(edge, step * (5 if ui.controls.shift else 1), mirror)

    def _box(self, ui: Ui, corner: Spot, opposite: Spot) -> Box:
        return ui.box(self.camera.tile_rect(*corner).union(self.camera.tile_rect(*opposite)))

    def _outline(self, ui: Ui, corner: Spot, opposite: Spot, colour: Colour) -> None:
        ui.rounded(self._box(ui, corner, opposite), None, colour, radius=2, thickness=2)
