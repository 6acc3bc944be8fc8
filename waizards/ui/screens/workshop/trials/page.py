"""Leads from one trial to the next, and keeps what the player has won."""

from collections.abc import Sequence
from functools import partial

from waizards.trials.saved_solutions import Solution, best_solution, is_better, save_if_best, stars_for
from waizards.trials.trial import Rung, Trial, all_trials, find_trial, number_of, trials_in
from waizards.ui.app_context import AppContext
from waizards.ui.screens.workshop.request import PageRequest
from waizards.ui.screens.workshop.tab import Page
from waizards.ui.screens.workshop.trials import grade_panel
from waizards.ui.screens.workshop.trials.chooser import Stars, draw_chapters, draw_trial_buttons
from waizards.ui.screens.workshop.trials.trial_view import TrialView
from waizards.ui.tab_requests import TabRequest
from waizards.ui.widgets import Box, Ui

KEEP_SCRIPT_LABEL = "Make it yours"


class TrialsPage(Page):
    """The page opens on the first trial not yet passed, or on the one that is asked for by name."""

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.best: dict[str, Solution | None] = dict.fromkeys(trial.name for trial in all_trials())
        for trial in all_trials():
            with app.ui.showing_errors():
                self.best[trial.name] = best_solution(trial)
        self.trial_view = TrialView(app, self._first_not_passed(all_trials()))

    @property
    def trial(self) -> Trial:
        return self.trial_view.trial

    @property
    def caption(self) -> str:
        return f"{self._noun} {number_of(self.trial)}: {self.trial.title}"

    @property
    def following(self) -> Trial | None:
        return next(iter(all_trials()[all_trials().index(self.trial) + 1 :]), None)

    @property
    def stars(self) -> Stars:
        return {trial.name: stars_for(trial, self.best[trial.name]) for trial in all_trials()}

    @property
    def _noun(self) -> str:
        return "Rung" if isinstance(self.trial, Rung) else "Trial"

    def receive(self, request: TabRequest) -> None:
        if isinstance(request, PageRequest) and request.subject:
            self._turn_to(find_trial(str(request.subject)))

    def save(self) -> None:
        self.trial_view.document.flush_draft()

    def draw_tools(self, ui: Ui, box: Box) -> None:
        chapter = draw_chapters(ui, box, self.stars, self.trial.chapter)
        if chapter is not self.trial.chapter:
            ui.behind_fade(partial(self._turn_to, self._first_not_passed(trials_in(chapter))))

    def draw(self, ui: Ui, box: Box) -> None:
        script_box = box.cut_left(max(456, box.width * 0.42), 8)
        chosen = draw_trial_buttons(ui, box.cut_top(32, 8), self.stars, self.trial)
        if chosen is not self.trial:
            ui.behind_fade(partial(self._turn_to, chosen))
        trial_view = self.trial_view
        trial_view.draw_script(ui, script_box, self.best[self.trial.name])
        if solution := trial_view.follow(ui):
            self._record_pass(ui, solution)
        trial_view.draw_goal(ui, box)
        coach, attempt_view = trial_view.coach, trial_view.attempt_view
        if coach.is_open or not attempt_view.view.coach.has_strip:
            shown, grade_box = attempt_view.view.match, box.cut_bottom(grade_panel.HEIGHT, 8)
            if grade_panel.draw(ui, grade_box, trial_view.grade_job, attempt_view, self._next_label()):
                ui.behind_fade(partial(self._advance, ui))
            coach.is_open &= attempt_view.view.match is shown  # The panel may have started a match to watch.
        if coach.is_open:
            coach.draw(ui, box)
        else:
            attempt_view.draw(ui, box, over=self._draw_confetti)

    def _first_not_passed(self, trials: Sequence[Trial]) -> Trial:
        return next((trial for trial in trials if not self.best[trial.name]), trials[-1])

    def _next_label(self) -> str:
        if not self.following:
            return KEEP_SCRIPT_LABEL
        return (
            f"Next {self._noun.lower()}" if self.following.chapter is self.trial.chapter else "Next chapter"
        )

    def _advance(self, ui: Ui) -> None:
        if self.following:
            self._turn_to(self.following)
            ui.give_focus(self.trial_view.document.editor)
        else:
            self.trial_view.ask_to_keep(ui)

    def _turn_to(self, trial: Trial) -> None:
        if trial is not self.trial:
            left = self.trial_view
            with self.app.ui.showing_errors():
                self.save()
            left.grade_job.stop()
            carried = isinstance(left.trial, Rung) and isinstance(trial, Rung)
            self.trial_view = TrialView(self.app, trial, left.document if carried else None)

    def _record_pass(self, ui: Ui, solution: Solution) -> None:
        if is_better(self.trial, solution, self.best[self.trial.name]):
            self.best[self.trial.name] = solution
            ui.play("win")
            with ui.showing_errors():
                save_if_best(self.trial, solution)

    def _draw_confetti(self, ui: Ui, field: Box) -> None:
        graded, shown = self.trial_view.grade_job.grade, self.trial_view.attempt_view
        age = shown.view.playback.seconds_since_end
        if age and graded and graded.passed and graded.attempts[shown.number].met and not shown.example:
            grade_panel.draw_confetti(ui, field, age)
