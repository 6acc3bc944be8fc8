"""Reads the one statement at a place of a text: what may come next in it, and what each word is part of.

A statement is a header line, a block without its body, the first line of a routine, or an `end`. Reading
no more than that is quick, and mistakes elsewhere do not get in the way.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from waizards.script.syntax.error_hints import ParseFailure, words_for
from waizards.script.syntax.form_matcher import (
    ACTION_TABLE,
    FIGURE_TABLE,
    TEST_TABLE,
    Expected,
    FormMatcher,
    FormTable,
)
from waizards.script.syntax.forms import Form, NameKind, Part, SumSlot
from waizards.script.syntax.headers import header_of
from waizards.script.syntax.parser import Parser
from waizards.script.syntax.scanner import Token, tokenize
from waizards.script.syntax.walking import Mistake
from waizards.script.tooling.outline import ALL_HEADERS, blank_comments, open_structures, section_at
from waizards.spellbook.book import Spellbook

OPENERS = ("if", "elif", "else", "also", "when", "end", "routine")
_OPENER = re.compile(rf"\b(?:{'|'.join(OPENERS)})\b", re.IGNORECASE)
_REACH = 1024  # Letters each way: more than a block needs, and few enough to read on every key.


class Role(NamedTuple):
    """A role says which part of which form the tokens from `first` up to `last` are."""

    table: FormTable
    form: Form
    part: Part
    first: int
    last: int
    phrase: int  # The first token of the test or action that holds them.


class Statement:
    """A statement has its `tokens`, of which the first `index` end before the place that it was read at."""

    def __init__(self, text: str, place: int) -> None:
        self.section = section_at(text, place)
        code, earliest, latest = blank_comments(text), max(0, place - _REACH), place + _REACH
        starts = [word.start() for word in _OPENER.finditer(code, earliest, latest)]
        starts += (line.start for line in self.section.headers.values())
        start = max([earliest, *(each for each in starts if each <= place)])
        end = min([latest, *(each for each in starts if each > place)])
        lines = code[start:end].split("\n")
        self._line_starts = list(accumulate((len(line) + 1 for line in lines), initial=start))
        self.tokens = list(tokenize(lines))
        self.index = sum(self.offset(token) + len(token.text) <= place for token in self.tokens)
        opener = header_of(self.tokens[0].text) if self.tokens else ""
        self.header = opener if opener in ALL_HEADERS else ""

    def offset(self, token: Token) -> int:
        return self._line_starts[token.line - 1] + token.column - 1

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Return the stretch of the text that those tokens cover."""
        end = self.tokens[last - 1]
        return self.offset(self.tokens[first]), self.offset(end) + len(end.text)

    def roles(self) -> list[Role]:
        """Return the role of each token that is in a whole test, figure or action."""
        matcher = FormMatcher(self.tokens, self.section.names)
        return list(_roles(matcher, (TEST_TABLE, ACTION_TABLE, FIGURE_TABLE), 1, len(self.tokens), 0))

    def role_of(self, index: int) -> Role | None:
        return next((role for role in self.roles() if role.first <= index < role.last), None)


def _roles(
    matcher: FormMatcher, tables: Sequence[FormTable], at: int, end: int, phrase: int
) -> Iterator[Role]:
    while at < end:
        matches = [(table, found) for table in tables if (found := matcher.match(table, at))]
        if not matches:
            at += 1
            continue
        table, found = max(matches, key=lambda match: match[1].ends[-1])
        form, start = table.forms[found.key], phrase or at
        for part, last in zip(form.parts, found.ends, strict=True):
            if isinstance(part, SumSlot):
                yield from _roles(matcher, [FIGURE_TABLE], at, last, start)
            elif last > at:
                yield Role(table, form, part, at, last, start)
            at = last


def completions(before: str, spellbook: Spellbook, after: str = "") -> list[str]:
    """Return the words that may stand between two parts of a text, in alphabetical order."""
    if "#" in before.rpartition("\n")[2]:
        return []
    text, place = f"{before} {after}", len(before)
    statement = Statement(text, place)
    section, tokens = statement.section, statement.tokens[: statement.index]
    is_nested = bool(open_structures(text, place))
    names = {} if statement.header else section.names
    # Words that put the parser where the statement stands.
    opener = tokens[0].word if tokens else ""
    inside = ["when True"] * (is_nested and opener not in ("when", "routine"))
    allowed = _allowed_after(
        [*tokenize(inside + ["when True"] * (opener == "end")), *tokens], names, spellbook
    )
    if allowed is None and not before.rpartition("\n")[2].strip():
        allowed = _allowed_after([*tokenize([*inside, "when True end"])], names, spellbook)
    known = dict.fromkeys(section.routines, NameKind.ROUTINE)
    words = words_for(allowed or (), section.names, spellbook) | words_for(allowed or (), known, spellbook)
    given = {f"{header}:" for header, line in section.headers.items() if line.start < place} - {"Wizard:"}
    if section.member is None and opener not in ("", "end") and not statement.header:
        given.add("Wizard:")  # A block above the first member would be nobody's.
    return sorted((word for word in words - given if word[0].isalpha() or word[0] in "<>=!"), key=str.lower)


def _allowed_after(
    tokens: list[Token], names: dict[str, NameKind], spellbook: Spellbook
) -> Sequence[Expected] | None:
    """Return what the parser would take after those tokens, or None if they hold a mistake."""
    parser = Parser(tokens, spellbook, names)
    try:
        parser.script()
    except ParseFailure as failure:
        return failure.allowed if failure.at == len(tokens) else None
    except Mistake:
        return None
    return parser.matcher.expected
