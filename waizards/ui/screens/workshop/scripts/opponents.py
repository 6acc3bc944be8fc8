"""Choosing the opponents."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from waizards.errors import counted
from waizards.storage.library import FIRST_SCRIPT, SCRIPTS
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.script_file import ScriptFile
from waizards.ui.widgets import Box, Dialog, Scroll, Ui, button, row

ACROSS = 2


def bundled_styles() -> dict[str, Path]:
    return {path.stem: path for path in SCRIPTS.files_in(SCRIPTS.bundled_folder) if path.stem != FIRST_SCRIPT}


class OpponentPicker(Dialog):
    """`then` gets their names, or none if they are the bundled styles."""

    title = "Choose the opponents"
    size = 920, 600

    def __init__(self, chosen: Sequence[str], then: Callable[[Sequence[str]], object]) -> None:
        self.then, self.shelf, self.styles = then, list(SCRIPTS.listing().items()), set(bundled_styles())
        self.chosen = set(chosen or self.styles) & {name for name, _ in self.shelf}
        self._files: dict[Path, ScriptFile] = {}
        self._scroll = Scroll()

    def conclude(self, ui: Ui, box: Box) -> None:
        if self.footer(ui, box, f"Fight {counted(len(self.chosen), 'script')}", enabled=bool(self.chosen)):
            self.close(ui)
            self.then(() if self.chosen == self.styles else sorted(self.chosen))

    def draw(self, ui: Ui, box: Box) -> None:
        foot = box.inset().cut_bottom(36)
        self.conclude(ui, box)
        if button(ui, foot.cut_left(112, 8), "Every style"):
            self.chosen = self.styles.copy()
        if button(ui, foot.cut_left(72), "Clear", enabled=bool(self.chosen)):
            self.chosen = set()
        for number, line in self._scroll.rows(ui, box, math.ceil(len(self.shelf) / ACROSS), 52):
            for card, entry in zip(line.columns(ACROSS), self.shelf[number * ACROSS :], strict=False):
                self._draw_script(ui, card.inset(0, 2), *entry)

    def _draw_script(self, ui: Ui, box: Box, name: str, path: Path) -> None:
        if path not in self._files:
            self._files[path] = ScriptFile(path)
        file, chosen = self._files[path], name in self.chosen
        if row(ui, box, chosen) and (chosen or not file.error):
            ui.play("click")
            self.chosen ^= {name}
        ui.tip(box, file.summary, title=name)
        box = box.inset(8, 4)
        ui.glyph(box.cut_right(20, 4), "check" if chosen else "plus", theme.GOLD if chosen else theme.FAINT)
        if file.error:
            ui.glyph(box.cut_left(32, 8), "warning", theme.DANGER)
        else:
            ui.picture(box.cut_left(32, 8), partial(icon, file.script().loadout.basic))
        ui.text(box.cut_top(20), name, theme.GOLD if chosen else theme.TEXT, size=15)
        ui.text(box, file.summary, theme.DANGER if file.error else theme.QUIET)
