"""Draws script text with syntax colours."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import pairwise

from waizards.script.syntax.forms import (
    DIRECTION,
    FIGURES,
    MEMORY,
    OBJECT,
    ROUTINE,
    SENSES,
    SHARED,
    STATE,
    STRUCTURE_WORDS,
    SUBJECT,
    VERBS,
    Form,
    WordSlot,
)
from waizards.script.syntax.headers import HEADERS, header_of
from waizards.script.syntax.scanner import END_OF_TEXT, tokenize
from waizards.script.tooling.outline import ALL_HEADERS, declared_names
from waizards.storage.files import split_lines
from waizards.ui import theme
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Scroll, Ui

SIZE = 14
LINE_HEIGHT = 20
KEPT, ADDED, REMOVED = " ", "+", "-"
COMMENT: Colour = (136, 128, 174)
LITERAL: Colour = (255, 163, 116)
FIGURE: Colour = (112, 222, 222)
OWN_NAME: Colour = (244, 156, 208)


def _keywords(forms: Collection[Form]) -> list[str]:
    """Return the words of those forms in lower case, but for directions, objects and the like."""
    words = [part.lower() for form in forms for part in form.parts if isinstance(part, str)]
    slots = [slot for form in forms for slot in form.slots if isinstance(slot, WordSlot)]
    return words + [word for slot in slots if slot.field in ("mark", "rank") for word in slot.values]


_WORDS: dict[str, Colour] = (
    dict.fromkeys(_keywords(FIGURES.values()), FIGURE)
    | dict.fromkeys(_keywords(VERBS.values()), theme.GOLD)
    | dict.fromkeys(_keywords(SENSES.values()), theme.TEXT)
    | dict.fromkeys(STRUCTURE_WORDS, theme.ARCANE)
    | dict.fromkeys((DIRECTION.label, *DIRECTION.values), (122, 192, 255))
    | dict.fromkeys((OBJECT.label, *OBJECT.values, *SUBJECT.values), (134, 220, 150))
    # The handbook's stand-ins, in capitals.
    | dict.fromkeys((slot.label for slot in (STATE, MEMORY, SHARED, ROUTINE)), OWN_NAME)
)


@lru_cache(maxsize=4096)
def colour_spans(line: str, names: frozenset[str]) -> tuple[tuple[int, int, Colour], ...]:
    """Return the start, end and colour of each word of a line, and of its comment."""
    line, spans, header = line[: theme.LONGEST_LINE], [], ""
    tokens = [END_OF_TEXT, *tokenize([line]), END_OF_TEXT]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if after.word == ":" and header_of(token.text) in ALL_HEADERS:
            header = header_of(token.text)
            colour = theme.GOLD if header in HEADERS else theme.ARCANE
        elif token.is_number or before.word == "has" or (before.word == ":" and header in HEADERS):
            header, colour = "", LITERAL
        elif token.word in names and (token.text.islower() or token.word not in _WORDS):
            colour = OWN_NAME
        else:
            colour = _WORDS.get(token.text) or _WORDS.get(token.word, theme.TEXT)
        spans.append((token.column - 1, token.column - 1 + len(token.text), colour))
    if "#" in line:
        spans.append((line.index("#"), len(line), COMMENT))
    return tuple(spans)


def letter_width(ui: Ui) -> float:
    return theme.measure("m" * 100, Face.CODE, ui.px(SIZE)) / 100 / ui.scale


def draw_code(
    ui: Ui,
    box: Box,
    line: str,
    first: int = 0,
    last: int = theme.LONGEST_LINE,
    names: frozenset[str] = frozenset(),
) -> None:
    """Draw `line[first:last]` from the left of the box, one letter per `letter_width`.

    `names` are the script's own, as `declared_names` finds them.
    """
    width = letter_width(ui)
    for start, end, colour in colour_spans(line, names):
        start, end = max(start, first), min(end, last)
        if start < end:
            place = Box(box.x + (start - first) * width, box.y, (end - start + 4) * width * 2, box.height)
            ui.text(place, line[start:end], colour, Face.CODE, SIZE)


class Listing:
    """A listing shows a read-only script with line numbers, colours and wrapping."""

    def __init__(self) -> None:
        self._scroll = Scroll()
        self._wanted_line: int | None = None

    def reveal(self, line: int) -> None:
        self._wanted_line = line

    def draw(
        self, ui: Ui, box: Box, text: str, lit: Mapping[int, Colour], signs: Mapping[int, str] | None = None
    ) -> int | None:
        """Tint the `lit` lines, and return the line under the mouse. Lines count from 1.

        `signs` replace the line numbers, and a line whose sign is `REMOVED` is struck out.
        """
        ui.rounded(box, theme.DARK)
        box, width, pointed = box.inset(4), letter_width(ui), None
        gutter = width * max(2, len(str(text.count("\n") + 1))) + 6
        rows = _wrapped_rows(text, max(8, int((box.width - gutter - 22) / width)))
        if self._wanted_line:
            above = sum(number < self._wanted_line for number, *_ in rows)
            self._scroll.reveal((above - 1) * LINE_HEIGHT, 4 * LINE_HEIGHT)
            self._wanted_line = None
        for index, place in self._scroll.rows(ui, box, len(rows), LINE_HEIGHT):
            number, line, first, last = rows[index]
            tint = lit.get(number)
            if tint:
                ui.fill(place, theme.mix(theme.DARK, tint, 0.2))
                ui.fill(place.inset().cut_left(2), tint)
            if ui.hovered(place):
                pointed = number
            label = str(number) if signs is None else signs.get(number, KEPT)
            margin = place.cut_left(gutter, 8)
            ui.text(margin, "" if first else label, tint or theme.FAINT, Face.CODE, SIZE, "right")
            draw_code(ui, place, line, first, last, declared_names(text))
            if label == REMOVED:
                ui.fill(Box(place.x, place.centre[1], (last - first) * width, 1), theme.DANGER)
        return pointed


@lru_cache(maxsize=8)
def _wrapped_rows(text: str, columns: int) -> list[tuple[int, str, int, int]]:
    """Return each row's line number, its line, and the first and last column that it shows."""
    rows = []
    for number, line in enumerate(map(theme.printable, split_lines(text.rstrip())), 1):
        rows += [(number, line, *stretch) for stretch in pairwise([*row_starts(line, columns), len(line)])]
    return rows


@lru_cache(maxsize=4096)
def row_starts(line: str, columns: int) -> tuple[int, ...]:
    """Return the column at which each row of a wrapped line begins, after a space if possible."""
    starts = [first := 0]
    while len(line) - first > columns:
        first = line.rfind(" ", first, first + columns + 1) + 1 or first + columns
        starts.append(first)
    return tuple(starts)
