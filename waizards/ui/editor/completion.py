"""Lists the words that may come next at the caret."""

import re

from waizards.script.tooling.glossary import WordHelp, help_for_word
from waizards.script.tooling.statements import completions
from waizards.spellbook.book import load_spellbook
from waizards.ui import theme
from waizards.ui.editor.buffer import Buffer
from waizards.ui.script_highlighting import SIZE
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Scroll, Ui, row

WIDTH = 208
ROW_HEIGHT = 24
MOST_ROWS = 7.5
_LETTERS = re.compile(r"\w{0,32}")


def _word_length(text: str) -> int:
    """Return the length of the word that the text starts with."""
    return next(_LETTERS.finditer(text)).end()


class Completion:
    """This list offers the words that start like the one at the caret, then those that contain it."""

    def __init__(self, buffer: Buffer) -> None:
        self.buffer, self.book = buffer, load_spellbook()
        self.start = buffer.caret - _word_length(buffer.text[: buffer.caret][::-1])
        self._before, self._after = buffer.text[: self.start], buffer.text[buffer.caret :]
        self._prefix = prefix = buffer.text[self.start : buffer.caret].lower()
        if prefix:
            self._after = self._after[_word_length(self._after) :]
        words = [word for word in completions(self._before, self.book, self._after) if prefix in word.lower()]
        self.words = sorted(words, key=lambda word: (word.lower() != prefix, word.lower().find(prefix) > 0))
        self.chosen = 0
        self._browsed = False
        self._scroll = Scroll()

    @property
    def useful(self) -> bool:
        """Return whether to show the list. After a whole word it would only steal the arrow keys."""
        return bool(self.words) and self.words[0].lower() != self._prefix

    @property
    def word_help(self) -> WordHelp | None:
        return help_for_word(self._before, self.words[self.chosen], self.book, f" {self._after}")

    def browse(self, step: int) -> None:
        self.chosen, self._browsed = (self.chosen + step) % len(self.words), True
        self._scroll.reveal(self.chosen * ROW_HEIGHT, ROW_HEIGHT)

    def takes(self, stroke: str) -> bool:
        """Return whether that key accepts a word. Enter does only if one is begun or picked out."""
        unfinished = self._prefix not in ("", self.words[self.chosen].lower())
        return stroke == "Tab" or (stroke == "Enter" and (unfinished or self._browsed))

    def accept(self) -> None:
        caret, word = self.buffer.caret, self.words[self.chosen]
        end = caret + _word_length(self.buffer.text[caret:]) if self._prefix else caret
        has_colon = word.endswith(":") and self.buffer.text[end : end + 1] == ":"
        self.buffer.replace(self.start, end + has_colon, word)

    def place(self, word: Box, bounds: Box) -> Box:
        """Return the list's box: under the word or, with more room there, over it."""
        below, above = bounds.bottom - word.bottom - 2, word.y - 2 - bounds.y
        height = min(min(len(self.words), MOST_ROWS) * ROW_HEIGHT + 8, max(below, above))
        top = word.bottom + 2 if height <= below else word.y - 2 - height
        return Box(word.x - 12, top, WIDTH, height).within(bounds)

    def draw(self, ui: Ui, box: Box) -> bool:
        """Draw the list, and return whether a word was clicked, which makes it the chosen one."""
        ui.rounded(box, theme.PANEL, theme.FAINT)
        clicked = False
        for number, line in self._scroll.rows(ui, box.inset(4), len(self.words), ROW_HEIGHT):
            if row(ui, line, number == self.chosen):
                self.chosen, clicked = number, True
            inside = line.inset(8, 0)
            if number == self.chosen:
                ui.text(inside, "Tab", theme.QUIET, align="right")
            ink = theme.GOLD if number == self.chosen else theme.TEXT
            ui.text(inside, self.words[number], ink, Face.CODE, SIZE)
        return clicked
