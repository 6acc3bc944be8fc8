"""Splits a script's text into tokens."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from waizards.script.syntax.tree import Span

# Byte order marks and zero-width spaces come along with pasted text, and count as white space.
_TOKEN = re.compile(r"#.*|[-+]?\d[\w.]*|\w+|[<>=!]=|[^\s\ufeff\u200b]")
_SYNONYMS = {"ult": "ultimate", "towards": "toward", "!": "not", "==": "=", "≤": "<=", "≥": ">=", "≠": "!="}


class Token(NamedTuple):
    """A token has its `text` as typed, and its `word`: the main spelling, in lower case."""

    text: str
    word: str
    line: int
    column: int

    @property
    def span(self) -> Span:
        return Span(self.line, self.column, len(self.text))

    @property
    def is_number(self) -> bool:
        return self.text.lstrip("+-")[:1].isdigit()

    @property
    def is_name(self) -> bool:
        return self.text.isidentifier()


END_OF_TEXT = Token("", "", 0, 0)


def tokenize(lines: Iterable[str]) -> Iterator[Token]:
    """Yield the tokens outside comments. Lines and columns count from 1."""
    for number, line in enumerate(lines, 1):
        for found in _TOKEN.finditer(line):
            if not (text := found[0]).startswith("#"):
                word = text.replace("İ", "I").lower()  # Its lower case has a mark that no word may hold.
                yield Token(text, _SYNONYMS.get(word, word), number, found.start() + 1)
