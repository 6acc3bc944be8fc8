"""Keeps the coach's findings about the script being edited, and draws them in a panel beside it."""

import textwrap
from collections.abc import Callable
from itertools import zip_longest

from waizards.analysis.coach.blame import BlameReport, LineCost, blame_lines
from waizards.analysis.coach.lessons import Lesson, LessonReport, find_lessons
from waizards.analysis.coach.losses import LossSummary, MatchMoment, summarize_losses
from waizards.analysis.coach.mistakes import MatchMistake
from waizards.analysis.coach.script_search import search_script
from waizards.errors import counted
from waizards.jobs.spare_work import SpareTask, SpareWork
from waizards.script.syntax.scanner import tokenize
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.sim.script_slot import Slots
from waizards.ui import theme
from waizards.ui.battle.view import BattleView
from waizards.ui.coach.loss_report import LossReport
from waizards.ui.editor.editor import Editor
from waizards.ui.lesson_text import LessonText, laid_out
from waizards.ui.script_highlighting import draw_code, letter_width
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Scroll, Ui, button, meter, panel, row, segments
from waizards.ui.widgets.buttons import Style
from waizards.ui.widgets.scrolling import BAR_WIDTH
from waizards.ui.win_rate_display import gain_text

PAGES = "Why it loses", "Costly lines", "Lessons"
LEAD_IN = 2 * TICKS_PER_SECOND  # An example is watched from so long before its moment.
COACH_BUTTON_WIDTH = 68
LINE_HEIGHT = 48
GAIN_WIDTH, APPLY_WIDTH = 60, 72
NO_LESSON = (
    "The coach has no lesson for this script: none of the edits that it tried wins clearly more. "
    "Try another loadout, or see why it loses."
)
NO_COSTLY_LINE = "No line stands out: the coach found no mistake beyond noise."

StartMatch = Callable[[int, int], BattleView]  # Given a slot's index and a number, for `counted_match`.


class ScriptFindings:
    """The findings are of one text in some slots. Line numbers and lessons fit no other text."""

    def __init__(self, slots: Slots, text: str) -> None:
        self.slots, self.text = slots, text
        self.losses: SpareTask[LossSummary] = SpareTask(search_script, summarize_losses, slots, text)
        self.blame: SpareTask[BlameReport] = SpareTask(search_script, blame_lines, slots, text)
        self.lessons: SpareTask[LessonReport] = SpareTask(search_script, find_lessons, slots, text)


class ScriptCoach:
    """The coach starts work when its panel is opened. The panel closes to let an example be watched."""

    def __init__(self, spare_work: SpareWork, editor: Editor, start_match: StartMatch) -> None:
        self._spare_work, self.editor, self._start_match = spare_work, editor, start_match
        self.is_open = False
        self.findings: ScriptFindings | None = None
        self._page = 0
        self._applied = ""  # The text after the latest lesson.
        self._loss_report = LossReport()
        self._lines_scroll, self._lessons_scroll = Scroll(), Scroll()
        self._watched: MatchMoment | MatchMistake | None = None

    def follow(self, slots: Slots) -> None:
        """Drop findings that no longer fit, and ask for what is missing. Call it on every frame."""
        if self.findings and (self.findings.text != self.editor.text or self.findings.slots != slots):
            self.findings = None
        if self.is_open and not self.findings and slots and self.editor.script:
            self.findings = ScriptFindings(slots, self.editor.text)
        if self.findings:
            self._spare_work.want(self.findings.lessons, self.findings.losses, self.findings.blame)

    def draw_button(self, ui: Ui, room: Box) -> None:
        """Draw the button that opens and closes the panel, in space cut off the right of the room."""
        place, tip = room.cut_right(COACH_BUTTON_WIDTH, 8), "Why this script loses, and what to write instead"
        style: Style = "chosen" if self.is_open else "plain"
        if button(ui, place, "Coach", tip=tip, key="F4", about=tip, style=style):
            self.is_open = not self.is_open

    def draw(self, ui: Ui, box: Box) -> None:
        inside, findings = panel(ui, box, padding=8), self.findings
        head = inside.cut_top(32, 4)
        closed = button(ui, head.cut_right(32, 4), glyph="close", tip="Back to the battle", style="quiet")
        if closed or ui.escaped("close the coach"):
            self.is_open = False
        lessons = findings.lessons.value.lessons if findings and findings.lessons.value else ()
        labels = *PAGES[:-1], PAGES[-1] + (f" ({len(lessons)})" if lessons else "")
        self._page = segments(ui, head, labels, self._page)
        progress, inside = inside.cut_top(3, 4), inside.inset(4, 0)
        if findings is None:
            error = self.editor.diagnostics and self.editor.diagnostics.error
            _draw_note(ui, inside, f"Mend line {error.line} to hear from the coach." if error else "")
            return
        task = (findings.losses, findings.blame, findings.lessons)[self._page]
        if not task.finished:
            meter(ui, progress, task.value.progress if task.value else 0, theme.ARCANE)
        if task.error:
            _draw_note(ui, inside, task.error)
        elif task is findings.losses:
            self._draw_losses(ui, inside, findings)
        elif task is findings.blame:
            self._draw_lines(ui, inside, findings)
        elif lessons:
            self._draw_lessons(ui, inside, lessons)
        else:
            applied = "Applied. Undo takes it back.\n" if findings.text == self._applied else ""
            _draw_note(ui, inside, applied + (NO_LESSON if task.finished else "Trying edits of your script…"))

    def _draw_losses(self, ui: Ui, box: Box, findings: ScriptFindings) -> None:
        if (summary := findings.losses.value) is None:
            _draw_note(ui, box, "Playing its matches…")
        elif examples := self._loss_report.draw(ui, box, summary, findings.slots):
            self._watch_next(ui, findings, examples)

    def _draw_lines(self, ui: Ui, box: Box, findings: ScriptFindings) -> None:
        report = findings.blame.value
        if not (report and report.lines):
            _draw_note(ui, box, NO_COSTLY_LINE if findings.blame.finished else "Looking for mistakes…")
            return
        for index, place in self._lines_scroll.rows(ui, box, len(report.lines), LINE_HEIGHT):
            cost = report.lines[index]
            is_clicked = row(ui, place)
            self._draw_line(ui, place.inset(6, 4), cost)
            if is_clicked and cost.mistakes:
                self._watch_next(ui, findings, cost.mistakes)
            elif is_clicked:
                self.editor.go_to(cost.line)

    def _draw_line(self, ui: Ui, box: Box, cost: LineCost) -> None:
        about = []
        if cost.gain_without:
            about.append(f"Win rate without it: +{round(100 * cost.gain_without.value)} points.")
        if cost.mistakes:
            worst = round(100 * cost.mistakes[0].cost)
            about.append(f"{counted(len(cost.mistakes), 'mistake')}, costing up to {worst} points.")
            ui.tip(box, "Click to see each in turn.", title=cost.mistakes[0].text)
            ui.glyph(box.cut_right(20, 8), "eye", theme.QUIET)
        code = box.cut_top(20)
        ui.text(code.cut_left(64, 4), f"Line {cost.line}", theme.GOLD, Face.STRONG)
        letters = max(8, int(code.width / letter_width(ui)))
        draw_code(ui, code, textwrap.shorten(self._block_at(cost.line), letters, placeholder=" …"))
        ui.text(box, " ".join(about), theme.QUIET)

    def _block_at(self, line: int) -> str:
        """Return the block that starts on that line, written on one line."""
        known = self.editor.diagnostics
        last = known.spans[known.blocks_by_line[line]][1] if known and line in known.blocks_by_line else line
        return " ".join(token.text for token in tokenize(self.editor.buffer.lines[line - 1 : last]))

    def _draw_lessons(self, ui: Ui, box: Box, lessons: tuple[Lesson, ...]) -> None:
        note = "Points of win rate, each checked on fresh matches."
        ui.text(box.cut_bottom(20, 4), note, theme.FAINT, size=13, align="centre")
        width = box.width - BAR_WIDTH - GAIN_WIDTH - APPLY_WIDTH - 24
        texts = [laid_out(ui, lesson.about, width) for lesson in lessons]
        heights = [max(32, text.height) + 16 for text in texts]
        with self._lessons_scroll.area(ui, box, sum(heights) + 4 * len(lessons)) as content:
            for lesson, text, height in zip(lessons, texts, heights, strict=True):
                if _draw_lesson(ui, content.cut_top(height, 4), lesson, text):
                    self._apply(lesson)

    def _apply(self, lesson: Lesson) -> None:
        editor, before = self.editor, self.editor.buffer.lines.copy()
        editor.buffer.rewrite(lesson.script)
        pairs = enumerate(zip_longest(before, editor.buffer.lines), 1)
        editor.go_to(next((line for line, (old, new) in pairs if old != new), 1))
        self._applied = editor.text

    def _watch_next(
        self, ui: Ui, findings: ScriptFindings, examples: tuple[MatchMoment, ...] | tuple[MatchMistake, ...]
    ) -> None:
        """Watch the first of the examples or, if one of them was watched last, the one after it."""
        place = next((at + 1 for at, each in enumerate(examples) if each == self._watched), 0)
        self._watched = example = examples[place % len(examples)]
        number, slot_index = divmod(example.match, len(findings.slots))
        view, self.is_open = self._start_match(slot_index, number), False
        if isinstance(example, MatchMistake):
            view.coach.open(example)
        else:
            view.playback.seek(max(0, example.tick - LEAD_IN))
        ui.animate()


def _draw_lesson(ui: Ui, card: Box, lesson: Lesson, text: LessonText) -> bool:
    """Draw a lesson, and return whether the player chose to apply it."""
    ui.rounded(card, theme.RAISED)
    inside, gain = card.inset(8, 0), lesson.gain
    figure = inside.cut_left(GAIN_WIDTH)
    ui.text(figure, gain_text(gain.value), theme.HEALTH, Face.STRONG, 22)
    ui.tip(figure, f"The true gain is {gain_text(gain.low)} to {gain_text(gain.high)}, 19 times out of 20.")
    place = inside.cut_right(APPLY_WIDTH, 8).centred(APPLY_WIDTH, 32)
    text.draw(ui, inside.centred(inside.width, text.height))
    return button(ui, place, "Apply", tip="Make this edit in your script", style="primary")


def _draw_note(ui: Ui, box: Box, words: str) -> None:
    width = min(400, box.width)
    ui.paragraph(box.centred(width, ui.paragraph_height(words, width)), words, theme.QUIET, align="centre")
