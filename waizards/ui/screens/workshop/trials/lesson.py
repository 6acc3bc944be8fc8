"""The panel that teaches a trial's idea, and gives its hint."""

from waizards.trials.trial import Trial
from waizards.ui import theme
from waizards.ui.screens.workshop.trials.lesson_text import LessonText
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Scroll, Ui, button, panel
from waizards.ui.widgets.buttons import Style
from waizards.ui.widgets.scrolling import BAR_WIDTH

HEAD = 28
PADDING = 12
MOST_SHARE = 0.58  # Of the column that it shares with the editor.


class Lesson:
    def __init__(self, trial: Trial, number: int) -> None:
        self.trial, self.number = trial, number
        self.hinting = self.folded = False
        self._scroll = Scroll()
        self._laid_out: dict[tuple[float, float], tuple[LessonText, LessonText]] = {}

    def draw(self, ui: Ui, column: Box) -> None:
        """Cuts what it takes off the top of the column."""
        lesson, hint = self._prose(ui, column.width - 2 * PADDING - BAR_WIDTH)
        length = lesson.height + (hint.height + 24) * self.hinting
        height = HEAD + 16 if self.folded else min(HEAD + 24 + length, column.height * MOST_SHARE)
        inside = panel(ui, column.cut_top(height, 8), padding=0).inset(PADDING, 8)
        head = inside.cut_top(HEAD, 4)
        if not self.folded:
            with self._scroll.area(ui, inside, length) as content:
                lesson.draw(ui, content.cut_top(lesson.height, 8))
                if self.hinting:
                    ui.plate(content, theme.mix(theme.PANEL, theme.MANA, 0.14), theme.MANA)
                    hint.draw(ui, content.inset(8))
        self._draw_head(ui, head)

    def _prose(self, ui: Ui, width: float) -> tuple[LessonText, LessonText]:
        key = width, ui.scale
        if key not in self._laid_out:
            self._laid_out = {
                key: (LessonText(ui, self.trial.lesson, width), LessonText(ui, self.trial.hint, width - 16))
            }
        return self._laid_out[key]

    def _draw_head(self, ui: Ui, box: Box) -> None:
        glyph, tip = ("down", "Show the lesson") if self.folded else ("up", "Fold the lesson away")
        if button(ui, box.cut_right(28, 4), glyph=glyph, tip=tip, style="quiet"):
            self.folded = not self.folded
        style: Style = "chosen" if self.hinting else "plain"
        tip = "A nudge. It costs no stars."
        if button(ui, box.cut_right(76, 8), "Hint", glyph="help", tip=tip, key="F2", style=style):
            self.hinting, self.folded = not self.hinting or self.folded, False
            self._scroll.reveal(1e6 * self.hinting, 0)
        ui.text(box, f"{self.number}. {self.trial.title}", theme.GOLD, Face.TITLE, 20)
