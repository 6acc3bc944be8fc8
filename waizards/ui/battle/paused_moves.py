"""Finds what is about to happen in a paused match, and draws the key to its marks."""

from functools import partial
from threading import Event as Flag

from waizards.jobs.thread_task import ThreadTask
from waizards.sim.frames import Frame
from waizards.sim.intents import NextMoves, next_moves
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.battle.playback import Playback
from waizards.ui.widgets import Box, Ui

MOST_WITHOUT_THREAD = 24  # Wizards.
KEY = "Arrow: next step   Icon: next spell   Hourglass: waits   Dotted line: target   Gold stripes: danger"


class PausedMoves:
    """This keeps the next moves of the frame on show. Slow ones are worked out on a thread."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._frame: Frame | None = None
        self._moves: NextMoves | None = None
        self._task: ThreadTask[NextMoves] | None = None
        self._unwanted = Flag()

    def find(self, ui: Ui) -> NextMoves | None:
        """Return the next moves, or None unless a live match is paused and they are known."""
        playback, match = self._playback, self._playback.source
        if (
            not isinstance(match, Match)
            or not playback.paused
            or playback.held
            or playback.is_busy
            or match.over
        ):
            self._forget()
            return None
        if playback.frame is not self._frame:
            self._forget()
            self._frame = playback.frame
            if match.is_costly or len(playback.frame.wizards) > MOST_WITHOUT_THREAD:
                self._unwanted = Flag()
                self._task = ThreadTask(partial(next_moves, match.copy(self._unwanted)))
            else:
                self._moves = next_moves(match.copy())
        if self._task and self._task.future.done():
            self._moves, self._task = self._task.future.result(), None
        if self._task:
            ui.animate()
        return self._moves

    def _forget(self) -> None:
        self._unwanted.set()
        self._frame = self._moves = self._task = None


def draw_key(ui: Ui, field: Box, playback: Playback) -> None:
    """Draw the key at the foot of the field, if there is room below the floor."""
    width = ui.measure(KEY, size=12) + 24
    line = field.inset(2).cut_bottom(18).centred(width, 18)
    lowest = playback.field.camera.tile_rect(*playback.source.scene.level.floor[-1])
    if width <= field.width and ui.rect(line).top >= lowest.bottom:
        ui.rounded(line, theme.DARK, radius=10, opacity=0.85)
        ui.text(line, KEY, theme.QUIET, size=12, align="centre")
