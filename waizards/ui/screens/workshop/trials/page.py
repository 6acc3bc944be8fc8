"""Leads from one trial to the next, and keeps what the player has won."""

from waizards.storage.files import write_text
from waizards.storage.library import SCRIPTS
from waizards.trials.saved_solutions import Solution, best_solution, keep, stars_for
from waizards.trials.trial import Trial, all_trials, find_trial
from waizards.ui.app import App
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.screens.workshop.tab import Page
from waizards.ui.screens.workshop.trials.cheer import draw_cheer
from waizards.ui.screens.workshop.trials.grade_panel import MARKS_HEIGHT, draw_marks
from waizards.ui.screens.workshop.trials.stars import draw_trail
from waizards.ui.screens.workshop.trials.trial_view import TrialView
from waizards.ui.widgets import Box, Prompt, Ui

CHEER_AFTER = 0.7  # Seconds from the end of the match.
GRADUATE = "Make it yours"


class TrialsPage(Page):
    """Opens on the first trial not yet passed. The payload is a trial's name."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.trials = all_trials()
        self.best: list[Solution | None] = [None] * len(self.trials)
        for place, trial in enumerate(self.trials):
            with app.ui.complaining():
                self.best[place] = best_solution(trial)
        self.place = self.best.index(None) if None in self.best else len(self.trials) - 1
        self.bench = TrialView(app, self.trials[self.place], self.place + 1)

    @property
    def caption(self) -> str:
        return f"Trial {self.place + 1}: {self.bench.trial.title}"

    @property
    def following(self) -> Trial | None:
        return next(iter(self.trials[self.place + 1 :]), None)

    def receive(self, payload: object) -> None:
        if isinstance(payload, str):
            self._turn_to(self.trials.index(find_trial(payload)))

    def save(self) -> None:
        self.bench.save()

    def draw_tools(self, ui: Ui, box: Box) -> None:
        self._turn_to(
            draw_trail(ui, box, self.trials, list(map(stars_for, self.trials, self.best)), self.place)
        )

    def draw(self, ui: Ui, box: Box) -> None:
        bench = self.bench
        bench.draw_script(ui, box.cut_left(max(456, box.width * 0.42), 8), self.best[self.place])
        if solution := bench.follow(ui):
            self._reward(ui, solution)
        bench.draw_goal(ui, box)
        marks = box.cut_bottom(MARKS_HEIGHT, 8)
        bench.ground.draw(ui, box, over=self._cheer)
        if draw_marks(ui, marks, bench.examiner, bench.ground, "Next trial" if self.following else GRADUATE):
            self._go_on(ui)

    def _go_on(self, ui: Ui) -> None:
        if self.following:
            self._turn_to(self.place + 1)
            ui.give_focus(self.bench.desk.editor)
        else:
            ui.open(Prompt("Name your script", "my_champion", "Keep", self._graduate))

    def _turn_to(self, place: int) -> None:
        if place != self.place:
            with self.app.ui.complaining():
                self.save()
            self.bench.examiner.stop()
            self.bench, self.place = TrialView(self.app, self.trials[place], place + 1), place

    def _reward(self, ui: Ui, solution: Solution) -> None:
        best = self.best[self.place]
        if best is None or solution.blocks < best.blocks:
            self.best[self.place] = solution
            ui.play("win")
            with ui.complaining():
                keep(self.bench.trial, solution)

    def _cheer(self, ui: Ui, field: Box) -> None:
        graded, ground = self.bench.examiner.grade, self.bench.ground
        age = ground.view.playback.aftermath - CHEER_AFTER
        if graded and graded.passed and ground.attempt.met and age > 0:
            onward = f"Next: {self.following.title}" if self.following else GRADUATE
            if draw_cheer(ui, field, graded.stars, onward, age):
                self._go_on(ui)

    def _graduate(self, name: str) -> None:
        """The last trial's script goes among the player's own, and onto the Scripts page."""
        write_text(path := SCRIPTS.unused(name), self.bench.desk.editor.text)
        self.app.go("Workshop", WorkshopRequest(path))
