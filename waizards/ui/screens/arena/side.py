"""Beside the battle: who is alive, the selected wizard, and its script."""

import math
from collections.abc import Sequence
from functools import partial

import pygame

from waizards.arena.frames import Status
from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import wizard_name
from waizards.ui.code import Listing
from waizards.ui.screens.workshop.commission import Commission
from waizards.ui.script_file import ScriptFile
from waizards.ui.widgets import Box, Scroll, Ui, banner, button, button_width, panel

PIP = 18
NAME_WIDTH = 88
COUNT_WIDTH = 64
DEAD = Status.GONE | Status.LICH


class SidePanel:
    def __init__(self, view: BattleView) -> None:
        self.view = view
        self.listing = Listing()
        self._roster = Scroll()
        self._shown: ScriptFile | None = None

    def show(self, file: ScriptFile) -> None:
        """Turns to that script, letting go of a selected wizard that runs another."""
        if file is not self._shown:
            self._shown, self.view.selected = file, None

    def draw(self, ui: Ui, box: Box, files: Sequence[ScriptFile]) -> None:
        view, players = self.view, self.view.match.stage.players
        crews: list[list[int]] = [[] for _ in files]  # The wizards of each script.
        for wizard in sorted(range(len(players)), key=lambda wizard: players[wizard].team):
            crews[players[wizard].team % len(files)].append(wizard)
        if view.selected is not None:
            self._shown = files[players[view.selected].team % len(files)]
        file = self._shown = next((file for file in files if file is self._shown), files[0])
        self._draw_roster(ui, box, files, crews)
        self._draw_script(ui, box, file, files)

    def _draw_roster(self, ui: Ui, box: Box, files: Sequence[ScriptFile], crews: list[list[int]]) -> None:
        across = int((box.width - NAME_WIDTH - COUNT_WIDTH - 40) // PIP)
        heights = [math.ceil(len(crew) / across) * PIP + 10 for crew in crews]
        most = box.height * (0.3 if self.view.selected is None else 0.16)
        inside = panel(ui, box.cut_top(min(sum(heights), most) + 12, 8), padding=6)
        with self._roster.area(ui, inside, sum(heights)) as content:
            for file, crew, height in zip(files, crews, heights, strict=True):
                line = content.cut_top(height)
                if ui.shows(line):
                    self._draw_crew(ui, line, file, crew, across, len(files) > 1 and file is self._shown)

    def _draw_crew(
        self, ui: Ui, box: Box, file: ScriptFile, crew: list[int], across: int, chosen: bool
    ) -> None:
        stage, wizards = self.view.match.stage, self.view.playback.frame.wizards
        if chosen or ui.hovered(box):
            ui.plate(box, theme.RAISED)
        rest = box.inset(6, 5)
        alive = sum(not wizards[wizard].status & DEAD for wizard in crew)
        ink = theme.DANGER if file.error else theme.GOLD if chosen else theme.TEXT if alive else theme.FAINT
        count = f"{alive} alive" if alive else "out"
        ui.text(rest.cut_right(COUNT_WIDTH).cut_top(PIP), count, theme.QUIET, align="right")
        pips = rest.cut_right(min(across, len(crew)) * PIP, 4)
        ui.text(rest.cut_top(PIP), stage.players[crew[0]].name, ink)
        ui.tip(box, f"{alive} of {len(crew)} alive", title=stage.players[crew[0]].name)
        for place, wizard in enumerate(crew):
            pip = Box(pips.x + place % across * PIP, pips.y + place // across * PIP, PIP, PIP)
            if wizard == self.view.selected:
                ui.plate(pip.inset(-1), None, theme.TEXT, radius=4)
            if wizards[wizard].status & DEAD:
                ui.glyph(pip, "close", theme.FAINT, 12)
            else:
                ui.picture(pip.inset(1), partial(team_badge, stage.players[wizard].team))
            if ui.hovered(pip):
                ui.tip(
                    pip,
                    f"{wizards[wizard].health} health. Click to select.",
                    title=wizard_name(stage, wizard),
                )
            if ui.clicked(pip):
                self.view.selected = None if wizard == self.view.selected else wizard
        if ui.clicked(box):
            self.show(file)

    def _draw_script(self, ui: Ui, box: Box, file: ScriptFile, files: Sequence[ScriptFile]) -> None:
        self._draw_file(ui, box, file)
        for broken in [other for other in (file, *files) if other.error][:1]:
            which = "" if broken is file else f"{broken.path.name}: "
            meanwhile = "The last good version runs on." if broken.text else "Its wizards stand still."
            banner(ui, box, f"{which}{broken.problem}\n{meanwhile}")
        for changed in [other for other in (file, *files) if other.changed][:1]:
            hint = banner(ui, box, f"{changed.path.name} has changed. Press L.", theme.GOLD, "edit")
            if ui.clicked(hint):
                ui.controls.press("L")
        if self.view.selected is not None:
            self.view.inspector.draw(ui, box)
            return
        box = panel(ui, box, padding=6)
        ui.text(box.cut_bottom(22, 4), "Click a wizard to see it think.", theme.QUIET, align="centre")
        warnings = {warning.line: warning.text for warning in file.warnings}
        line = self.listing.draw(ui, box, file.text, dict.fromkeys(warnings, theme.GOLD))
        if line in warnings:
            ui.tip(box, warnings[line], title=f"Line {line}")

    def _draw_file(self, ui: Ui, box: Box, file: ScriptFile) -> None:
        """Its path, and what can be done with it. Cuts what that takes off the top of the box."""
        path, edit_width = str(file.path), button_width(ui, "Edit", "edit")
        height = max(32, ui.paragraph_height(path, box.width - edit_width - 60))
        words = panel(ui, box.cut_top(height + 12, 8), padding=6)
        tools = words.cut_right(edit_width + 36, 8).centred(edit_width + 36, 32)
        tip = "Open this script in the Workshop"
        if button(ui, tools.cut_right(edit_width, 4), "Edit", glyph="edit", tip=tip, key="E"):
            self.view.app.go("Workshop", Commission(file.path))
        if button(ui, tools, glyph="again", tip="Reload the scripts from disk", key="L", style="quiet"):
            ui.controls.press("L")
        words.cut_left(4)
        ui.tip(words, "Click to copy the path")
        if ui.clicked(words):
            pygame.scrap.put_text(theme.printable(path))
            ui.toast("Copied the path")
        ink = theme.mix(theme.QUIET, theme.TEXT, ui.glow(words))
        ui.paragraph(words.centred(words.width, ui.paragraph_height(path, words.width)), path, ink)
