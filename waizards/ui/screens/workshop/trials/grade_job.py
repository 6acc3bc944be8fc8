"""Keeps the grade of the script being edited up to date."""

import math

from waizards.jobs.latest_job import LatestJob
from waizards.jobs.worker_pool import Workers
from waizards.trials.grading import Grade, grade_in_steps, starter_of, with_trial_loadout
from waizards.trials.trial import MATCHES, Trial
from waizards.ui.editor.editor import Editor


class GradeJob:
    """The job holds the last `script` that could be run, and the `grade` of the present text or None."""

    def __init__(self, workers: Workers, trial: Trial) -> None:
        self.trial = trial
        self.script = starter_of(trial)
        self.grade: Grade | None = None
        self.problem = self.progress = ""
        self.graded_at = -math.inf
        self._job: LatestJob[int | Grade] = LatestJob(workers)
        self._text = ""
        self._layout: object = None  # A script and its blocks' lines, which the inspector names.

    def follow(self, editor: Editor, now: float) -> bool:
        """Grade the editor's script, and return whether a new grade has come. Call it on every frame."""
        before, self.grade, self.problem, self.progress = self.grade, None, "", ""
        if editor.diagnostics and editor.diagnostics.error:
            self.problem = f"Line {editor.diagnostics.error.line} is not finished, or has a mistake."
        if editor.script is None:
            return False
        layout = editor.script, editor.diagnostics and editor.diagnostics.spans
        if layout != self._layout:
            self._text, self._layout = editor.text, layout
            self.script = with_trial_loadout(self.trial, editor.script)
        job = self._job.ask(grade_in_steps, self.trial, self._text)
        if isinstance(job.value, int):
            self.problem, self.progress = job.error, f"{job.value} of {MATCHES} duels played."
            return False
        self.grade, self.problem = job.value, job.error
        if self.grade is None or self.grade is before:
            return False
        self.graded_at = now
        return True

    def stop(self) -> None:
        self._job.forget()
