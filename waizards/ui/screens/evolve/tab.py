"""The Evolve tab: the lobby, or the page of one run. One run breeds at a time, whichever tab is on show."""

from collections.abc import Sequence
from pathlib import Path

from waizards.errors import BadInput
from waizards.evolution.run_folder import RunFolder, new_folder
from waizards.evolution.run_plan import RunPlan, body_plan
from waizards.sim.seeds import chosen_seed
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.screens.evolve.past_runs import PastRuns, folder_at
from waizards.ui.screens.evolve.request import EvolveRequest
from waizards.ui.screens.evolve.run_job import RunJob
from waizards.ui.screens.evolve.run_page import RunPage
from waizards.ui.screens.evolve.start_page import EvolveStartPage
from waizards.ui.tab import Tab
from waizards.ui.widgets import Box, Ui, button, panel


class EvolveTab(Tab):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lobby = EvolveStartPage(app, lambda: self._begin(self.lobby.recipe.plan()))
        self.archive = PastRuns(app.workers, self._open)
        self.nursery: RunPage | None = None
        self.in_lobby = True
        self._opening: RunJob | None = None
        self._winding_down: list[RunJob] = []
        self._apprentices: dict[RunFolder, EvolveRequest] = {}
        self._listed = False

    @property
    def caption(self) -> str:
        return str(self.nursery.brood.folder.path) if self.nursery and not self.in_lobby else ""

    @property
    def working(self) -> str:
        return "A run is breeding" if self.nursery and self.nursery.brood.busy else ""

    def receive(self, payload: object) -> None:
        if isinstance(payload, list):
            self.drop(payload)
        elif isinstance(payload, EvolveRequest):
            known = (folder for folder, each in self._apprentices.items() if each.body == payload.body)
            if folder := next(known, None):
                self._open(folder)
            else:
                folder = self._begin(body_plan(chosen_seed(), payload.body))
            self._apprentices[folder] = payload

    def drop(self, paths: Sequence[Path]) -> None:
        if folder := next(filter(None, map(folder_at, paths)), None):
            self._open(folder)
        else:
            self.lobby.recipe.take(paths)
            self.in_lobby, self._listed = True, False

    def save(self) -> None:
        """A run saves itself. Others may appear in the home meanwhile."""
        self._listed = False

    def draw(self, ui: Ui, box: Box) -> None:
        with ui.complaining():
            self._finish_opening()
        side = box.cut_right(min(400, max(336, box.width * 0.3)), 8)
        if self.nursery and not self.in_lobby:
            top = side.cut_top(40, 8)
            tip = "Start another run, or open one"
            if button(ui, top.cut_left(72, 10), "Runs", glyph="left", tip=tip, key="Backspace"):
                self.in_lobby, self._listed = True, False
            self.nursery.draw(ui, box, top, side, self._apprentices.get(self.nursery.brood.folder))
            return
        if not self._listed:
            self._listed = True
            self.archive.refresh(self.nursery.brood if self.nursery else None)
        side = panel(ui, side)
        self.lobby.draw(ui, box, side)
        self.archive.draw(ui, side)

    def _begin(self, plan: RunPlan) -> RunFolder:
        folder = new_folder(plan.unit or "run")
        self._opening = RunJob(self.app.workers, folder, plan)
        self._finish_opening()
        return folder

    def _open(self, folder: RunFolder) -> None:
        if self.nursery and self.nursery.brood.folder == folder:
            self.in_lobby, self._opening = False, None
            return
        still_busy = (brood for brood in self._winding_down if brood.busy and brood.folder == folder)
        self._opening = next(still_busy, None) or RunJob(self.app.workers, folder)

    def _finish_opening(self) -> None:
        """The run on show stays until the next has been read."""
        brood = self._opening
        if brood is None or not (brood.progress or brood.problem):
            return
        self._opening = None
        if brood.progress is None:
            raise BadInput(brood.problem)
        if self.nursery and (last := self.nursery.brood).busy:
            last.pause()
            self._winding_down = [last, *(each for each in self._winding_down if each.busy)]
            self.app.ui.toast(f"Paused {last.folder.path.name}. It is kept among your runs.", theme.GOLD)
        self.nursery, self.in_lobby = RunPage(self.app, brood, brood.progress), False
