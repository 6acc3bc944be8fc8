"""A lesson's text. Blank lines part paragraphs, backticks mark script words, and examples are indented."""

import re
import textwrap
from typing import NamedTuple

from waizards.ui import theme
from waizards.ui.script_highlighting import LINE_HEIGHT, draw_code, letter_width
from waizards.ui.widgets import Box, Ui

GAP = 6
CHIP_MARGIN = 3


class _Piece(NamedTuple):
    box: Box
    text: str
    is_code: bool


class LessonText:
    """Laid out for one width."""

    def __init__(self, ui: Ui, text: str, width: float) -> None:
        self.width, self.height = width, 0.0
        self._pieces: list[_Piece] = []
        self._examples: list[Box] = []
        for paragraph in text.strip("\n").split("\n\n"):
            self.height += GAP if self.height else 0
            if paragraph.startswith(" "):
                self._add_example(textwrap.dedent(paragraph).splitlines())
            else:
                self._add_words(ui, " ".join(paragraph.split()))

    def draw(self, ui: Ui, box: Box) -> None:
        for example in self._examples:
            ui.plate(example.moved(box.x, box.y), theme.VOID)
        for place, text, is_code in self._pieces:
            if is_code:
                ui.plate(place.moved(box.x, box.y).inset(0, 1), theme.VOID, radius=4)
                draw_code(ui, place.moved(box.x + CHIP_MARGIN, box.y), text)
            else:
                ui.text(place.moved(box.x, box.y), text)

    def _add_example(self, lines: list[str]) -> None:
        ground = Box(0, self.height, self.width, LINE_HEIGHT * len(lines) + 8)
        self._examples.append(ground)
        places = ground.inset(12, 4).rows(len(lines), 0)
        self._pieces += [_Piece(place, line, True) for place, line in zip(places, lines, strict=True)]
        self.height = ground.bottom

    def _add_words(self, ui: Ui, paragraph: str) -> None:
        """A line breaks only at a space outside backticks."""

        def width(text: str, is_code: bool) -> float:
            return len(text) * letter_width(ui) + 2 * CHIP_MARGIN if is_code else ui.measure(text)

        left = 0.0
        for word in re.findall(r"(?:`[^`]*`|[^ `])+", paragraph):
            parts = [(text, bool(place % 2)) for place, text in enumerate(word.split("`")) if text]
            if left and left + sum(width(*part) for part in parts) > self.width:
                left, self.height = 0, self.height + LINE_HEIGHT
            for part in parts:
                self._pieces.append(
                    _Piece(Box(left, self.height, width(*part) + (not part[1]), LINE_HEIGHT), *part)
                )
                left += width(*part)
            left += ui.measure(" ") - 1
        self.height += LINE_HEIGHT
