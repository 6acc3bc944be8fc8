"""Draws the panel with a trial's lesson and hint."""

from waizards.trials.trial import Rung, Trial, number_of
from waizards.ui import theme
from waizards.ui.lesson_text import laid_out
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Scroll, Ui, button, panel
from waizards.ui.widgets.buttons import Style
from waizards.ui.widgets.scrolling import BAR_WIDTH

HEAD = 28
PADDING = 12
MOST_OF_COLUMN = 0.58  # Of the column that it shares with the editor.
MOST_ABOVE_LOADOUT = 0.44  # The same, where the loadout buttons need room too.


class LessonPanel:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.hinting = self.folded = False
        self._scroll = Scroll()

    def draw(self, ui: Ui, column: Box) -> None:
        """Draw in space cut off the top of the column."""
        width = column.width - 2 * PADDING - BAR_WIDTH
        lesson, hint = laid_out(ui, self.trial.lesson, width), laid_out(ui, self.trial.hint, width - 16)
        length = lesson.height + (hint.height + 24) * self.hinting
        most = column.height * (MOST_ABOVE_LOADOUT if self.trial.own_loadout else MOST_OF_COLUMN)
        height = HEAD + 16 if self.folded else min(HEAD + 24 + length, most)
        inside = panel(ui, column.cut_top(height, 8), padding=0).inset(PADDING, 8)
        head = inside.cut_top(HEAD, 4)
        if not self.folded:
            with self._scroll.area(ui, inside, length) as content:
                lesson.draw(ui, content.cut_top(lesson.height, 8))
                if self.hinting:
                    ui.rounded(content, theme.mix(theme.PANEL, theme.MANA, 0.14), theme.MANA)
                    hint.draw(ui, content.inset(8))
        self._draw_head(ui, head)

    def _draw_head(self, ui: Ui, box: Box) -> None:
        glyph, tip = ("down", "Show the lesson") if self.folded else ("up", "Fold the lesson away")
        if button(ui, box.cut_right(28, 4), glyph=glyph, tip=tip, style="quiet"):
            self.folded = not self.folded
        style: Style = "chosen" if self.hinting else "plain"
        tip = "A nudge. It costs no stars."
        if button(ui, box.cut_right(76, 8), "Hint", glyph="help", tip=tip, key="F2", style=style):
            self.hinting, self.folded = not self.hinting or self.folded, False
            self._scroll.reveal(1e6 * self.hinting, 0)
        number = f"Rung {number_of(self.trial)}" if isinstance(self.trial, Rung) else number_of(self.trial)
        ui.text(box, f"{number}. {self.trial.title}", theme.GOLD, Face.TITLE, 20)
