"""Draws the panel beside the battle: who is alive, the selected wizard, and its script."""

from collections.abc import Mapping

from waizards.ui import theme
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.arena.reload_comparison import ReloadComparison
from waizards.ui.screens.arena.roster import Roster
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.script_highlighting import Listing
from waizards.ui.watched_script import WatchedScript
from waizards.ui.widgets import Box, Ui, banner, button, button_width, panel
from waizards.ui.widgets.clipboard import copy_text


class SidePanel:
    def __init__(self, view: BattleView) -> None:
        self.view = view
        self.roster = Roster(view.playback)
        self.listing = Listing()
        self.comparison: ReloadComparison | None = None

    def compare(self, comparison: ReloadComparison | None) -> None:
        if self.comparison:
            self.comparison.job.cancel()
        self.comparison = comparison

    def draw(self, ui: Ui, box: Box, files: Mapping[str, WatchedScript]) -> None:
        """Draw the panel. `files` holds the running scripts, by the name of their wizards."""
        self.roster.draw(ui, box, {name for name, file in files.items() if file.error})
        file = files[self.roster.chosen]
        self._draw_file(ui, box, file)
        for broken in [other for other in (file, *files.values()) if other.error][:1]:
            which = "" if broken is file else f"{broken.path.name}: "
            meanwhile = "The last good version runs on." if broken.text else "Its wizards stand still."
            banner(ui, box, f"{which}{broken.problem}\n{meanwhile}")
        for changed in [other for other in (file, *files.values()) if other.changed][:1]:
            self.compare(None)
            hint = banner(ui, box, f"{changed.path.name} has changed. Press L.", theme.GOLD, "edit")
            if ui.clicked(hint):
                ui.controls.press("L")
        if self.comparison and self.comparison.draw(ui, box):
            self.compare(None)
        self.draw_script(ui, box, file.text, {warning.line: warning.text for warning in file.warnings})

    def draw_script(self, ui: Ui, box: Box, text: str, warnings: Mapping[int, str] | None = None) -> None:
        """Draw the inspector, or the script's text if no wizard is selected."""
        if self.view.selected is not None:
            self.view.inspector.draw(ui, box)
            return
        box = panel(ui, box, padding=6)
        ui.text(box.cut_bottom(22, 4), "Click a wizard to see it think.", theme.QUIET, align="centre")
        line = self.listing.draw(ui, box, text, dict.fromkeys(warnings or (), theme.GOLD))
        if warnings and line and line in warnings:
            ui.tip(box, warnings[line], title=f"Line {line}")

    def _draw_file(self, ui: Ui, box: Box, file: WatchedScript) -> None:
        """Draw the file's path and buttons, in room cut off the top of the box."""
        path, edit_width = str(file.path), button_width(ui, "Edit", "edit")
        height = max(32, ui.paragraph_height(path, box.width - edit_width - 60))
        words = panel(ui, box.cut_top(height + 12, 8), padding=6)
        tools = words.cut_right(edit_width + 36, 8).centred(edit_width + 36, 32)
        tip = "Open this script in the Workshop"
        if button(ui, tools.cut_right(edit_width, 4), "Edit", glyph="edit", tip=tip, key="E", about=tip):
            self.view.app.go("Workshop", WorkshopRequest(file.path))
        if button(ui, tools, glyph="again", tip="Reload the scripts from disk", key="L", style="quiet"):
            ui.controls.press("L")
        words.cut_left(4)
        ui.tip(words, "Click to copy the path")
        if ui.clicked(words):
            copy_text(theme.printable(path))
            ui.toast("Copied the path")
        ink = theme.mix(theme.QUIET, theme.TEXT, ui.glow(words))
        ui.paragraph(words.centred(words.width, ui.paragraph_height(path, words.width)), path, ink)
