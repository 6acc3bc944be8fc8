"""Lets the player choose any number of scripts."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path

from waizards.errors import counted
from waizards.script.syntax.tree import Script
from waizards.storage.library import SCRIPTS, bundled_styles
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.battle.wording import script_title
from waizards.ui.watched_script import WatchedScript
from waizards.ui.widgets import Box, Dialog, Scroll, Ui, button, row

COLUMNS = 2
SCRIPT_HEIGHT = 64


class ScriptsPicker(Dialog):
    """This dialog calls `then` with the chosen names. `without`, if given, labels choosing none."""

    size = 920, 600

    def __init__(
        self, title: str, chosen: Iterable[str], then: Callable[[Sequence[str]], object], without: str = ""
    ) -> None:
        self.title, self.then, self.without = title, then, without
        self.files = list(SCRIPTS.listing().items())
        self.chosen = set(chosen) & {name for name, _ in self.files}
        self._file = cache(WatchedScript)
        self._scroll = Scroll()

    def draw(self, ui: Ui, box: Box) -> None:
        foot, label = self.footer_line(box), f"{self.title} {counted(len(self.chosen), 'script')}"
        label = label if self.chosen else self.without or label
        if self.footer(ui, box, label, enabled=bool(self.chosen or self.without)):
            self.close(ui)
            ui.behind_fade(partial(self.then, sorted(self.chosen)))
        if button(ui, foot.cut_left(112, 8), "Every style"):
            self.chosen = set(bundled_styles())
        if button(ui, foot.cut_left(72), "Clear", enabled=bool(self.chosen)):
            self.chosen = set()
        for number, card in self._scroll.grid(ui, box, len(self.files), COLUMNS, SCRIPT_HEIGHT + 4):
            self._draw_script(ui, card.inset(0, 2), *self.files[number])

    def _draw_script(self, ui: Ui, box: Box, name: str, path: Path) -> None:
        file, chosen = self._file(path), name in self.chosen
        if row(ui, box, chosen) and (chosen or not file.error):
            ui.play("click")
            self.chosen ^= {name}
        ui.tip(box, f"{file.summary}\n{path}".strip())
        box = box.inset(8, 4)
        ui.glyph(box.cut_right(20, 4), "check" if chosen else "plus", theme.GOLD if chosen else theme.FAINT)
        if file.error:
            ui.glyph(box.cut_left(32, 8), "warning", theme.DANGER)
        else:
            _draw_basics(ui, box.cut_left(32, 8), file.script())
        draw_script_name(ui, box, name, file, chosen)


def _draw_basics(ui: Ui, box: Box, script: Script) -> None:
    """Draw a script's basic spell, or in the same room those of a team's first four members."""
    square = box.centred(box.width, box.width)
    quarters = [*square.cut_top(box.width / 2).columns(2, 0), *square.columns(2, 0)]
    for place, wizard in zip(quarters if script.members else [box], script.wizards, strict=False):
        ui.picture(place, partial(icon, wizard.loadout.basic))


def draw_script_name(ui: Ui, box: Box, name: str, file: WatchedScript, chosen: bool) -> None:
    """Draw a script's name with two lines of its summary below."""
    ui.text(box.cut_top(20), script_title(name), theme.GOLD if chosen else theme.TEXT, size=15)
    first, *rest = ui.wrap(file.summary, box.width, size=13) or [""]
    for line in (first, " ".join(rest)):
        ui.text(box.cut_top(17), line, theme.DANGER if file.error else theme.QUIET, size=13)
