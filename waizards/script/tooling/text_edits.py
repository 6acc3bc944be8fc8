"""Changing a script's text without disturbing what its author wrote around the change."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import product, takewhile
from operator import eq
from typing import NamedTuple

from lark import Token

from waizards.script.syntax.error_hints import OPENERS
from waizards.script.syntax.headers import HEADERS, header_of, loadout_names, main_spelling
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import block_text, loadout_text
from waizards.script.syntax.scanner import NAME, UNKNOWN, tokenize
from waizards.script.syntax.tree import Block, Loadout, Script
from waizards.spellbook.book import Spellbook
from waizards.storage.files import split_lines


def _headers(lines: list[str]) -> dict[str, tuple[Token, Token | None]]:
    """The colon and the name of each header that is there, however broken the rest."""
    words = [*takewhile(lambda word: word.lower() not in OPENERS, tokenize(lines)), Token(UNKNOWN, "")]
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
        first = next(tokenize(lines), None)
        row = (first.line or 1) - 1 if first and headers else 0
        later = [colon.line or 1 for other, (colon, _) in headers.items() if _in_order(other, header)]
        ends_line = later and len(list(tokenize(lines[max(later) - 1 : max(later)]))) == 3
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


class _Passage(NamedTuple):
    """The lines that belong to one block."""

    gap: list[str]  # Blank lines above it, with any comments that stand apart among them.
    lines: list[str]  # The block, and the comments that touch it.


def rewritten(text: str, script: Script, spellbook: Spellbook) -> str:
    """Returns a text of `script` that differs as little as it can from the valid `text`.

    A block that both have keeps its wording and comments, and one that is changed in place keeps its
    comments. A new block is laid out like the author's. A deleted one takes only its own comments with it.
    """
    old = parse(text, spellbook=spellbook)
    head, passages, tail = _cut_into_passages(split_lines(text), old)
    one_line = 2 * sum(block.line == block.last_line for block in old.blocks) > len(old.blocks)
    spaced = 2 * sum(bool(each.gap) for each in passages[1:]) >= len(passages[1:])
    usual_gap = [""] if (spaced if passages[1:] else not one_line) else []
    origins = _origins(old.blocks, script.blocks)
    lines, passed = list(head), 0

    def comments_left_before(place: int) -> list[str]:
        gaps = (passages[gone].gap for gone in range(passed, place) if gone not in origins)
        return [line for gap in gaps if _comments(gap) for line in gap]

    for place, (block, origin) in enumerate(zip(script.blocks, origins, strict=True)):
        gap, own = _Passage(usual_gap, []) if origin is None else passages[origin]
        if origin is None or old.blocks[origin] != block:
            own = _set_out(block, own, one_line)
        if origin is not None:
            lines += comments_left_before(origin)
            passed = max(passed, origin)
        if place == 0 and not _comments(gap):
            gap = [] if passages or not head else [""]  # The head ends with the gap that it had.
        elif origin == 0:
            gap = usual_gap
        lines += gap + own
    lines += comments_left_before(len(passages)) + tail
    return with_loadout("\n".join(lines), script.loadout, spellbook)


def _cut_into_passages(lines: list[str], script: Script) -> tuple[list[str], list[_Passage], list[str]]:
    """Returns the lines above the blocks, a passage for each block, and the lines below."""
    blocks = script.blocks
    done = max(((name or colon).line or 0 for colon, name in _headers(lines).values()), default=0)
    if not blocks:
        return lines[:-1] if lines[-1] == "" else lines, [], [""]
    head = lines[:done]
    if blocks[0].line <= done:
        head = [*_comments(head), loadout_text(script.loadout)]
    passages = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        blanks = (row + 1 for row in range(done, block.line - 1) if not lines[row].strip())
        start = max(blanks, default=done or block.line - 1)  # Comments that open the file are about it all.
        own = lines[start : block.last_line]
        if block.line <= done or (following and following.line == block.last_line):
            own = [*_comments(own), block_text(block)]  # It shares a line, so it is set out afresh.
        passages.append(_Passage(lines[done:start], own))
        done = block.last_line
    return head + passages[0].gap, [_Passage([], passages[0].lines), *passages[1:]], lines[done:]


def _origins(old: Sequence[Block], new: Sequence[Block]) -> list[int | None]:
    """Returns, for each new block, the place of the old one that it is or that it replaces."""
    origins: dict[int, int] = {}
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for kind, start, end, first, last in changes:
        if kind == "equal":
            origins.update(zip(range(first, last), range(start, end), strict=True))

    def pair_off(places: range, candidates: range, fit: Callable[[Block, Block], bool]) -> None:
        for place, origin in product(places, candidates):
            if place not in origins and origin not in origins.values() and fit(old[origin], new[place]):
                origins[place] = origin

    pair_off(range(len(new)), range(len(old)), eq)  # Blocks that were moved.
    for _, start, end, first, last in changes:
        pair_off(range(first, last), range(start, end), _are_akin)
    pair_off(range(len(new)), range(len(old)), lambda before, after: before.action == after.action)
    return [origins.get(place) for place in range(len(new))]


def _are_akin(old: Block, new: Block) -> bool:
    return old.checks == new.checks or old.action == new.action


def _set_out(block: Block, replaced: list[str], one_line: bool) -> list[str]:
    """Returns the block's lines, with the comments of the lines that it replaces."""
    above = list(takewhile(lambda line: line.lstrip().startswith("#"), replaced))
    words = block_text(block).replace("\n", " ") if one_line else block_text(block)
    return [*above, "  ".join([words, *_comments(replaced[len(above) :])])]


def _comments(lines: list[str]) -> list[str]:
    return [line[line.index("#") :] for line in lines if "#" in line]
