"""Shows one trial: its lesson, its goal, the player's script and the match."""

from functools import partial

from waizards.storage.drafts import Draft
from waizards.storage.files import read_text, write_text
from waizards.storage.library import SCRIPTS, is_edited_in_place
from waizards.trials.grading import keeps_locked_blocks, rule_sentences
from waizards.trials.saved_solutions import Solution, script_path
from waizards.trials.setup import slots_of
from waizards.trials.trial import Goal, Rung, Trial
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.coach.script_coach import COACH_BUTTON_WIDTH, ScriptCoach
from waizards.ui.editor.script_document import ScriptDocument
from waizards.ui.editor.text_pane import Margin
from waizards.ui.screens.workshop.battle_overlays import MistakeLine, decision_marks
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.screens.workshop.trials.attempt_view import AttemptView
from waizards.ui.screens.workshop.trials.grade_job import GradeJob
from waizards.ui.screens.workshop.trials.grade_panel import next_failure
from waizards.ui.screens.workshop.trials.lesson import LessonPanel
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Menu, Prompt, Ui, button, panel

RESULT_SECONDS = 2
GOAL_GLYPHS = {
    Goal.FLAGS: "flag",
    Goal.DEFEAT: "swords",
    Goal.SURVIVE: "warning",
    Goal.PROTECT: "swords",
    Goal.SCORE: "trophy",
}
LEGEND = (
    (theme.GOLD, "chosen", "This block gave the plan that your wizard carried out."),
    (theme.HEALTH, "true", "This block's condition was true, but the last plan was another's."),
    (theme.DANGER, "in vain", "True, but nothing came of it. A spell needs mana, and time to cool down."),
)


class TrialView:
    def __init__(self, app: AppContext, trial: Trial, carried: ScriptDocument | None = None) -> None:
        """Open the trial's script, or go on with one that is `carried` from another rung."""
        self.app, self.trial = app, trial
        self.lesson = LessonPanel(trial)
        self.document = carried or ScriptDocument(app.workers, Draft(script_path(trial), trial.starter))
        self.grade_job = GradeJob(app.workers, trial)
        self.document.slots = slots_of(trial) if trial.advice else ()
        self.grade_job.follow(self.document.editor, app.ui.time)
        self.attempt_view = AttemptView(app, trial, self.grade_job.script)
        self.attempt_view.view.loop(self._show_next, RESULT_SECONDS)
        self.coach = ScriptCoach(app.spare_work, self.document.editor, self.attempt_view.watch_example)
        self._mistake_line = MistakeLine()
        self.document.editor.buffer.move(len(self.document.editor.text))

    def follow(self, ui: Ui) -> Solution | None:
        """Update the grade, show a match that bears it out, and return the script if it has just passed."""
        grade_job, attempt_view = self.grade_job, self.attempt_view
        fresh = grade_job.follow(self.document.editor, ui.time)
        attempt_view.follow(grade_job.script)
        self.coach.follow(slots_of(self.trial))
        graded = grade_job.grade
        if not (fresh and graded):
            return None
        attempt_view.attempts = graded.attempts
        if self.trial.looks_ahead:
            attempt_view.watch(attempt_view.number)
        played = graded.attempts[attempt_view.number]
        if graded.passed and not played.met:
            attempt_view.watch(next(other.number for other in graded.attempts if other.met))
        elif played.met and graded.failures:
            self._show_next()
        return Solution(self.document.editor.text, graded.blocks, graded.met) if graded.passed else None

    def _show_next(self) -> None:
        """Show the next failed match, or else simply the next. After a pass, the match on show stays."""
        graded, following = self.grade_job.grade, self.attempt_view.number + 1
        if not (graded and graded.passed):
            failure = next_failure(graded, following)
            self.attempt_view.watch(following if failure is None else failure)

    def draw_script(self, ui: Ui, box: Box, best: Solution | None) -> None:
        document, locked_blocks = self.document, self.trial.locked_blocks
        self.lesson.draw(ui, box)
        shown = self.attempt_view
        lit = decision_marks(shown.view.match, shown.script).lit if document.editor.script else {}
        self._mistake_line.follow(shown.view, document.editor, lit)
        margin = Margin(lit, 22 if locked_blocks else 0, self._draw_lock, partial(self._draw_head, best=best))
        if self.trial.own_loadout:
            document.draw(ui, box, margin)
        else:
            document.draw_without_choices(ui, box, margin)

    def draw_goal(self, ui: Ui, column: Box) -> None:
        """Draw the goal and the rules in space cut off the top of the column."""
        rules = " ".join(rule_sentences(self.trial))
        # The coach's play-outs run scripts alone, so its figures would not hold against look-ahead.
        has_coach = isinstance(self.trial, Rung) and not self.trial.looks_ahead
        coach_width = COACH_BUTTON_WIDTH + 8 if has_coach else 0
        place = column.cut_top(32 + ui.paragraph_height(rules, column.width - 52 - coach_width), 8)
        inside = panel(ui, place, padding=0).inset(12, 6)
        if coach_width:
            self.coach.draw_button(ui, inside.cut_right(coach_width).centred(coach_width, 32))
        ui.glyph(inside.cut_left(20, 8), GOAL_GLYPHS[self.trial.goal], theme.GOLD, 20)
        ui.text(inside.cut_top(20), self.trial.goal_text, face=Face.STRONG, size=15)
        ui.paragraph(inside, rules, theme.QUIET)

    def ask_to_keep(self, ui: Ui) -> None:
        """Ask for a name, save the script among the player's own, and open it on the Scripts page."""

        def keep(name: str) -> None:
            write_text(path := SCRIPTS.unused(name), self.document.editor.text)
            self.app.go(WorkshopRequest(path))

        ui.open(Prompt("Name your script", "my_champion", "Keep", keep))

    def ask_to_copy(self, ui: Ui, anchor: Box) -> None:
        """Ask for one of the player's scripts, and put its text in the editor."""

        def copy(name: str) -> None:
            with ui.showing_errors():
                self.document.editor.buffer.rewrite(read_text(SCRIPTS.find(name)))

        ui.open(Menu(anchor, _own_scripts(), "", copy))

    def _draw_lock(self, ui: Ui, box: Box, line: int) -> None:
        script, trial = self.grade_job.script, self.trial
        locked = (block for wizard in script.wizards for block in wizard.blocks[: trial.locked_blocks])
        if any(block.line <= line <= block.last_line for block in locked) and keeps_locked_blocks(
            trial, script
        ):
            ui.glyph(box, "lock", theme.FAINT, 14)
            ui.tip(box, "This block must stay as it is.")

    def _draw_head(self, ui: Ui, box: Box, best: Solution | None) -> None:
        buffer, starter = self.document.editor.buffer, self.trial.starter
        tip = "Start this trial afresh. Undo brings your script back."
        if button(ui, box.cut_right(28), glyph="again", tip=tip, style="quiet"):
            buffer.rewrite(starter)
        if best and button(ui, box.cut_right(28), glyph="trophy", tip="Bring back your best", style="quiet"):
            buffer.rewrite(best.text)
        if button(ui, box.cut_right(28), glyph="undo", tip="Undo", key="Ctrl+Z", style="quiet"):
            buffer.undo()
        if isinstance(self.trial, Rung):
            place = box.cut_right(28)
            if button(ui, place, glyph="copy", tip="Start from one of your scripts", style="quiet"):
                self.ask_to_copy(ui, place)
        tip = "Save a copy among your own scripts"
        if self.trial.own_loadout and button(ui, box.cut_right(28), glyph="save", tip=tip, style="quiet"):
            self.ask_to_keep(ui)
        box.cut_left(6)
        box.cut_left(ui.text(box, "Your script"), 20)
        for tint, word, meaning in LEGEND:
            place = box.cut_left(ui.measure(word) + 14, 12)
            ui.tip(place, meaning)
            ui.rounded(place.cut_left(8, 6).centred(8, 8), tint, radius=4)
            ui.text(place, word, theme.QUIET)


def _own_scripts() -> list[str]:
    files = SCRIPTS.listing().items()
    return [
        name for name, path in files if path.is_relative_to(SCRIPTS.own_folder) or is_edited_in_place(path)
    ]
