"""Opening a replay, and leaving it again."""

from pathlib import Path

from waizards.jobs.worker_pool import Job
from waizards.sim.replays.saved_replays import open_replay
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.battle.playback import Reel
from waizards.ui.screens.arena.replay_picker import ReplayPicker
from waizards.ui.screens.arena.replay_view import ReplayView
from waizards.ui.widgets import Box, Ui, button


class ReplayLoader:
    """Opens replays in the background, and keeps the one on show."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.theatre: ReplayView | None = None
        self._opening: tuple[Path, Job[tuple[Reel, str]]] | None = None

    @property
    def caption(self) -> str:
        return self.theatre.path.name if self.theatre else ""

    def open(self, path: Path) -> None:
        self._give_up()
        self._opening = path, self.app.workers.start(open_replay, path)

    def close(self) -> None:
        self._give_up()
        self.theatre = None

    def draw_picker(self, ui: Ui, box: Box) -> None:
        if button(ui, box, glyph="film", tip="Open a replay", key="O"):
            ui.open(ReplayPicker(self.open))

    def draw(self, ui: Ui, field: Box, side: Box) -> bool:
        """False if it has nothing to show."""
        if self._opening and not self._opening[1].running:
            (path, job), self._opening = self._opening, None
            if job.value:
                self.theatre = ReplayView(self.app, path, *job.value)
            else:
                ui.complain(job.error)
        if not (self._opening or self.theatre):
            return False
        top = side.cut_top(36, 8)
        self.draw_picker(ui, top.cut_right(36, 8))
        if self._opening:
            ui.text(field, f"Opening {self._opening[0].name}…", theme.QUIET, size=16, align="centre")
        elif self.theatre:
            self.theatre.draw(ui, field, side)
        if button(ui, top, "Back to the live match", glyph="left", key="B") or ui.escaped("back"):
            self.close()
        return True

    def _give_up(self) -> None:
        if self._opening:
            self._opening[1].cancel()
        self._opening = None
