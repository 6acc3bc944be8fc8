"""Finds the sections, headers and declared names of a text, however broken, fast enough for every key."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from waizards.script.syntax.forms import DECLARATIONS, STRUCTURE_WORDS, NameKind
from waizards.script.syntax.headers import HEADERS, header_of

ALL_HEADERS = (*HEADERS, *DECLARATIONS, "Wizard")
_HEADER = rf"(?:{'|'.join(ALL_HEADERS)}|ult)\b"
_NAME = rf"(?!(?:{'|'.join(STRUCTURE_WORDS)})\b|{_HEADER}\s*:)\w+"
_LANDMARK = re.compile(
    r"\b(?=\w++\s*+:|routine)"  # This line only saves time, by ruling most words out at once.
    rf"(?:(?P<header>{_HEADER})\s*:(?:\s*(?P<names>{_NAME}(?:\s*,\s*{_NAME})*))?"
    rf"|routine\b(?:\s+(?P<routine>{_NAME}))?)",
    re.IGNORECASE,
)
_NESTING = re.compile(r"\b(?:when|routine|end)\b", re.IGNORECASE)


class HeaderLine(NamedTuple):
    """A header line starts at an offset of the text. Its value, perhaps empty, is `text[first:last]`."""

    start: int
    first: int
    last: int
    value: str


@dataclass
class Section:
    """A section is the top of a file, or what follows one `Wizard:`."""

    start: int = 0
    member: int | None = None
    name: str = ""
    headers: dict[str, HeaderLine] = field(default_factory=dict)
    names: dict[str, NameKind] = field(default_factory=dict)  # With those of the top; likewise routines.
    routines: list[str] = field(default_factory=list)


@lru_cache(maxsize=8)
def blank_comments(text: str) -> str:
    """Return the text with spaces in place of its comments, so that offsets stay true."""
    return re.sub(r"#.*", lambda comment: " " * len(comment[0]), text)


@lru_cache(maxsize=8)
def sections(text: str) -> list[Section]:
    """Return the top of the file, and then the section of each member."""
    found, code = [top := Section()], blank_comments(text)
    for mark in _LANDMARK.finditer(code):
        if mark["routine"]:
            found[-1].routines.append(mark["routine"].lower())
        # A state may be called `basic`, and a colon may follow its test.
        if not mark["header"] or (mark["header"].lower() in found[-1].names and _is_test(code, mark.start())):
            continue
        header, value = header_of(mark["header"]), mark["names"] or ""
        if header == "Wizard":
            found.append(Section(mark.start(), len(found) - 1, value, {}, dict(top.names), [*top.routines]))
        line = HeaderLine(mark.start(), mark.end() - len(value), mark.end(), value)
        found[-1].headers.setdefault(header, line)
        if header in DECLARATIONS:
            found[-1].names |= dict.fromkeys(re.findall(r"\w+", value.lower()), DECLARATIONS[header])
    return found


def _is_test(code: str, place: int) -> bool:
    return code[:place].rsplit(None, 1)[-1].lower() in ("if", "elif", "when", "and", "or", "not", "!")


def section_at(text: str, place: int) -> Section:
    return [section for section in sections(text) if section.start <= place][-1]


def section_of(text: str, member: int | None) -> Section:
    return sections(text)[0 if member is None else member + 1]


@lru_cache(maxsize=8)
def declared_names(text: str) -> frozenset[str]:
    """Return every name that the author has made up, in lower case."""
    return frozenset(
        name for each in sections(text) for name in (each.name.lower(), *each.names, *each.routines)
    )


def heading_comment(text: str) -> list[str]:
    """Return the lines of the comment that opens a script, without their signs."""
    lines = takewhile(lambda line: line.startswith("#"), text.lstrip().split("\n"))
    return [line.lstrip("# ") for line in lines]


def open_structures(text: str, place: int) -> list[int]:
    """Return the offset of each `routine` and `when` that has not ended by that place, outermost first."""
    opened: list[int] = []
    for word in _NESTING.finditer(blank_comments(text), section_at(text, place).start, place):
        if word[0].lower() == "end":
            opened = opened[:-1]
        else:
            opened = [*opened, word.start()] if word[0].lower() == "when" else [word.start()]
    return opened
