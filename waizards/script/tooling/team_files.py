"""Joins scripts into one team file, keeping their authors' wording and comments."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import count

from waizards.errors import BadInput
from waizards.script.syntax.error_hints import is_reserved
from waizards.script.syntax.forms import DECLARATIONS, NameKind
from waizards.script.syntax.headers import HEADERS, header_of
from waizards.script.syntax.parser import ScriptError, parse
from waizards.script.syntax.printer import source_text
from waizards.script.syntax.scanner import Token, tokenize
from waizards.script.syntax.tree import LONGEST_NAME, Script
from waizards.storage.files import split_lines


def joined_team(scripts: Iterable[tuple[str, Script]]) -> Script:
    """Return a team of those named scripts, whose source is the text of its file.

    A script that is a team itself brings all its members. Raise `BadInput` if the team passes a limit.
    """
    sections: dict[str, str] = {}
    for name, script in scripts:
        for wanted, text in _member_texts(script) if script.members else [(name, source_text(script))]:
            free = _free_name(wanted, sections)
            body = "\n".join(split_lines(text)).strip()
            sections[free.lower()] = f"Wizard: {free}\n{body}".strip()
    try:
        return parse("\n\n".join(sections.values()) + "\n", "The team")
    except ScriptError as error:
        raise BadInput(f"These scripts do not fit in one team: {error.message.text}.") from error


def _free_name(wanted: str, taken: Container[str]) -> str:
    """Return a name like that one which a member may have. `taken` holds names in lower case."""
    stem = re.sub(r"\W+", "_", wanted)
    if not stem.isidentifier() or is_reserved(stem.lower(), NameKind.ROUTINE):
        stem = "wizard_" + re.sub(r"\W", "", stem, flags=re.ASCII)
    endings = (f"_{number}" if number > 1 else "" for number in count(1))
    names = (stem[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if name.lower() not in taken)


def _member_texts(team: Script) -> Iterator[tuple[str, str]]:
    """Yield each member's name and a text that stands alone: what the team has in common, then its own."""
    text = source_text(team)
    lines = split_lines(text)
    tokens = list(tokenize(lines))
    names = {member.span for member in parse(text).members}
    headings = [tokens[at - 2 : at + 1] for at, token in enumerate(tokens) if token.span in names]
    starts = [_section_start(lines, heading[0]) for heading in headings]
    text = "\n".join(_blanked(lines, [token for heading in headings for token in heading]))
    common = text[: starts[0]]
    for member, start, end in zip(team.members, starts, [*starts[1:], len(text)], strict=True):
        yield member.name, _with_single_headers(split_lines(f"{common.strip()}\n{text[start:end].strip()}"))


def _section_start(lines: Sequence[str], heading: Token) -> int:
    """Return where a member's section starts in the text. Comments that touch its heading are part of it."""
    row, column = heading.line - 1, heading.column - 1
    if not lines[row][:column].strip():
        column = 0
        while row and lines[row - 1].lstrip().startswith("#"):
            row -= 1
    return sum(len(line) + 1 for line in lines[:row]) + column


def _with_single_headers(lines: Sequence[str]) -> str:
    """Return the text with each header that it has twice given once, at the top."""
    tokens = list(tokenize(lines))
    given: dict[str, list[list[Token]]] = {}
    for at, token in enumerate(tokens[:-2]):
        header, names_a_routine = header_of(token.text), at > 0 and tokens[at - 1].word == "routine"
        if header in (*HEADERS, *DECLARATIONS) and tokens[at + 1].word == ":" and not names_a_routine:
            end = at + 3
            while end < len(tokens) and tokens[end].word == ",":
                end += 2
            given.setdefault(header, []).append(tokens[at:end])
    merged, removed = [], []
    for header, (common, *repeats) in given.items():
        for own in repeats:
            names = own[2:] if header in HEADERS else common[2::2] + own[2::2]
            merged.append(f"{header}: {', '.join(name.text for name in names)}")
            removed += common + own
    rest = zip(lines, _blanked(lines, removed), strict=True)
    return "\n".join(
        [
            *merged,
            *(new if new == old else new.strip() for old, new in rest if new.strip() or not old.strip()),
        ]
    )


def _blanked(lines: Sequence[str], tokens: Iterable[Token]) -> list[str]:
    """Return the lines with spaces in place of those tokens, so that all else stays where it is."""
    blanked = list(lines)
    for row, column, length in (token.span for token in tokens):
        line = blanked[row - 1]
        blanked[row - 1] = line[: column - 1] + " " * length + line[column - 1 + length :]
    return blanked
