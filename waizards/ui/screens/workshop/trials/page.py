"""Leads from one trial to the next, and keeps what the player has won."""

from waizards.storage.files import write_text
from waizards.storage.library import SCRIPTS
from waizards.trials.saved_solutions import Solution, best_solution, save_if_shortest, stars_for
from waizards.trials.trial import Trial, all_trials, find_trial
from waizards.ui.app_context import AppContext
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.screens.workshop.tab import Page
from waizards.ui.screens.workshop.trials import grade_panel
from waizards.ui.screens.workshop.trials.stars import draw_trial_buttons
from waizards.ui.screens.workshop.trials.trial_view import TrialView
from waizards.ui.widgets import Box, Prompt, Ui

PASS_CARD_DELAY = 0.7  # Seconds from the end of the match.
KEEP_SCRIPT_LABEL = "Make it yours"


class TrialsPage(Page):
    """The page opens on the first trial not yet passed, or on the one that is asked for by name."""

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.trials = all_trials()
        self.best: list[Solution | None] = [None] * len(self.trials)
        for place, trial in enumerate(self.trials):
            with app.ui.showing_errors():
                self.best[place] = best_solution(trial)
        self.place = self.best.index(None) if None in self.best else len(self.trials) - 1
        self.trial_view = TrialView(app, self.trials[self.place], self.place + 1)

    @property
    def caption(self) -> str:
        return f"Trial {self.place + 1}: {self.trial_view.trial.title}"

    @property
    def following(self) -> Trial | None:
        return next(iter(self.trials[self.place + 1 :]), None)

    def receive(self, payload: object) -> None:
        if isinstance(payload, str):
            self._turn_to(self.trials.index(find_trial(payload)))

    def save(self) -> None:
        self.trial_view.document.keep()

    def draw_tools(self, ui: Ui, box: Box) -> None:
        stars = list(map(stars_for, self.trials, self.best))
        self._turn_to(draw_trial_buttons(ui, box, self.trials, stars, self.place))

    def draw(self, ui: Ui, box: Box) -> None:
        trial_view = self.trial_view
        trial_view.draw_script(ui, box.cut_left(max(456, box.width * 0.42), 8), self.best[self.place])
        if solution := trial_view.follow(ui):
            self._record_pass(ui, solution)
        trial_view.draw_goal(ui, box)
        grade_box = box.cut_bottom(grade_panel.HEIGHT, 8)
        trial_view.attempt_view.draw(ui, box, over=self._draw_pass_card)
        next_label = "Next trial" if self.following else KEEP_SCRIPT_LABEL
        if grade_panel.draw(ui, grade_box, trial_view.grade_job, trial_view.attempt_view, next_label):
            self._advance(ui)

    def _advance(self, ui: Ui) -> None:
        if self.following:
            self._turn_to(self.place + 1)
            ui.give_focus(self.trial_view.document.editor)
        else:
            ui.open(Prompt("Name your script", "my_champion", "Keep", self._save_as_own_script))

    def _turn_to(self, place: int) -> None:
        if place != self.place:
            with self.app.ui.showing_errors():
                self.save()
            self.trial_view.grade_job.stop()
            self.trial_view, self.place = TrialView(self.app, self.trials[place], place + 1), place

    def _record_pass(self, ui: Ui, solution: Solution) -> None:
        best = self.best[self.place]
        if best is None or solution.blocks < best.blocks:
            self.best[self.place] = solution
            ui.play("win")
            with ui.showing_errors():
                save_if_shortest(self.trial_view.trial, solution)

    def _draw_pass_card(self, ui: Ui, field: Box) -> None:
        graded, attempt_view = self.trial_view.grade_job.grade, self.trial_view.attempt_view
        age = attempt_view.view.playback.seconds_since_end - PASS_CARD_DELAY
        if graded and graded.passed and attempt_view.attempt.met and age > 0:
            next_label = f"Next: {self.following.title}" if self.following else KEEP_SCRIPT_LABEL
            if grade_panel.draw_pass_card(ui, field, graded.stars, next_label, age):
                self._advance(ui)

    def _save_as_own_script(self, name: str) -> None:
        """Save the last trial's script among the player's own, and open it on the Scripts page."""
        write_text(path := SCRIPTS.unused(name), self.trial_view.document.editor.text)
        self.app.go(WorkshopRequest(path))
