"""Shows the loading screen while the engine is compiled and loaded."""

import gc
import math
import threading

from waizards.sim.engine_loading import is_compiled, warm_up
from waizards.sim.replays.file_format import load_replay
from waizards.sim.replays.saved_replays import FIRST_BATTLE
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.battle.view import WATCHING, BattleView
from waizards.ui.screens.help import draw_key_group
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, meter, panel
from waizards.ui.widgets.context import ANYWHERE

USUAL_COMPILE_SECONDS = 30
RESULT_SECONDS = 3  # Before the replay starts again.
LOADER_SECONDS = 0.008  # Given to the thread on each frame, so that a slow window cannot starve it.
NOTE = "The engine is being compiled for this computer, once only. Meanwhile, a recorded battle."


class Loading:
    """A worker compiles the engine if need be, while a replay plays. Then a thread loads it here."""

    def __init__(self, app: AppContext) -> None:
        self._compiling = self._view = None
        if not is_compiled():
            self._compiling = app.workers.start(warm_up, lasting=True)
            self._view = view = BattleView(app, load_replay(FIRST_BATTLE).recorded_match(), docked=False)
            view.loop(lambda: view.playback.seek(0), RESULT_SECONDS)
        self._loader = threading.Thread(target=_load, daemon=True)

    def finished(self) -> bool:
        if self._compiling and self._compiling.running:
            return False
        if self._loader.ident is None:
            self._loader.start()
        self._loader.join(LOADER_SECONDS)
        return not self._loader.is_alive()

    def draw(self, ui: Ui, box: Box) -> None:
        if self._view is None:
            ui.text(box, "Waking the wizards…", theme.QUIET, Face.TITLE, 22, "centre")
            return
        side = box.cut_right(336, 8)
        self._view.draw(ui, box)
        inside = panel(ui, side.cut_top(108 + ui.paragraph_height(NOTE, side.width - 24), 8))
        ui.paragraph(inside, "The wizards are learning their spells", theme.GOLD, Face.TITLE, 20, gap=4)
        ui.paragraph(inside, NOTE, theme.QUIET)
        # The compiler reports no progress, so the bar goes by the clock and never quite fills.
        meter(ui, inside.cut_bottom(8), math.tanh(1.5 * ui.time / USUAL_COMPILE_SECONDS), theme.GOLD)
        inside = panel(ui, side)
        for title in (WATCHING, ANYWHERE):
            draw_key_group(ui, inside, title)


def _load() -> None:
    # numba makes a great many lasting objects. Garbage-collecting them would slow the launch and drop frames.
    gc.disable()
    try:
        warm_up()
    finally:
        gc.freeze()
        gc.enable()
