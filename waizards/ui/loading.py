"""Getting the engine ready while the window stays alive."""

import gc
import math
import threading
from functools import partial

from waizards.arena.readiness import is_compiled, warm_up
from waizards.jobs.service import Workers
from waizards.ui import theme
from waizards.ui.art import portrait
from waizards.ui.screens.help import draw_keys
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, meter, panel

USUAL_COMPILE_SECONDS = 30


class Loading:
    """A worker compiles the engine if need be; then a thread loads it into this process."""

    def __init__(self, workers: Workers) -> None:
        self._compiling = None if is_compiled() else workers.start(warm_up, lasting=True)
        self._loader = threading.Thread(target=_load, daemon=True)

    def finished(self) -> bool:
        if self._compiling and self._compiling.running:
            return False
        if self._loader.ident is None:
            self._loader.start()
        return not self._loader.is_alive()

    def draw(self, ui: Ui, box: Box) -> None:
        if self._compiling is None:
            ui.text(box, "Waking the wizards…", theme.QUIET, Face.TITLE, 22, "centre")
            return
        ui.animate()
        column = box.centred(880, min(box.height, 504))
        for team, place in enumerate(column.cut_top(64, 4).centred(5 * 72, 64).columns(5)):
            hop = 8 * max(0, math.sin(ui.time * 4 - team * 0.7)) ** 2
            ui.picture(place.moved(0, -hop), partial(portrait, "", team))
        ui.text(
            column.cut_top(40), "The wizards are learning their spells", theme.GOLD, Face.TITLE, 28, "centre"
        )
        note = "Compiling the engine for this computer. It happens once, and takes half a minute."
        ui.text(column.cut_top(24, 8), note, theme.QUIET, size=15, align="centre")
        # The compiler reports no progress, so the bar goes by the clock and never quite fills.
        meter(
            ui,
            column.cut_top(8, 24).centred(400, 8),
            math.tanh(1.5 * ui.time / USUAL_COMPILE_SECONDS),
            theme.GOLD,
        )
        draw_keys(ui, panel(ui, column, padding=20))


def _load() -> None:
    # numba makes a great many lasting objects. Sweeping them would slow the launch, and later drop frames.
    gc.disable()
    try:
        warm_up()
    finally:
        gc.freeze()
        gc.enable()
