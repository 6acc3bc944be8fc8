"""The replay picker."""

from collections.abc import Callable
from pathlib import Path

from waizards.sim.replays.saved_replays import REPLAYS
from waizards.ui import theme
from waizards.ui.widgets import Box, Dialog, Scroll, Ui, choice_list


class ReplayPicker(Dialog):
    title = "Open a replay"
    size = 640, 480

    def __init__(self, then: Callable[[Path], None]) -> None:
        self.then = then
        self.files = dict(reversed(REPLAYS.listing().items()))  # Names begin with the date.
        self._scroll = Scroll()

    def draw(self, ui: Ui, box: Box) -> None:
        note = (
            f"F9 saves any battle in {REPLAYS.own_folder}\nTo open one from elsewhere, drop it on the window."
        )
        ui.paragraph(box.cut_bottom(ui.paragraph_height(note, box.width), 12), note, theme.QUIET)
        ui.plate(box, theme.VOID)
        if not self.files:
            ui.glyph(box.moved(0, -32), "film", theme.LINE, 56)
            ui.text(box.moved(0, 20), "No replays yet", theme.QUIET, size=16, align="centre")
        names = list(self.files)
        clicked = choice_list(ui, box.inset(4), self._scroll, names, None)
        if clicked is not None:
            self.close(ui)
            self.then(self.files[names[clicked]])
