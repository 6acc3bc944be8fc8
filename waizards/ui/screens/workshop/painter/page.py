"""Lays out the Levels page, and switches between painting a level and a fight on it."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from waizards.errors import BadInput, counted
from waizards.levels.file_format import is_level_file
from waizards.levels.flaws import Flaw, flaws
from waizards.levels.level_document import BLANK, UNNAMED, LevelDocument, last_path, unnamed_path
from waizards.levels.place_names import PLACES, place_of
from waizards.storage.library import FIRST_SCRIPT, LEVELS, SCRIPTS
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.file_buttons import draw_new, draw_picker, draw_saving, draw_undoing, save_or_confirm
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.workshop.painter.level_canvas import LevelCanvas
from waizards.ui.screens.workshop.painter.preview_battle import PreviewBattle
from waizards.ui.screens.workshop.painter.toolbar import Toolbar
from waizards.ui.screens.workshop.request import PageRequest, WorkshopRequest
from waizards.ui.screens.workshop.tab import Page
from waizards.ui.tab_requests import TabRequest
from waizards.ui.widgets import Box, Prompt, Ui, banner, button, panel, picker

SIDE_WIDTH = 208

_flaws_of = lru_cache(maxsize=1)(flaws)


class LevelsPage(Page):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.toolbar, self.canvas = Toolbar(), LevelCanvas()
        self.preview: PreviewBattle | None = None
        self._flaws: list[Flaw] = []
        self._scripts = [FIRST_SCRIPT, FIRST_SCRIPT]
        try:
            self.document = LevelDocument(last_path())
        except BadInput as error:
            app.ui.show_error(error)
            self.document = LevelDocument(unnamed_path())

    @property
    def caption(self) -> str:
        return self.document.name

    def receive(self, request: TabRequest) -> None:
        if isinstance(request, PageRequest) and request.subject:
            self._open(Path(request.subject))

    def drop(self, paths: Sequence[Path]) -> None:
        if is_level_file(paths[0]):
            self._open(paths[0])
        else:
            self.app.go(WorkshopRequest(paths[0]))

    def save(self) -> None:
        self.document.keep()
        self.document.draft.flush()

    def draw_tools(self, ui: Ui, box: Box) -> None:
        level = self.document.level
        ready = len(self.document.painting.level.spawns) > 1
        label, glyph = ("Paint", "edit") if self.preview else ("Try it", "play")
        tip = "Back to painting" if self.preview else "Fight on the level as it stands"
        place = box.cut_right(96, 8)
        if button(ui, place, label, glyph=glyph, tip=tip, key="T", style="primary", enabled=ready):
            ui.behind_fade(self._switch_preview)
        ui.hints["T"] = label.lower()
        tip = "Take the level and its two teams to the Arena"
        if button(ui, box.cut_right(88, 8), "Arena", glyph="swords", tip=tip, enabled=ready):
            self.app.go(ArenaRequest(tuple(map(SCRIPTS.find, self._scripts)), level))
        self._draw_file_buttons(ui, box)

    def _switch_preview(self) -> None:
        self.preview = None if self.preview else PreviewBattle(self.app, self.document.level, self._scripts)

    def _open(self, path: Path) -> None:
        self.save()
        self.document, self.preview = LevelDocument(path), None

    def _draw_file_buttons(self, ui: Ui, box: Box) -> None:
        document, draft = self.document, self.document.draft

        def save(write: Callable[[Any], None], argument: object) -> None:
            write(argument)
            ui.toast(f"Saved {document.name}. It is in the Arena's list of levels.", theme.HEALTH)

        draw_picker(ui, box, draft, lambda: {UNNAMED: unnamed_path()} | LEVELS.listing(), self._open)
        draw_new(ui, box, LEVELS, BLANK, self._open)
        saving, renaming = draw_saving(ui, box, draft, "Save among your own levels")
        if saving and document.saves_in_place:
            save_or_confirm(ui, draft, partial(save, document.save))
        elif saving or renaming:
            name = "level" if document.name == UNNAMED else document.name.removeprefix(LEVELS.prefix)
            ui.open(Prompt("Save the level as", f"my_{name}", "Save", partial(save, document.save_as)))
        draw_undoing(ui, box, document.painting)
        tip = "Go back to the saved level. Undo brings your painting back."
        if button(ui, box.cut_left(32, 12), glyph="again", tip=tip, key="Ctrl+D"):
            document.revert()

    def draw(self, ui: Ui, box: Box) -> None:
        document, side = self.document, panel(ui, box.cut_left(SIDE_WIDTH, 8))
        if self.preview and self.preview.level == document.painting.level:
            self.preview.draw(ui, side, box)
            if ui.escaped("back to painting"):
                self.preview = None
            return
        self.preview = None
        with ui.key_group("Painting"):
            self.toolbar.draw(ui, side)
        if document.draft.problem:
            banner(ui, box, document.draft.problem)
        status = box.cut_bottom(36, 8)
        faulty = [spot for flaw in self._flaws for spot in flaw.spots]
        self.canvas.draw(ui, box, document.painting, place_of(document.level), self.toolbar, faulty)
        if not ui.controls.down:  # A stroke on a large level has no time to spare for these.
            document.keep()
            self._flaws = _flaws_of(document.painting.level)
        self._draw_place_picker(ui, status.cut_right(120, 8))
        self._draw_status(ui, panel(ui, status, padding=8))

    def _draw_place_picker(self, ui: Ui, box: Box) -> None:
        names = [place.title() for place in PLACES]
        chosen = place_of(self.document.level).title()
        picker(ui, box, chosen, lambda: names, lambda name: self.document.painting.set_place(name.lower()))

    def _draw_status(self, ui: Ui, box: Box) -> None:
        level, pointed = self.document.painting.level, self.canvas.pointed
        where = f"column {pointed[0] + 1}, row {pointed[1] + 1}  ·  " if pointed else ""
        size = f"{where}{level.width} by {level.height}  ·  {counted(len(level.spawns), 'spawn')}"
        if objectives := level.objectives_text:
            size += f"  ·  {objectives}"
        box.cut_right(ui.text(box.inset(4, 0), size, theme.QUIET, align="right"), 16)
        warnings = " ".join(flaw.text for flaw in self._flaws)
        glyph, colour = ("warning", theme.GOLD) if warnings else ("check", theme.HEALTH)
        ui.glyph(box.cut_left(24, 4), glyph, colour)
        ui.text(box, warnings or "Every spawn can reach the others.", colour if warnings else theme.QUIET)
        ui.tip(box, warnings)
