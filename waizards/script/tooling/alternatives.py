"""Finds what else could stand in one place of a script."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from waizards.script.syntax.forms import (
    NUMBER,
    ROUTINE,
    SPELL_OR_PASSIVE,
    Form,
    NameSlot,
    NumberSlot,
    WordSlot,
)
from waizards.script.syntax.headers import HEADERS, choices
from waizards.script.syntax.parser import ScriptError, parse
from waizards.script.tooling.outline import open_structures, section_of
from waizards.script.tooling.statements import Role, Statement
from waizards.script.tooling.text_edits import with_header, written_names
from waizards.spellbook.book import Spellbook

_INTERCHANGEABLE = (("if", "elif"), ("else", "also"), ("and", "or"), ("+", "-"))


@dataclass(frozen=True)
class Alternatives:
    """Any of the `words` can take the place of the stretch `span` of the text, which is `present` now."""

    text: str
    span: tuple[int, int]
    words: tuple[str, ...]
    present: str
    of_loadout: bool = False

    def text_with(self, word: str) -> str:
        return self.text[: self.span[0]] + word + self.text[self.span[1] :]


def for_header(text: str, header: str, spellbook: Spellbook, member: int | None = None) -> Alternatives:
    """Return the names that a header can take. One that is missing or wrong is written out first."""
    names = choices(header, spellbook)
    present = written_names(text, spellbook, member)[header]
    text = with_header(text, header, present or names[0], member)
    line = section_of(text, member).headers[header]
    return Alternatives(text, (line.first, line.last), tuple(names), present or "", of_loadout=True)


def for_word(text: str, place: int, spellbook: Spellbook) -> Alternatives | None:
    """Return what could replace the word that touches that place, or None if nothing else could."""
    statement = Statement(text, place)
    spans = {index: statement.span(index, index + 1) for index in range(len(statement.tokens))}
    index = max((index for index, (start, end) in spans.items() if start <= place <= end), default=None)
    if index is None:
        return None
    if statement.header:
        is_name = statement.header in HEADERS and index == 2
        return for_header(text, statement.header, spellbook, statement.section.member) if is_name else None
    role, word = statement.role_of(index), statement.tokens[index].word
    if role:
        options = _for_role(text, statement, role, spellbook)
    else:
        words = next((pair for pair in _INTERCHANGEABLE if word in pair), ())
        options = Alternatives(text, spans[index], words, word)
    # The words around decide whether these fit: `or` cannot join actions, and a routine cannot run itself.
    if role is None or (role.part is ROUTINE and open_structures(text, place)):
        options = _only_valid(options, spellbook)
    return options if len(options.words) > 1 else None


def _for_role(text: str, statement: Statement, role: Role, spellbook: Spellbook) -> Alternatives:
    (start, end), part, section = statement.span(role.first, role.last), role.part, statement.section
    said = " ".join(token.word for token in statement.tokens[role.first : role.last])
    words: Iterable[str]
    if isinstance(part, NumberSlot):
        usual, number = part.usual, int(said)
        if part is NUMBER:  # Its sign joins it to a sum, and so stays.
            start, number = start + (said[0] in "+-"), abs(number)
            beside = (each.form.usual for each in statement.roles() if each.phrase == role.phrase)
            usual = next(filter(None, beside), usual)
        said, words = str(number), map(str, sorted({*usual, number}))
    elif isinstance(part, WordSlot):
        words = filter(None, part.words.values())
    elif part is SPELL_OR_PASSIVE:
        words = (name for header in HEADERS for name in choices(header, spellbook))
    elif part is ROUTINE:
        words = section.routines
    elif isinstance(part, NameSlot):
        words = (name for name, kind in section.names.items() if kind is part.kind)
    else:
        words = _keywords_like(role)
    spellings = {word.lower(): word for word in words}
    present = spellings.setdefault(said, text[start:end])
    return Alternatives(text, (start, end), tuple(spellings.values()), present)


def _keywords_like(role: Role) -> list[str]:
    """Return the word of each form that differs from the role's in that word only."""
    at = role.form.parts.index(role.part)

    def others(form: Form) -> object:
        return form.parts[:at], form.parts[at + 1 :]

    parts = (form.parts[at] for form in role.table.forms.values() if others(form) == others(role.form))
    return [part for part in parts if isinstance(part, str)]


def _only_valid(options: Alternatives, spellbook: Spellbook) -> Alternatives:
    def is_valid(word: str) -> bool:
        try:
            parse(options.text_with(word), spellbook=spellbook)
        except ScriptError:
            return False
        return True

    words = (word for word in options.words if word == options.present or is_valid(word))
    return replace(options, words=tuple(words))
