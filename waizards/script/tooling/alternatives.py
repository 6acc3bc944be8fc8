"""What else could stand in one place of a script."""

from dataclasses import dataclass

from waizards.script.syntax.forms import Slot
from waizards.script.syntax.headers import HEADERS, choices, header_of
from waizards.script.syntax.scanner import tokenize
from waizards.script.tooling.glossary import forms_begun, words_said
from waizards.script.tooling.outline import section_of
from waizards.script.tooling.text_edits import with_header, written_names
from waizards.spellbook.book import Spellbook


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
    return Alternatives(
        text, section_of(text, None).headers[header][1:3], tuple(names), present or "", of_loadout=True
    )


def for_word(text: str, place: int, spellbook: Spellbook) -> Alternatives | None:
    """Of the number, direction, object, sign or loadout name at that place."""
    line_start = text.rfind("\n", 0, place) + 1
    for word in reversed(list(tokenize([text[line_start:].partition("\n")[0]]))):
        start = line_start + (word.column or 1) - 1
        if start <= place <= start + len(word):
            said = words_said(text[:start], word)
            if len(said) > 2 and said[-2] == ":" and header_of(said[-3]) in HEADERS:
                return for_header(text, header_of(said[-3]), spellbook)
            for length, form in forms_begun(said):
                if isinstance(slot := form.parts[length - 1], Slot):
                    value = slot.values[said[-1]]
                    words = tuple(slot.words[other] for other in sorted({*(slot.usual or slot.words), value}))
                    return Alternatives(text, (start, start + len(word)), words, slot.words[value])
    return None
