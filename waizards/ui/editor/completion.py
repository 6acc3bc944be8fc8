"""The list of words that may come next."""

import re

from waizards.script.syntax.error_hints import completions
from waizards.script.tooling.glossary import WordHelp, help_for_word
from waizards.spellbook.book import load_spellbook
from waizards.ui import theme
from waizards.ui.editor.buffer import Buffer
from waizards.ui.script_highlighting import SIZE
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Scroll, Ui, row

WIDTH = 208
ROW_HEIGHT = 24
MOST_ROWS = 7.5
LOOK_BACK = 4096  # Letters: more than any header or block, and few enough to read on every key.
_LETTERS = re.compile(r"\w{0,32}")


def text_before(buffer: Buffer, place: int) -> str:
    return buffer.text[buffer.line_span(max(0, place - LOOK_BACK))[0] : place][-2 * LOOK_BACK :]


def _letters(text: str) -> int:
    """How many the text starts with."""
    return next(_LETTERS.finditer(text)).end()


class Completion:
    """For the word at the caret. Those that start like it come first, then those that contain it."""

    def __init__(self, buffer: Buffer) -> None:
        self.buffer, self.book = buffer, load_spellbook()
        self.start = buffer.caret - _letters(buffer.text[: buffer.caret][::-1])
        self._before = text_before(buffer, self.start)
        self._begun = begun = buffer.text[self.start : buffer.caret].lower()
        words = [word for word in completions(self._before, self.book) if begun in word.lower()]
        self.words = sorted(
            words, key=lambda word: (word.lower() != begun, not word.lower().startswith(begun))
        )
        self.chosen = 0
        self._browsed = False
        self._scroll = Scroll()

    @property
    def useful(self) -> bool:
        """Not once a word is whole, or the list would take the arrow keys."""
        return bool(self.words) and self.words[0].lower() != self._begun

    @property
    def gloss(self) -> WordHelp | None:
        return help_for_word(self._before, self.words[self.chosen], self.book)

    def browse(self, step: int) -> None:
        self.chosen, self._browsed = (self.chosen + step) % len(self.words), True
        self._scroll.reveal(self.chosen * ROW_HEIGHT, ROW_HEIGHT)

    def takes(self, stroke: str) -> bool:
        """Enter stays a line break unless there is a word to finish or one was picked out."""
        unfinished = self._begun not in ("", self.words[self.chosen].lower())
        return stroke == "Tab" or (stroke == "Enter" and (unfinished or self._browsed))

    def accept(self) -> None:
        caret = self.buffer.caret
        end = caret + _letters(self.buffer.text[caret:]) if self._begun else caret
        self.buffer.replace(self.start, end, self.words[self.chosen])

    def place(self, word: Box, bounds: Box) -> Box:
        """Under the word or, with no room there, over it."""
        height = min(len(self.words), MOST_ROWS) * ROW_HEIGHT + 8
        top = word.bottom + 2 if word.bottom + 2 + height <= bounds.bottom else word.y - 2 - height
        return Box(word.x - 12, top, WIDTH, height).within(bounds)

    def draw(self, ui: Ui, box: Box) -> bool:
        """True when a word is clicked, which makes it the chosen one."""
        ui.plate(box, theme.PANEL, theme.FAINT)
        clicked = False
        for number, line in self._scroll.rows(ui, box.inset(4), len(self.words), ROW_HEIGHT):
            if row(ui, line, number == self.chosen):
                self.chosen, clicked = number, True
            inside = line.inset(8, 0)
            if number == self.chosen:
                ui.text(inside, "Tab", theme.QUIET, align="right")
            ui.text(
                inside,
                self.words[number],
                theme.GOLD if number == self.chosen else theme.TEXT,
                Face.CODE,
                SIZE,
            )
        return clicked
