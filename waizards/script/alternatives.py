"""What else could stand in one place of a script."""

import re
from dataclasses import dataclass

from waizards.script.editing import header_span, with_header, written_names
from waizards.script.forms import DIRECTION, OBJECT
from waizards.script.headers import HEADERS, choices, header_of
from waizards.script.hints import completions
from waizards.script.syntax import NUMBER, cut
from waizards.spellbook.book import Spellbook
from waizards.storage.files import split_lines

_TENS = range(0, 100, 10)
_OFFSETS = range(-4, 5)
_DISTANCES = range(1, 13)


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


def for_header(text: str, header: str, spellbook: Spellbook) -> Alternatives:
    """A header that is missing or wrong is written out first."""
    names = choices(header, spellbook)
    present = written_names(text, spellbook)[header]
    text = with_header(text, header, present or names[0])
    return Alternatives(text, header_span(text, header), tuple(names), present or "", of_loadout=True)


def for_word(text: str, place: int, spellbook: Spellbook) -> Alternatives | None:
    """Of the number, direction, object, sign or loadout name at that place."""
    line_start = text.rfind("\n", 0, place) + 1
    for word in reversed(list(cut([text[line_start:].partition("\n")[0]]))):
        start = line_start + (word.column or 1) - 1
        if start <= place <= start + len(word):
            before = [earlier.lower() for earlier in cut(split_lines(text[:start])[-3:])]
            if len(before) > 1 and before[-1] == ":" and header_of(before[-2]) in HEADERS:
                return for_header(text, header_of(before[-2]), spellbook)
            words = _numbers(word, before) if word.type == NUMBER else _kin(word, text[:start], spellbook)
            present = next((other for other in words if other.lower() == word.lower()), None)
            return Alternatives(text, (start, start + len(word)), tuple(words), present) if present else None
    return None


def _numbers(word: str, before: list[str]) -> list[str]:
    usual = _OFFSETS if "at" in before[-2:] else _DISTANCES if before[-1:] == ["within"] else _TENS
    own = [int(word)] if re.fullmatch(r"-?[0-9]{1,2}", word) else []
    return list(map(str, sorted({*usual, *own})))


def _kin(word: str, before: str, spellbook: Spellbook) -> list[str]:
    if word in ("<", ">"):
        return ["<", ">"]
    family = next((slot for slot in (DIRECTION, OBJECT) if word.lower() in slot.values), None)
    allowed = completions(before, spellbook)
    return [other for other in family.words.values() if other in allowed] if family else []
