"""Shows the start page or the page of one run. One run breeds at a time, whichever tab is on show."""

from collections.abc import Sequence
from pathlib import Path

from waizards.errors import BadInput
from waizards.evolution.run_folder import RunFolder, new_folder
from waizards.evolution.run_plan import RunPlan, unit_plan
from waizards.sim.seeds import chosen_seed
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.screens.evolve.past_runs import PastRuns, folder_at
from waizards.ui.screens.evolve.request import EvolveRequest
from waizards.ui.screens.evolve.run_job import RunJob
from waizards.ui.screens.evolve.run_page import RunPage
from waizards.ui.screens.evolve.start_page import EvolveStartPage
from waizards.ui.tab import Tab
from waizards.ui.tab_requests import DroppedFiles, TabRequest
from waizards.ui.widgets import Box, Ui, button, panel


class EvolveTab(Tab):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.start_page = EvolveStartPage(app, lambda: self._begin(self.start_page.options.plan()))
        self.past_runs = PastRuns(app.workers, self._open)
        self.run_page: RunPage | None = None
        self.on_start_page = True
        self._opening: RunJob | None = None
        self._pausing: list[RunJob] = []
        self._requests: dict[RunFolder, EvolveRequest] = {}
        self._listed = False

    @property
    def caption(self) -> str:
        return str(self.run_page.job.folder.path) if self.run_page and not self.on_start_page else ""

    @property
    def working(self) -> str:
        return "A run is breeding" if self.run_page and self.run_page.job.busy else ""

    def receive(self, request: TabRequest) -> None:
        if isinstance(request, DroppedFiles):
            self.drop(request.paths)
        elif isinstance(request, EvolveRequest):
            known = (folder for folder, each in self._requests.items() if each.unit == request.unit)
            if folder := next(known, None):
                self._open(folder)
            else:
                folder = self._begin(unit_plan(chosen_seed(), request.unit))
            self._requests[folder] = request

    def drop(self, paths: Sequence[Path]) -> None:
        if folder := next(filter(None, map(folder_at, paths)), None):
            self._open(folder)
        else:
            self.start_page.options.take_files(paths)
            self.on_start_page, self._listed = True, False

    def save(self) -> None:
        """List the runs afresh next time, since others may appear. A run saves itself."""
        self._listed = False

    def draw(self, ui: Ui, box: Box) -> None:
        if self._opening and (self._opening.progress or self._opening.problem):
            ui.behind_fade(self._finish_opening)
        side = box.cut_right(min(400, max(336, box.width * 0.3)), 8)
        if self.run_page and not self.on_start_page:
            top = side.cut_top(40, 8)
            tip = "Start another run, or open one"
            if button(ui, top.cut_left(72, 10), "Runs", glyph="left", tip=tip, key="Backspace"):
                self.on_start_page, self._listed = True, False
            self.run_page.draw(ui, box, top, side, self._requests.get(self.run_page.job.folder))
            return
        if not self._listed:
            self._listed = True
            self.past_runs.refresh(self.run_page.job if self.run_page else None)
        side = panel(ui, side)
        self.start_page.draw(ui, box, side)
        self.past_runs.draw(ui, side)

    def _begin(self, plan: RunPlan) -> RunFolder:
        folder = new_folder(plan.unit or "run")
        self._opening = RunJob(self.app.workers, folder, plan)
        self._finish_opening()
        return folder

    def _open(self, folder: RunFolder) -> None:
        if self.run_page and self.run_page.job.folder == folder:
            self.on_start_page, self._opening = False, None
            return
        still_busy = (job for job in self._pausing if job.busy and job.folder == folder)
        self._opening = next(still_busy, None) or RunJob(self.app.workers, folder)

    def _finish_opening(self) -> None:
        """Show the run that is being opened, once it has been read."""
        job = self._opening
        if job is None or not (job.progress or job.problem):
            return
        self._opening = None
        if job.progress is None:
            raise BadInput(job.problem)
        if self.run_page and (last := self.run_page.job).busy:
            last.pause()
            self._pausing = [last, *(each for each in self._pausing if each.busy)]
            self.app.ui.toast(f"Paused {last.folder.path.name}. It is kept among your runs.", theme.GOLD)
        self.run_page, self.on_start_page = RunPage(self.app, job, job.progress), False
