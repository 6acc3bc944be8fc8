"""What a word means where it stands."""

from functools import lru_cache
from typing import NamedTuple

from waizards.script.syntax.forms import DIRECTION, OBJECT, SENSES, VERBS, Form, Slot
from waizards.script.syntax.headers import HEADERS, header_of, main_spelling
from waizards.script.syntax.scanner import tokenize
from waizards.script.tooling.reference import CONJUNCTION, DIRECTIONS, JOINERS, NEGATION, RESET, THINGS
from waizards.script.tooling.statements import completions
from waizards.spellbook.book import Spellbook
from waizards.spellbook.describe import figures
from waizards.storage.files import split_lines


class WordHelp(NamedTuple):
    wording: str
    about: str


_SIGNS = {"if": WordHelp("if TEST ACTION", "A block. The last action planned is the one taken.")} | {
    word: WordHelp(wording, JOINERS[wording])
    for word, wording in {"!": NEGATION, "and": CONJUNCTION, "reset": RESET}.items()
}


@lru_cache(maxsize=16)
def help_for_word(before: str, word: str, spellbook: Spellbook) -> WordHelp | None:
    """Of the word that follows the text `before`."""
    if "#" in split_lines(before)[-1]:
        return None
    said = words_said(before, word)
    if said[-2:-1] == [":"] and len(said) > 2:
        name = main_spelling(word, header_of(said[-3]), spellbook)
        entry = spellbook.spells.get(name or "") or spellbook.passives.get(name or "")
        return WordHelp(name, f"{entry.about} {figures(entry)}") if name and entry else None
    if header_of(word) in HEADERS and "Passive1" in completions(before, spellbook):
        return WordHelp(f"{header_of(word)}: NAME", f"Chooses the wizard's {HEADERS[header_of(word)]}.")
    return _SIGNS.get("reset" if said[-2:] == ["reset", "and"] else said[-1]) or _of_form(said)


def forms_begun(said: list[str]) -> list[tuple[int, Form]]:
    """Each form that the last words said start, and with how many. That of which most is said comes first."""
    forms = [*SENSES.values(), *VERBS.values()]
    return [(length, form) for length in (4, 3, 2, 1) for form in forms if _opens(form, said, length)]


def words_said(before: str, word: str) -> list[str]:
    """The last few, ending with that word, in lower case."""
    words = [*(token.text for token in tokenize(split_lines(before)[-2:])), word]
    return ["ultimate" if spoken.lower() == "ult" else spoken.lower() for spoken in words]


def _of_form(said: list[str]) -> WordHelp | None:
    if not (fitting := forms_begun(said)):
        return None
    length, form = fitting[0]
    part, word = form.parts[length - 1], said[-1]
    if part is DIRECTION:
        return WordHelp(word.title(), DIRECTIONS[DIRECTION.values[word]])
    if part is OBJECT:
        return WordHelp(word.upper(), THINGS[OBJECT.values[word]])
    endings = [other.wording.split()[1] for fit, other in fitting if fit == 1 and len(other.parts) > 1]
    if length == 1 and len(endings) > 1:
        return WordHelp(f"{word.title()} …", f"Goes on with {', '.join(endings)}.")
    return WordHelp(form.wording, form.about)


def _opens(form: Form, said: list[str], length: int) -> bool:
    """Whether the last `length` words said are the form's first."""
    return length <= min(len(said), len(form.parts)) and all(
        word in part.values if isinstance(part, Slot) else word == part.lower()
        for part, word in zip(form.parts, said[-length:], strict=False)
    )
