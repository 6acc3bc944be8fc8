"""What may come next in a script: the makings of error messages and of an editor's completion."""

from collections.abc import Collection, Iterable

from lark import Token

from waizards.errors import nearest, quoted
from waizards.script.syntax.forms import DIRECTION, LINKS, OBJECT, SENSES, VERBS, Form
from waizards.script.syntax.headers import HEADERS, choices, header_of, main_spelling
from waizards.script.syntax.scanner import (
    END,
    NAME,
    NUMBER,
    UNKNOWN,
    ParseFailure,
    keywords,
    parse_tokens,
    tokenize,
)
from waizards.spellbook.book import Spellbook
from waizards.storage.files import split_lines


def _first_words(forms: Iterable[Form]) -> set[str]:
    firsts = [form.parts[0] for form in forms]
    return {
        word for first in firsts for word in ([first] if isinstance(first, str) else first.words.values())
    }


OPENERS = {"if"} | _first_words(SENSES[link] for link in LINKS)
_FAMILIES = {
    "direction": set(DIRECTION.words.values()),
    "condition": _first_words(SENSES.values()) - OPENERS,
    "action": _first_words(VERBS.values()) | {"Ult", "Reset"},
    "header": {*HEADERS, "Ult"},
}

# What people bring along from other languages.
_HABITS = {
    "not": "write '!' to negate a test",
    "or": "for either of two tests, write two blocks",
    "&": "join tests with 'and'",
    "if": "a condition takes a further test with 'and'",
    "then": "the action follows its condition directly",
    "=": "compare with a plain '<' or '>'",
    "/": "a comment starts with '#'",
    ",": "leave the comma out",
}
_EXAMPLES = {"condition": "FLOOR Right", "action": "Move Right", "direction": "Right"}
_NO_CONDITION = "each action needs a condition before it, such as 'if True'"


def completions(before: str, spellbook: Spellbook) -> list[str]:
    """The words that may follow the text `before`, which ends between two words."""
    lines = split_lines(before)
    if "#" in lines[-1]:
        return []
    # Only the last block matters, so neither a long script nor a mistake further up gets in the way.
    opening = (row for row in reversed(range(len(lines))) if _opens_block(lines[row]))
    stop = Token(UNKNOWN, "")
    try:
        parse_tokens([*tokenize(lines[next(opening, 0) :]), stop])
    except ParseFailure as misfit:
        if misfit.word is stop and NAME in misfit.expected:
            return choices(header_of(misfit.before[-2]), spellbook)
        if misfit.word is stop:
            return sorted(_spelled(misfit.expected) - {"Ult"}, key=str.lower)
    return []


def explain(misfit: ParseFailure, spellbook: Spellbook) -> tuple[Token, str]:
    """The word to point at, and what to tell the author."""
    word, allowed = misfit.word, _spelled(misfit.expected)
    wanted = _described(misfit.expected)
    spelling = keywords().get(word.type)
    if END in misfit.expected:
        if spelling in _FAMILIES["header"] - _FAMILIES["action"]:
            return word, "header lines belong above the first block"
        if spelling in _FAMILIES["action"]:
            aside = ", and header lines belong above the first block" if spelling in HEADERS else ""
            return word, f"{_NO_CONDITION} or 'also'{aside}"
    elif allowed == {":"} and spelling in _FAMILIES["direction"]:
        # At the top of a script, "Basic Aim" starts like a header.
        return misfit.before[-1], _NO_CONDITION
    elif word.type == END or (spelling and word.line != misfit.before[-1].line):
        # The line above broke off; this word is not to blame.
        return misfit.before[-1], f"expected {wanted} after {quoted(misfit.before[-1].value)}"
    unexpected = f"expected {wanted}, not {quoted(word.value)}"
    if word.lower() in _HABITS:
        return word, f"{unexpected}; {_HABITS[word.lower()]}"
    for slot in ("Basic", "Ultimate"):
        if _FAMILIES["action"] <= allowed and main_spelling(word, slot, spellbook):
            return word, f"a spell is not cast by its name; did you mean {slot!r}?"
    if word.type == UNKNOWN and (near := _nearest(word, allowed)):
        return word, f"unknown {_noun(near, allowed)} {quoted(word.value)}; did you mean {near!r}?"
    if near := _nearest(word, allowed, likeness=0.7):
        return word, f"{unexpected}; did you mean {near!r}?"
    for noun, example in _EXAMPLES.items():
        if word.type == UNKNOWN and _FAMILIES[noun] <= allowed:
            return word, f"{unexpected}; {_a(noun)} looks like {example!r}"
    return word, unexpected


def explain_name(word: str, header: str, spellbook: Spellbook) -> str:
    """Why that header cannot take that word."""
    noun, names = HEADERS[header], choices(header, spellbook)
    for other, other_noun in HEADERS.items():
        if main_spelling(word, other, spellbook):
            return f"{quoted(word)} is {_a(other_noun)}, not {_a(noun)}; choose from {_listed(names)}"
    if header_of(word) in HEADERS or word.lower() in OPENERS:
        return f"expected {_a(noun)} after '{header}:', not {quoted(word)}"
    near = _nearest(word, names)
    advice = f"did you mean {near!r}?" if near else f"choose from {_listed(names)}"
    return f"unknown {noun} {quoted(word)}; {advice}"


def _opens_block(line: str) -> bool:
    return any(word.lower() in OPENERS for word in line.split()[:1])


def _spelled(kinds: set[str]) -> set[str]:
    return {word for kind, word in keywords().items() if kind in kinds}


def _nearest(word: str, allowed: Collection[str], likeness: float = 0.55) -> str | None:
    # Words run together, as in Do_Nothing or Forward60.
    starts = (start for start in allowed if word.lower().startswith(start.lower()))
    return nearest(word, allowed, likeness) or max(starts, key=len, default=None)


def _noun(word: str, allowed: set[str]) -> str:
    if word in OBJECT.words.values():
        return "object"
    return next((noun for noun, family in _FAMILIES.items() if word in family and family <= allowed), "word")


def _described(kinds: set[str]) -> str:
    """Such as "a direction, 'at' or 'within'"."""
    allowed = _spelled(kinds)
    families = {noun: family for noun, family in _FAMILIES.items() if family <= allowed}
    others = allowed.difference(*families.values(), {"Ult", "!"})
    open_ended = [noun for kind, noun in ((NUMBER, "number"), (NAME, "name")) if kind in kinds]
    ordered = sorted(others, key=lambda word: (word != "if", word))
    return _listed([*map(_a, [*families, *open_ended]), *map(repr, ordered)])


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _listed(items: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
