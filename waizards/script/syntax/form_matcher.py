"""Matches tokens against the tables of forms, and remembers what was expected where matching got furthest."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from waizards.script.syntax.forms import (
    DECLARATIONS,
    FIGURES,
    SENSES,
    VERBS,
    Form,
    NameKind,
    NameSlot,
    NumberSlot,
    Part,
    SumSlot,
    WordSlot,
)
from waizards.script.syntax.scanner import END_OF_TEXT, Token
from waizards.script.syntax.tree import MOST_TERMS, Action, Check, Span, Sum, Term

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


class FormTable:
    """A table holds the forms of one kind of node, indexed by the words that can begin them."""

    def __init__(self, noun: str, node: type, forms: Mapping[Any, Form]) -> None:
        self.noun, self.node, self.forms = noun, node, forms
        starts = {key: _first_words(form.parts) for key, form in forms.items()}
        self.first_words = {word for words in starts.values() for word in words if word}
        self.open_forms = [key for key in forms if "" in starts[key]]  # Can start with a name or number.
        self.by_first_word = {
            word.lower(): [key for key in forms if word in starts[key]] for word in self.first_words
        }


def _first_words(parts: Sequence[Part]) -> set[str]:
    """Return the words that can begin those parts. An empty one stands for a name or a number."""
    first = parts[0]
    if isinstance(first, str):
        return {first}
    if isinstance(first, WordSlot):
        words = set(first.words.values())
        return words - {""} | _first_words(parts[1:]) if "" in words else words
    if isinstance(first, SumSlot):
        return {word for form in FIGURES.values() for word in _first_words(form.parts)}
    return {""}


FIGURE_TABLE = FormTable("figure", Term, FIGURES)
TEST_TABLE = FormTable("condition", Check, SENSES)
ACTION_TABLE = FormTable("action", Action, VERBS)

Expected = Part | FormTable


class FormMatch(NamedTuple):
    key: Any  # A sense, a figure or a verb.
    fields: dict[str, Any]
    ends: list[int]  # For each part of the form, the index of the token after it.


class FormMatcher:
    """A matcher takes the longest form that fits, so a player's names may be words of the language too."""

    def __init__(self, tokens: Sequence[Token], names: Mapping[str, NameKind]) -> None:
        self.tokens = [*tokens, END_OF_TEXT, END_OF_TEXT]
        self.names = dict(names)
        self.furthest = 0
        self.expected: list[Expected] = []  # At the furthest token.
        self.excess_term: Term | None = None  # A sum is read no further than one term past the limit.

    def expect(self, at: int, wanted: Expected) -> None:
        if at > self.furthest:
            self.furthest, self.expected = at, [wanted]
        elif at == self.furthest:
            self.expected.append(wanted)

    def match(self, table: FormTable, at: int) -> FormMatch | None:
        self.expect(at, table)
        word, best = self.tokens[at].word, None
        keys = table.by_first_word.get(word, [])
        if word in self.names or not keys:
            keys = keys + table.open_forms
        for key in keys:
            found = self._match_form(key, table.forms[key], at)
            if found and (best is None or found.ends[-1] > best.ends[-1]):
                best = found
        return best

    def span(self, start: int, end: int) -> Span:
        """Return the span of those tokens, or of the first alone if they run over several lines."""
        first, last = self.tokens[start], self.tokens[end - 1]
        length = last.column + len(last.text) - first.column if last.line == first.line else len(first.text)
        return Span(first.line, first.column, length)

    def _match_form(self, key: Any, form: Form, start: int) -> FormMatch | None:
        fields, ends, at = {}, [], start
        for part in form.parts:
            found = self._match_part(part, at)
            if found is None:
                if at > start and not isinstance(part, SumSlot):
                    self.expect(at, part)
                return None
            value, at = found
            ends.append(at)
            if not isinstance(part, str):
                fields[part.field] = value
        return FormMatch(key, fields, ends)

    def _match_part(self, part: Part, at: int) -> tuple[Any, int] | None:
        """Return the part's value and the index of the token after it, or None if it is not there."""
        token = self.tokens[at]
        if isinstance(part, str):
            return (part, at + 1) if token.word == part.lower() else None
        if isinstance(part, WordSlot):
            return self._match_words(part, at)
        if isinstance(part, NumberSlot):
            fits = _WHOLE_NUMBER.fullmatch(token.word) and part.lowest <= int(token.word) <= part.highest
            return (int(token.word), at + 1) if fits else None
        if isinstance(part, NameSlot):
            # The parser checks the other kinds, since a routine may be written below its first use.
            known = self.names.get(token.word) is part.kind or part.kind not in DECLARATIONS.values()
            return (token.word, at + 1) if known and token.is_name else None
        return self._match_sum(at)

    def _match_words(self, slot: WordSlot, at: int) -> tuple[Any, int] | None:
        word = self.tokens[at].word
        if not word or word not in slot.values:
            return (slot.values[""], at) if "" in slot.values else None
        if (pair := f"{word} {self.tokens[at + 1].word}") in slot.values:
            return slot.values[pair], at + 2
        for second in slot.second_words.get(word, ()):
            self.expect(at + 1, second)
        return slot.values[word], at + 1

    def _match_sum(self, at: int) -> tuple[Sum, int] | None:
        terms: list[Term] = []
        while len(terms) <= MOST_TERMS:
            start, token = at, self.tokens[at]
            signed = token.word[:1] in ("+", "-")
            if terms and not signed:
                self.expect(at, "+")
                self.expect(at, "-")
                return tuple(terms), at
            # In "x -1" the sign is part of the number's token; in "x - 1" it is a token of its own.
            at += signed and not token.is_number
            if (found := self._match_term(at)) is None:
                return None
            at = found.ends[-1]
            subtracted = token.word.startswith("-")
            terms.append(Term(found.key, subtracted=subtracted, span=self.span(start, at), **found.fields))
            at += self.tokens[at].word == "%" and self.tokens[at - 1].is_number
        self.excess_term = terms[-1]
        return None

    def _match_term(self, at: int) -> FormMatch | None:
        found = self.match(FIGURE_TABLE, at)
        if found and found.fields.get("amount", 0) < 0:
            found.fields["amount"] *= -1
        return found
