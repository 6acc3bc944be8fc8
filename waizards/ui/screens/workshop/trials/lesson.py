"""Draws the panel with a trial's lesson and hint."""

import re
import textwrap
from functools import lru_cache
from typing import NamedTuple

from waizards.trials.trial import Rung, Trial, number_of
from waizards.ui import theme
from waizards.ui.script_highlighting import LINE_HEIGHT, draw_code, letter_width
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
        lesson, hint = _lay_out(ui, self.trial, column.width - 2 * PADDING - BAR_WIDTH, ui.scale)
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


GAP = 6
CHIP_MARGIN = 3


class _Fragment(NamedTuple):
    box: Box
    text: str
    is_code: bool


class LessonText:
    """The text is laid out for one width. Backticks mark script words, and examples are indented."""

    def __init__(self, ui: Ui, text: str, width: float) -> None:
        self.width, self.height = width, 0.0
        self._pieces: list[_Fragment] = []
        self._examples: list[Box] = []
        for paragraph in text.strip("\n").split("\n\n"):
            self.height += GAP if self.height else 0
            if paragraph.startswith(" "):
                self._add_example(textwrap.dedent(paragraph).splitlines())
            else:
                self._add_words(ui, " ".join(paragraph.split()))

    def draw(self, ui: Ui, box: Box) -> None:
        for example in self._examples:
            ui.rounded(example.moved(box.x, box.y), theme.DARK)
        for place, text, is_code in self._pieces:
            if is_code:
                ui.rounded(place.moved(box.x, box.y).inset(0, 1), theme.DARK, radius=4)
                draw_code(ui, place.moved(box.x + CHIP_MARGIN, box.y), text)
            else:
                ui.text(place.moved(box.x, box.y), text)

    def _add_example(self, lines: list[str]) -> None:
        background = Box(0, self.height, self.width, LINE_HEIGHT * len(lines) + 8)
        self._examples.append(background)
        places = background.inset(12, 4).rows(len(lines), 0)
        self._pieces += [_Fragment(place, line, True) for place, line in zip(places, lines, strict=True)]
        self.height = background.bottom

    def _add_words(self, ui: Ui, paragraph: str) -> None:
        """Lay out a paragraph. A line breaks only at a space outside backticks."""

        def width(text: str, is_code: bool) -> float:
            return len(text) * letter_width(ui) + 2 * CHIP_MARGIN if is_code else ui.measure(text)

        left = 0.0
        for word in re.findall(r"(?:`[^`]*`|[^ `])+", paragraph):
            parts = [(text, bool(place % 2)) for place, text in enumerate(word.split("`")) if text]
            if left and left + sum(width(*part) for part in parts) > self.width:
                left, self.height = 0, self.height + LINE_HEIGHT
            for part in parts:
                place = Box(left, self.height, width(*part) + (not part[1]), LINE_HEIGHT)
                self._pieces.append(_Fragment(place, *part))
                left += width(*part)
            left += ui.measure(" ") - 1
        self.height += LINE_HEIGHT


@lru_cache(maxsize=1)
def _lay_out(ui: Ui, trial: Trial, width: float, scale: float) -> tuple[LessonText, LessonText]:
    """Lay out the lesson and the hint. `scale` is part of the cache's key, as it changes text widths."""
    return LessonText(ui, trial.lesson, width), LessonText(ui, trial.hint, width - 16)
