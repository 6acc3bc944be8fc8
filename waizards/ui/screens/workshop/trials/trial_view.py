"""One trial on the bench: its lesson, the player's script, the match and the grade."""

from waizards.storage.drafts import Draft
from waizards.trials.grading import starter_of, terms
from waizards.trials.saved_solutions import Solution, script_path
from waizards.trials.trial import Goal, Trial
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.editor.script_document import ScriptDocument
from waizards.ui.editor.text_pane import Margin
from waizards.ui.screens.workshop.trials.attempt_view import AttemptView
from waizards.ui.screens.workshop.trials.grade_job import GradeJob
from waizards.ui.screens.workshop.trials.grade_panel import next_failure
from waizards.ui.screens.workshop.trials.lesson import Lesson
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button, panel

RESULT_SECONDS = 2
GOAL_GLYPHS = {Goal.FLAGS: "flag", Goal.DEFEAT: "swords", Goal.SURVIVE: "warning"}
LEGEND = (
    (theme.GOLD, "chosen", "This block gave the plan that your wizard carried out."),
    (theme.HEALTH, "true", "This block's condition was true, but the last plan was another's."),
    (theme.DANGER, "in vain", "True, but nothing came of it. A spell needs mana, and time to cool down."),
)


class TrialView:
    def __init__(self, app: App, trial: Trial, number: int) -> None:
        self.trial = trial
        self.lesson = Lesson(trial, number)
        self.desk = ScriptDocument(app.workers, Draft(script_path(trial), trial.starter))
        self.examiner = GradeJob(app.workers, trial)
        self.desk.scales = self.examiner.weigh if trial.advice else None
        self.examiner.follow(self.desk.editor, app.ui.time)
        self.ground = AttemptView(app, trial, self.examiner.script)
        self.desk.editor.buffer.move(len(self.desk.editor.text))

    def save(self) -> None:
        self.desk.keep()

    def follow(self, ui: Ui) -> Solution | None:
        """Keeps a telling match on show. Returns the script if it has just passed."""
        examiner, ground = self.examiner, self.ground
        if ui.live:
            examiner.weighing.forget()
        fresh = examiner.follow(self.desk.editor, ui.time)
        ground.follow(examiner.script)
        graded, played = examiner.grade, ground.attempt
        if graded and graded.passed:
            if fresh and not played.met:
                ground.watch(next(other.number for other in graded.attempts if other.met))
            return Solution(self.desk.editor.text, graded.blocks) if fresh else None
        failure = next_failure(graded, played.number + 1)
        ended = ground.view.playback.aftermath > RESULT_SECONDS and not ground.held
        if (fresh and played.met and failure is not None) or (ended and ground.view.selected is None):
            ground.watch(played.number + 1 if failure is None else failure)
        return None

    def draw_script(self, ui: Ui, box: Box, best: Solution | None) -> None:
        desk, carved = self.desk, self.trial.carved
        self.lesson.draw(ui, box)
        lit = self.ground.lit_lines() if desk.editor.script else {}
        margin = Margin(
            lit, 22 if carved else 0, self._draw_lock, lambda ui, head: self._draw_head(ui, head, best)
        )
        if self.trial.own_loadout:
            desk.draw(ui, box, margin)
        else:
            desk.editor.draw(ui, box, margin)
            desk.draft.edit(desk.editor.text)

    def draw_goal(self, ui: Ui, column: Box) -> None:
        """Cuts what it takes off the top of the column."""
        rules = " ".join(terms(self.trial))
        place = column.cut_top(32 + ui.paragraph_height(rules, column.width - 52), 8)
        inside = panel(ui, place, padding=0).inset(12, 6)
        ui.glyph(inside.cut_left(20, 8), GOAL_GLYPHS[self.trial.goal], theme.GOLD, 20)
        ui.text(inside.cut_top(20), self.trial.aim, face=Face.STRONG, size=15)
        ui.paragraph(inside, rules, theme.QUIET)

    def _draw_lock(self, ui: Ui, box: Box, line: int) -> None:
        carved = self.examiner.script.blocks[: self.trial.carved]
        kept = carved == starter_of(self.trial).blocks[: len(carved)]
        if kept and any(block.line <= line <= block.last_line for block in carved):
            ui.glyph(box, "lock", theme.FAINT, 14)
            ui.tip(box, "This block must stay as it is.")

    def _draw_head(self, ui: Ui, box: Box, best: Solution | None) -> None:
        buffer, starter = self.desk.editor.buffer, self.trial.starter
        tip = "Start this trial afresh. Undo brings your script back."
        if button(ui, box.cut_right(28), glyph="again", tip=tip, style="quiet"):
            buffer.rewrite(starter)
        if best and button(ui, box.cut_right(28), glyph="trophy", tip="Bring back your best", style="quiet"):
            buffer.rewrite(best.text)
        if button(ui, box.cut_right(28), glyph="undo", tip="Undo", key="Ctrl+Z", style="quiet"):
            buffer.undo()
        box.cut_left(6)
        box.cut_left(ui.text(box, "Your script"), 20)
        for tint, word, meaning in LEGEND:
            place = box.cut_left(ui.measure(word) + 14, 12)
            ui.tip(place, meaning)
            ui.plate(place.cut_left(8, 6).centred(8, 8), tint, radius=4)
            ui.text(place, word, theme.QUIET)
