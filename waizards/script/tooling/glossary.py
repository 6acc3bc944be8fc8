"""Explains what a word means where it stands."""

from functools import lru_cache
from typing import NamedTuple

from waizards.script.syntax.forms import FIGURES, SENSES, SPELL_OR_PASSIVE, VERBS, WordSlot
from waizards.script.syntax.headers import HEADERS, main_spelling
from waizards.script.tooling.reference import HEADER_LINES, SLOT_WORDS, STRUCTURE
from waizards.script.tooling.statements import Role, Statement
from waizards.spellbook.book import Spellbook
from waizards.spellbook.describe import figures

_FORMS = (*SENSES.values(), *FIGURES.values(), *VERBS.values())


class WordHelp(NamedTuple):
    wording: str
    about: str


@lru_cache(maxsize=16)
def help_for_word(before: str, word: str, spellbook: Spellbook, after: str = "") -> WordHelp | None:
    """Explain the word that stands between two parts of a text."""
    if not word.strip() or "#" in before.rpartition("\n")[2] + word:
        return None
    statement = Statement(before + word + after, len(before))
    if statement.index == len(statement.tokens):
        return None
    said = [token.word for token in statement.tokens[: statement.index + 1]]
    if statement.header:
        return (len(said) > 2 and _of_loadout(word, spellbook)) or WordHelp(*HEADER_LINES[statement.header])
    if role := statement.role_of(statement.index):
        return _of_role(
            role, " ".join(each.word for each in statement.tokens[role.first : role.last]), spellbook
        )
    if said[0] == "routine":
        return WordHelp(*STRUCTURE["routine"])
    if entry := STRUCTURE.get("(" if said[-1] == ")" else said[-1]):
        return WordHelp(*entry)
    return _of_unfinished(said)


def _of_loadout(word: str, spellbook: Spellbook) -> WordHelp | None:
    for header in HEADERS:
        name = main_spelling(word, header, spellbook) or ""
        if entry := spellbook.spells.get(name) or spellbook.passives.get(name):
            return WordHelp(name, f"{entry.about} {figures(entry)}")
    return None


def _of_role(role: Role, words: str, spellbook: Spellbook) -> WordHelp | None:
    if role.part is SPELL_OR_PASSIVE:
        return _of_loadout(words, spellbook)
    if isinstance(role.part, WordSlot) and role.part in SLOT_WORDS:
        return _of_value(role.part, words)
    return WordHelp(role.form.wording, role.form.about)


def _of_value(slot: WordSlot, words: str) -> WordHelp:
    value = slot.values[words]
    return WordHelp(slot.words[value], SLOT_WORDS[slot][value])


def _of_unfinished(said: list[str]) -> WordHelp | None:
    """Explain the last word of a test or an action that is still being written."""
    word = said[-1]
    forms = [form for form in _FORMS if word in form.wording.lower().split()]
    forms = [
        form for form in forms if any(isinstance(part, str) and part.lower() == word for part in form.parts)
    ]
    if following := [form for form in forms if " ".join(said[-2:]) in form.wording.lower()]:
        return WordHelp(following[0].wording, following[0].about)
    forms = [form for form in forms if form.wording.lower().startswith(word)] or forms[:1]
    endings = dict.fromkeys(form.wording.split()[1] for form in forms if " " in form.wording)
    if len(endings) > 1:
        return WordHelp(f"{word.title()} …", f"Goes on with {', '.join(endings)}.")
    if forms:
        return WordHelp(forms[0].wording, forms[0].about)
    return next((_of_value(slot, word) for slot in SLOT_WORDS if word in slot.values), None)
