"""Keeps the grade of the script being edited up to date."""

import math
from collections.abc import Sequence

from waizards.arena.odds import Estimate
from waizards.arena.ring import Ring
from waizards.arena.trials.course import course_of
from waizards.arena.trials.grading import Grade, dressed, grade, starter_of
from waizards.arena.trials.trial import Trial
from waizards.arena.weighing import Gains, weigh_words
from waizards.jobs.latest import Latest
from waizards.jobs.service import Workers
from waizards.script.alternatives import Alternatives
from waizards.ui.editor.editor import Editor


class Examiner:
    """`script` is the last that could be run. `grade` is of the text as it stands, or else None."""

    def __init__(self, workers: Workers, trial: Trial) -> None:
        self.trial = trial
        self.script = starter_of(trial)
        self.grade: Grade | None = None
        self.problem = ""
        self.graded_at = -math.inf
        self.weighing: Latest[Gains] = Latest(workers)
        self._grading: Latest[Grade] = Latest(workers)
        self._rings = tuple(
            Ring(course_of(trial, turn).lineup(self.script)) for turn in range(len(trial.maps))
        )
        self._text = ""
        self._layout: object = None  # A script and its blocks' lines, which the inspector names.

    def follow(self, editor: Editor, now: float) -> bool:
        """Call on every frame. Tells whether a new grade has come."""
        before, self.grade, self.problem = self.grade, None, ""
        if editor.review and editor.review.error:
            self.problem = f"Line {editor.review.error.line} is not finished, or has a mistake."
        if editor.script is None:
            return False
        layout = editor.script, editor.review and editor.review.spans
        if layout != self._layout:
            self._text, self._layout, self.script = editor.text, layout, dressed(self.trial, editor.script)
        job = self._grading.ask(grade, self.trial, self._text)
        self.grade, self.problem = job.value, job.error
        if self.grade is None or self.grade is before:
            return False
        self.graded_at = now
        return True

    def weigh(self, options: Alternatives) -> Sequence[Estimate] | None:
        """For the editor's lists: what each word would gain in this trial's fight."""
        job = self.weighing.ask(weigh_words, self._rings, options)
        return None if job.error else job.value or ()

    def stop(self) -> None:
        self._grading.forget()
        self.weighing.forget()
