"""Draws the panel beside the battle: who is alive, the selected wizard, and its script."""

import math
from collections.abc import Callable, Container, Mapping
from functools import partial

from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import script_title, wizard_name
from waizards.ui.battlefield.animated_wizards import OUT
from waizards.ui.screens.arena.reload_comparison import ReloadComparison
from waizards.ui.script_highlighting import Listing
from waizards.ui.theme import Colour
from waizards.ui.watched_script import WatchedScript
from waizards.ui.widgets import Box, Scroll, Ui, banner, button, button_width, panel
from waizards.ui.widgets.cached_layer import CachedLayer
from waizards.ui.widgets.clipboard import copy_text

BADGE = 18
NAME_WIDTH = 88
COUNT_WIDTH = 64

EditScript = Callable[[WatchedScript], object]


class Roster:
    """The roster has a row for each script, with a badge for each of its wizards."""

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.chosen = ""  # The name whose script is on show: always the selected wizard's.
        self._scroll, self._layer = Scroll(), CachedLayer()

    def choose(self, name: str) -> None:
        if name != self.chosen:
            self.chosen = name
            self.playback.select(None)

    def draw(self, ui: Ui, box: Box, broken: Container[str] = ()) -> None:
        """Draw the roster, in room cut off the top of the box. `broken` names scripts with errors."""
        players, selected = self.playback.source.scene.players, self.playback.selected
        groups: dict[str, list[int]] = {}
        for wizard in sorted(range(len(players)), key=lambda wizard: players[wizard].team):
            groups.setdefault(players[wizard].name, []).append(wizard)
        wanted = self.chosen if selected is None else players[selected].name
        self.chosen = wanted if wanted in groups else next(iter(groups))
        across = int((box.width - NAME_WIDTH - COUNT_WIDTH - 40) // BADGE)
        heights = [math.ceil(len(group) / across) * BADGE + 10 for group in groups.values()]
        most = box.height * (0.3 if selected is None else 0.13)
        place = box.cut_top(min(sum(heights), most) + 12, 8)
        fallen = [each.status & OUT for each in self.playback.frame.wizards]
        key = players, fallen, selected, self.chosen, broken, self.playback.source.scene.mode
        self._layer.draw(ui, place, key, partial(self._draw_rows, ui, place, groups, heights, across, broken))

    def _draw_rows(
        self,
        ui: Ui,
        box: Box,
        groups: Mapping[str, list[int]],
        heights: list[int],
        across: int,
        broken: Container[str],
    ) -> None:
        with self._scroll.area(ui, panel(ui, box, padding=6), sum(heights)) as content:
            for (name, group), height in zip(groups.items(), heights, strict=True):
                line = content.cut_top(height)
                if ui.shows(line):
                    chosen = len(groups) > 1 and name == self.chosen
                    if chosen or ui.hovered(line):
                        ui.rounded(line, theme.RAISED)
                    ink = theme.DANGER if name in broken else theme.GOLD if chosen else theme.TEXT
                    self._draw_row(ui, line, name, group, across, ink)

    def _draw_row(self, ui: Ui, box: Box, name: str, group: list[int], across: int, ink: Colour) -> None:
        rest = box.inset(6, 5)
        alive = sum(not self.playback.frame.wizards[wizard].status & OUT for wizard in group)
        count = f"{alive} alive" if alive or self.playback.source.scene.mode.is_scored else "out"
        ui.text(rest.cut_right(COUNT_WIDTH).cut_top(BADGE), count, theme.QUIET, align="right")
        badges = rest.cut_right(min(across, len(group)) * BADGE, 4)
        ui.text(rest.cut_top(BADGE), script_title(name), ink if alive else theme.mix(ink, theme.PANEL, 0.5))
        ui.tip(box, f"{alive} of {len(group)} alive", title=script_title(name))
        for place, wizard in enumerate(group):
            row, column = divmod(place, across)
            self._draw_badge(ui, Box(badges.x + column * BADGE, badges.y + row * BADGE, BADGE, BADGE), wizard)
        if ui.clicked(box):
            self.choose(name)

    def _draw_badge(self, ui: Ui, box: Box, wizard: int) -> None:
        playback = self.playback
        scene, view = playback.source.scene, playback.frame.wizards[wizard]
        if wizard == playback.selected:
            ui.rounded(box.inset(-1), None, theme.TEXT, radius=4)
        if view.status & OUT:
            ui.glyph(box, "close", theme.FAINT, 12)
        else:
            ui.picture(box.inset(1), partial(team_badge, scene.players[wizard].team))
        if ui.hovered(box):
            ui.tip(box, f"{view.health} health. Click to inspect.", title=wizard_name(scene, wizard))
        if ui.clicked(box):
            playback.select(None if wizard == playback.selected else wizard)


class SidePanel:
    def __init__(self, view: BattleView) -> None:
        self.view = view
        self.roster = Roster(view.playback)
        self.listing, self._layer = Listing(), CachedLayer()
        self.comparison: ReloadComparison | None = None

    def compare(self, comparison: ReloadComparison | None) -> None:
        if self.comparison:
            self.comparison.job.cancel()
        self.comparison = comparison

    def draw(self, ui: Ui, box: Box, files: Mapping[str, WatchedScript], edit: EditScript) -> None:
        """Draw the panel. `files` holds the running scripts, by the name of their wizards."""
        self.roster.draw(ui, box, {name for name, file in files.items() if file.error})
        file = self.draw_file(ui, box, files, edit)
        self.draw_script(ui, box, file.text, {warning.line: warning.text for warning in file.warnings})

    def draw_file(
        self, ui: Ui, box: Box, files: Mapping[str, WatchedScript], edit: EditScript
    ) -> WatchedScript:
        """Draw the chosen file's name and any news of it in room cut off the top, and return the file."""
        file = files.get(self.roster.chosen) or next(iter(files.values()))
        self._draw_file_bar(ui, panel(ui, box.cut_top(44, 8), padding=6), file, edit)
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
        return file

    def draw_script(self, ui: Ui, box: Box, text: str, warnings: Mapping[int, str] | None = None) -> None:
        """Draw the inspector, or the script's text if no wizard is selected."""
        if self.view.selected is not None:
            self.view.inspector.draw(ui, box)
        else:
            self._layer.draw(
                ui, box, (text, warnings), partial(self._draw_listing, ui, box, text, warnings or {})
            )

    def _draw_listing(self, ui: Ui, box: Box, text: str, warnings: Mapping[int, str]) -> None:
        box = panel(ui, box, padding=6)
        ui.text(box.cut_bottom(22, 4), "Click a wizard to see it think.", theme.QUIET, align="centre")
        line = self.listing.draw(ui, box, text, dict.fromkeys(warnings, theme.GOLD))
        if line and line in warnings:
            ui.tip(box, warnings[line], title=f"Line {line}")

    def _draw_file_bar(self, ui: Ui, box: Box, file: WatchedScript, edit: EditScript) -> None:
        tip, place = "Open this script in the Workshop", box.cut_right(button_width(ui, "Edit", "edit"), 4)
        if button(ui, place, "Edit", glyph="edit", tip=tip, key="E", about=tip):
            edit(file)
        tip = "Reload the scripts from disk"
        if button(ui, box.cut_right(32, 8), glyph="again", tip=tip, key="L", style="quiet"):
            ui.controls.press("L")
        box.cut_left(4)
        ui.tip(box, f"{file.path}\nClick to copy the path, and open it in any editor.")
        if ui.clicked(box):
            copy_text(theme.printable(str(file.path)))
            ui.toast("Copied the path")
        ink = theme.mix(theme.QUIET, theme.TEXT, ui.hover_fade(box))
        ui.glyph(box.cut_left(16, 6), "copy", ink, 16)
        ui.text(box, file.path.name, ink)
