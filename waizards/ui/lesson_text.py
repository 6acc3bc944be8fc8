"""Lays out and draws prose that has script words and examples in it."""

import re
import textwrap
from functools import lru_cache
from typing import NamedTuple

from waizards.ui import theme
from waizards.ui.script_highlighting import LINE_HEIGHT, draw_code, letter_width
from waizards.ui.widgets import Box, Ui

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
        """Lay out a paragraph. A line breaks within backticks only if what they hold is too wide."""

        def width(text: str, is_code: bool) -> float:
            return len(text) * letter_width(ui) + 2 * CHIP_MARGIN if is_code else ui.measure(text)

        left, letters = 0.0, max(1, int((self.width - 2 * CHIP_MARGIN) / letter_width(ui)))
        paragraph = re.sub("`[^`]*`", lambda code: "` `".join(textwrap.wrap(code[0], letters + 1)), paragraph)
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


def laid_out(ui: Ui, text: str, width: float) -> LessonText:
    """Return the text laid out for that width. It is cheap to ask on every frame."""
    return _laid_out_at_scale(ui, text, width, ui.scale)


@lru_cache(maxsize=8)
def _laid_out_at_scale(ui: Ui, text: str, width: float, scale: float) -> LessonText:
    return LessonText(ui, text, width)
