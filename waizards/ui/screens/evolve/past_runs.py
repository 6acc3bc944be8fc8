"""Draws the list of past runs."""

from collections.abc import Callable
from pathlib import Path

from waizards.errors import BadInput, counted
from waizards.evolution.run_folder import RunFolder, home_folders
from waizards.jobs.worker_pool import Workers
from waizards.storage.files import file_stamp, typed_path
from waizards.ui import theme
from waizards.ui.battle.wording import script_title
from waizards.ui.screens.evolve.charts import Plot, draw_curve
from waizards.ui.screens.evolve.run_job import RunJob
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Prompt, Scroll, Ui, button, heading, row

ROW_HEIGHT = 52


def folder_at(path: Path) -> RunFolder | None:
    """Return the run folder that the path names, directly or by its `run.json`."""
    folders = RunFolder(path.absolute()), RunFolder(path.absolute().parent)
    return folders[0] if path.is_dir() else folders[1] if path.name == folders[1].state.name else None


class PastRuns:
    """Lists the player's runs. Each is read when its row is first seen, and again only if it has changed."""

    def __init__(self, workers: Workers, on_open: Callable[[RunFolder], object]) -> None:
        self._workers, self._on_open = workers, on_open
        self.folders: list[RunFolder] = []
        self._jobs: dict[RunFolder, RunJob] = {}
        self._stamps: dict[RunFolder, tuple[int, ...]] = {}  # Of each state file, when it was read.
        self._scroll = Scroll()

    def refresh(self, current: RunJob | None) -> None:
        self._stamps = {
            folder: stamp
            for folder, stamp in self._stamps.items()
            if stamp == file_stamp(folder.state) and not self._jobs[folder].problem
        }
        first = {current.folder: current} if current else {}
        self._jobs = {folder: self._jobs[folder] for folder in self._stamps} | first
        self.folders = list(dict.fromkeys([*first, *home_folders()]))

    def draw(self, ui: Ui, box: Box) -> None:
        heading(ui, box.cut_top(24, 8), "Your runs")
        tip = "A run that `waizards evolve` made. You can also drop its folder on the window."
        if button(ui, box.cut_bottom(32, 8), "Open another folder", tip=tip, key="O"):
            ui.open(Prompt("The run's folder", "", "Open", self._open_typed))
        if not self.folders:
            ui.paragraph(box, "None yet. Every run is kept, and can be resumed at any time.", theme.QUIET)
        for number, line in self._scroll.rows(ui, box, len(self.folders), ROW_HEIGHT):
            folder = self.folders[number]
            if folder not in self._jobs:
                self._stamps[folder] = file_stamp(folder.state)
                self._jobs[folder] = RunJob(self._workers, folder)
            if _draw_run(ui, line.inset(0, 2), self._jobs[folder]):
                ui.play("click")
                self._on_open(folder)

    def _open_typed(self, answer: str) -> None:
        folder = folder_at(typed_path(answer.strip("\"'")))
        if folder is None:
            raise BadInput(f"{answer}: no such folder")
        self._on_open(folder)


def _draw_run(ui: Ui, box: Box, job: RunJob) -> bool:
    clicked, progress = row(ui, box, job.busy), job.progress
    ui.tip(box, job.problem or str(job.folder.path))
    box = box.inset(8, 4)
    if progress and progress.best:
        strength = f"{progress.best.fair_strength:.0%}"
        ui.text(box.cut_right(50, 2), strength, theme.GOLD, Face.STRONG, 15, "right")
        sample = progress.history[:: -(len(progress.history) // 16 + 1)][::-1]
        draw_curve(ui, Plot(box.cut_right(48, 8).inset(0, 4), progress.generation), sample, 1)
    ui.text(box.cut_top(20), job.folder.path.name + ", breeding" * job.busy, size=15)
    if progress:
        starts, changed = progress.plan.starts, progress.plan.rules_notice
        origin = (
            "under changed rules"
            if changed
            else f"from {script_title(starts[0].name) if starts else 'nothing'}"
        )
        ui.text(box, f"{counted(progress.generation, 'generation')} {origin}", theme.QUIET)
    elif job.problem:
        ui.text(box, "Cannot be read", theme.DANGER)
    else:
        ui.text(box, "Reading…", theme.FAINT)
    return clicked
