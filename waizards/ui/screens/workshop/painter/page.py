"""Lays the painter out, and swaps the level for a fight on it and back."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from waizards.errors import BadInput, counted
from waizards.levels.file_format import looks_like_level
from waizards.levels.flaws import Flaw, flaws
from waizards.levels.level_document import LevelDocument, last_path, unnamed_path
from waizards.storage.files import read_text
from waizards.storage.library import FIRST_SCRIPT, SCRIPTS
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.workshop.painter.file_bar import draw_filing
from waizards.ui.screens.workshop.painter.level_canvas import LevelCanvas
from waizards.ui.screens.workshop.painter.preview_battle import PreviewBattle
from waizards.ui.screens.workshop.painter.toolbar import Toolbar
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.screens.workshop.tab import Page
from waizards.ui.widgets import Box, Ui, banner, button, panel

SIDE_WIDTH = 208

_flaws_of = lru_cache(maxsize=1)(flaws)


class LevelsPage(Page):
    """The payload is the path of a level."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.kit, self.sheet = Toolbar(), LevelCanvas()
        self.tryout: PreviewBattle | None = None
        self._flaws: list[Flaw] = []
        self._scripts = [FIRST_SCRIPT, FIRST_SCRIPT]
        try:
            self.easel = LevelDocument(last_path())
        except BadInput as error:
            app.ui.complain(error)
            self.easel = LevelDocument(unnamed_path())

    @property
    def caption(self) -> str:
        return self.easel.name

    def receive(self, payload: object) -> None:
        if isinstance(payload, Path):
            self.save()
            self.easel, self.tryout = LevelDocument(payload), None

    def drop(self, paths: Sequence[Path]) -> None:
        if looks_like_level(read_text(paths[0])):
            self.receive(paths[0])
        else:
            self.app.go("Workshop", WorkshopRequest(paths[0]))

    def save(self) -> None:
        self.easel.keep()
        self.easel.draft.flush()

    def draw_tools(self, ui: Ui, box: Box) -> None:
        level = self.easel.level
        ready = len(self.easel.painting.level.spawns) > 1
        label, glyph = ("Paint", "edit") if self.tryout else ("Try it", "play")
        tip = "Back to painting" if self.tryout else "Fight on the level as it stands"
        place = box.cut_right(96, 8)
        if button(ui, place, label, glyph=glyph, tip=tip, key="T", style="primary", enabled=ready):
            self.tryout = None if self.tryout else PreviewBattle(self.app, level, self._scripts)
        ui.hints["T"] = label.lower()
        tip = "Take the level and its two teams to the Arena"
        if button(ui, box.cut_right(88, 8), "Arena", glyph="swords", tip=tip, enabled=ready):
            self.app.go("Arena", ArenaRequest(tuple(map(SCRIPTS.find, self._scripts)), level))
        draw_filing(ui, box, self.easel, self.receive)

    def draw(self, ui: Ui, box: Box) -> None:
        easel, side = self.easel, panel(ui, box.cut_left(SIDE_WIDTH, 8))
        if self.tryout and self.tryout.level == easel.painting.level:
            self.tryout.draw(ui, side, box)
            if ui.escaped("back to painting"):
                self.tryout = None
            return
        self.tryout = None
        with ui.key_group("Painting"):
            self.kit.draw(ui, side)
        if easel.draft.problem:
            banner(ui, box, easel.draft.problem)
        status = box.cut_bottom(36, 8)
        blamed = [spot for flaw in self._flaws for spot in flaw.spots]
        self.sheet.draw(ui, box, easel.painting, self.kit, blamed)
        if not ui.controls.down:  # A stroke on a large level has no time to spare for these.
            easel.keep()
            self._flaws = _flaws_of(easel.painting.level)
        self._draw_status(ui, panel(ui, status, padding=8))

    def _draw_status(self, ui: Ui, box: Box) -> None:
        level, pointed = self.easel.painting.level, self.sheet.pointed
        where = f"column {pointed[0] + 1}, row {pointed[1] + 1}  ·  " if pointed else ""
        size = f"{where}{level.width} by {level.height}  ·  {counted(len(level.spawns), 'spawn')}"
        box.cut_right(ui.text(box.inset(4, 0), size, theme.QUIET, align="right"), 16)
        warnings = " ".join(flaw.text for flaw in self._flaws)
        glyph, colour = ("warning", theme.GOLD) if warnings else ("check", theme.HEALTH)
        ui.glyph(box.cut_left(24, 4), glyph, colour)
        ui.text(box, warnings or "Every spawn can reach the others.", colour if warnings else theme.QUIET)
        ui.tip(box, warnings)
