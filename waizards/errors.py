"""Defines the errors and warnings that players read, and helpers for wording them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Self

LONGEST_EXCERPT = 72
LONGEST_QUOTE = 32
LONGEST_MESSAGE = 600
UNDECODED_BYTE = re.compile("[\U0010fe80-\U0010feff]")  # What `read_text` makes of a byte that is not UTF-8.


class BadInput(Exception):
    """The player's input is wrong. The message names the cause and is shown as it is."""

    def __str__(self) -> str:
        """Return the message without its middle if it is long, as when it quotes a damaged file."""
        text, half = super().__str__(), LONGEST_MESSAGE // 2
        return text if len(text) <= LONGEST_MESSAGE else f"{text[:half]} ... {text[-half:]}"


@dataclass(frozen=True, slots=True)
class Message:
    """A message is about a span within one line of a text. Lines and columns count from 1."""

    source: str
    line: int
    column: int
    length: int
    text: str
    excerpt: str = ""
    excerpt_column: int = 1  # Where the span starts in the excerpt.

    @classmethod
    def at(cls, source: str, lines: list[str], line: int, column: int, length: int, text: str) -> Self:
        whole = lines[line - 1]
        skipped = max(0, min(column - LONGEST_EXCERPT // 2, len(whole) - LONGEST_EXCERPT))
        excerpt = printable(whole[skipped : skipped + LONGEST_EXCERPT].rstrip())
        return cls(source, line, column, length, text, excerpt, column - skipped)

    @property
    def place(self) -> str:
        return f"{self.source}:{self.line}:{self.column}"

    @property
    def suggestion(self) -> str:
        """Return the word that the message suggests in place of the span, or an empty string."""
        return "".join(re.findall(r"did you mean '(\w+)'\?$", self.text))

    @property
    def underlined(self) -> list[str]:
        """Return the excerpt and a line of carets under the span, or nothing without an excerpt."""
        carets = " " * (self.excerpt_column - 1) + "^" * self.length
        return [self.excerpt, carets[: len(self.excerpt)]] if self.excerpt else []

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


class BadText(BadInput):
    """A text has a mistake at a known place."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def printable(text: str) -> str:
    """Replace each character that a terminal would obey, keeping the text's length."""
    return "".join(letter if letter.isprintable() else " " if letter.isspace() else "?" for letter in text)


def quoted(word: str) -> str:
    """Quote a player's word for a message, shortening it if it is long."""
    return repr(UNDECODED_BYTE.sub("\ufffd", shortened(word)))


def shortened(word: str) -> str:
    return word if len(word) <= LONGEST_QUOTE else word[:LONGEST_QUOTE] + "..."


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """Return the known word that the player probably meant, ignoring case."""
    spellings = {spelling.casefold(): spelling for spelling in known}
    return next(map(spellings.get, get_close_matches(word.casefold(), spellings, 1, likeness)), None)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
