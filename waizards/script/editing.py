"""Changing a script's text without disturbing what its author wrote around the change."""

from collections import defaultdict, deque
from itertools import takewhile

from lark import Token

from waizards.script.headers import HEADERS, header_of, loadout_names, main_spelling
from waizards.script.hints import OPENERS
from waizards.script.parser import parse
from waizards.script.printer import block_text, loadout_text
from waizards.script.syntax import NAME, UNKNOWN, cut
from waizards.script.tree import Block, Loadout, Script
from waizards.spellbook.book import Spellbook
from waizards.storage.files import split_lines


def _headers(lines: list[str]) -> dict[str, tuple[Token, Token | None]]:
    """The colon and the name of each header that is there, however broken the rest."""
    words = [*takewhile(lambda word: word.lower() not in OPENERS, cut(lines)), Token(UNKNOWN, "")]
    return {
        header_of(word): (colon, name if name.type == NAME and header_of(name) not in HEADERS else None)
        for word, colon, name in zip(words, words[1:], words[2:], strict=False)
        if colon == ":" and header_of(word) in HEADERS
    }


def written_names(text: str, spellbook: Spellbook) -> dict[str, str | None]:
    """What each header chooses, or None if it names nothing that it can take."""
    names: dict[str, str | None] = dict(zip(HEADERS, loadout_names(Loadout()), strict=True))
    for header, (_, name) in _headers(split_lines(text)).items():
        names[header] = main_spelling(name or "", header, spellbook)
    return names


def header_span(text: str, header: str) -> tuple[int, int]:
    """Where the name stands, in a text that has been through `with_header`."""
    lines = split_lines(text)
    name = _headers(lines)[header][1]
    assert name and name.line and name.column
    start = sum(len(line) + 1 for line in lines[: name.line - 1]) + name.column - 1
    return start, start + len(name)


def with_header(text: str, header: str, name: str) -> str:
    """The text with that header choosing that name. A missing header is added."""
    lines = split_lines(text)
    headers = _headers(lines)
    if header in headers:
        colon, old = headers[header]
        row, start = ((old or colon).line or 1) - 1, ((old or colon).column or 1) - 1
        lines[row] = (
            f"{lines[row][:start]}{'' if old else ': '}{name}{lines[row][start + len(old or colon) :]}"
        )
    else:
        first = next(cut(lines), None)
        row = (first.line or 1) - 1 if first and headers else 0
        later = [colon.line or 1 for other, (colon, _) in headers.items() if _in_order(other, header)]
        ends_line = later and len(list(cut(lines[max(later) - 1 : max(later)]))) == 3
        lines.insert(max(later) if ends_line else row, f"{header}: {name}")
    return "\n".join(lines)


def _in_order(header: str, other: str) -> bool:
    return list(HEADERS).index(header) < list(HEADERS).index(other)


def with_loadout(text: str, loadout: Loadout, spellbook: Spellbook) -> str:
    written = written_names(text, spellbook)
    for header, name in zip(HEADERS, loadout_names(loadout), strict=True):
        if written[header] != name:
            text = with_header(text, header, name)
    return text


def rewritten(text: str, script: Script, spellbook: Spellbook) -> str:
    """A text of `script` in which each block that the valid `text` has too keeps its wording and comments."""
    lines, old = split_lines(text), parse(text, spellbook=spellbook)
    ends = [(name or colon).line or 0 for colon, name in _headers(lines).values()]
    done = head_end = max(ends, default=0)
    passages: dict[Block, deque[str]] = defaultdict(deque)
    for block, following in zip(old.blocks, [*old.blocks[1:], None], strict=False):
        own = lines[done : block.last_line]
        if block.line <= done or (following and following.line == block.last_line):
            own = [*_comments(own), block_text(block)]  # It shares a line, so it is set out afresh.
        passages[block].append("\n".join(own).strip("\n"))
        done = block.last_line
    head = lines[:head_end]
    if old.blocks and old.blocks[0].line <= head_end:
        head = [*_comments(head), loadout_text(old.loadout)]
    blocks = [passages[block].popleft() if passages[block] else block_text(block) for block in script.blocks]
    parts = ["\n".join(head), *blocks, "\n".join(lines[done:]).strip()]
    return with_loadout("\n\n".join(filter(None, parts)) + "\n", script.loadout, spellbook)


def _comments(lines: list[str]) -> list[str]:
    return [line[line.index("#") :] for line in lines if "#" in line]
