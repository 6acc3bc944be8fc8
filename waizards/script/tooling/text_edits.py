"""Changes a script's text without disturbing what its author wrote around the change."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, product, takewhile
from operator import eq
from textwrap import indent

from waizards.script.syntax.forms import DECLARATIONS
from waizards.script.syntax.headers import HEADERS, loadout_names, main_spelling
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import INDENT, block_text, opening_text, routine_text, script_text
from waizards.script.syntax.scanner import tokenize
from waizards.script.syntax.tree import Block, Loadout, Routine, Script
from waizards.script.tooling.indentation import margin_at
from waizards.script.tooling.outline import ALL_HEADERS, blank_comments, section_of, sections
from waizards.script.tooling.statements import OPENERS
from waizards.spellbook.book import Spellbook
from waizards.storage.files import split_lines

_GONE = "\0"  # Stands for a line that was taken out, so that the others keep their numbers.
_ORDER = ("Wizard", *ALL_HEADERS[:-1])


def written_names(text: str, spellbook: Spellbook, member: int | None = None) -> dict[str, str | None]:
    """Return what each header chooses for a team's member, or else for the whole file.

    A header that names nothing that it can take has None.
    """
    written = section_of(text, None).headers | section_of(text, member).headers
    return {
        header: main_spelling(written[header].value, header, spellbook) if header in written else usual
        for header, usual in zip(HEADERS, loadout_names(Loadout()), strict=True)
    }


def with_header(text: str, header: str, name: str, member: int | None = None) -> str:
    """Return the text with that header choosing that name, in a member's section or at the top."""
    headers, code = section_of(text, member).headers, blank_comments(text)
    if old := headers.get(header):
        return text[: old.first] + " " * (not old.value) + name + text[old.last :]
    earlier = [line.last for other, line in headers.items() if _ORDER.index(other) < _ORDER.index(header)]
    if not earlier:
        place = code.rfind("\n", 0, min((line.start for line in headers.values()), default=0)) + 1
        place = 0 if code[:place].strip() else place
        return f"{text[:place]}{header}: {name}\n{text[place:]}"
    rest = code[max(earlier) :].partition("\n")[0]
    place = max(earlier) + (0 if rest.strip() else len(rest))
    return f"{text[:place]}\n{header}: {name}{text[place:]}"


def with_loadout(text: str, loadout: Loadout, spellbook: Spellbook, member: int | None = None) -> str:
    written = written_names(text, spellbook, member)
    for header, name in zip(HEADERS, loadout_names(loadout), strict=True):
        if written[header] != name:
            text = with_header(text, header, name, member)
    return text


def without_unknown_loadout(text: str, spellbook: Spellbook) -> str:
    """Return the text with spaces in place of each header at the top that names nothing that it can take."""
    for header, line in section_of(text, None).headers.items():
        if header in HEADERS and not main_spelling(line.value, header, spellbook):
            text = text[: line.start] + re.sub(r".", " ", text[line.start : line.last]) + text[line.last :]
    return text


def rewritten(text: str, script: Script, spellbook: Spellbook) -> str:
    """Return a text of `script` that differs as little as it can from the valid `text`.

    A block that both have keeps its wording and comments, and one that is changed in place keeps its
    comments. A new block is laid out like the author's. A deleted one takes only its own comments with it.
    If the members of a team differ, the script is printed afresh under the old comments.
    """
    old = parse(text, spellbook=spellbook)
    if old == script:
        return text
    if [each.name for each in old.members] == [each.name for each in script.members]:
        edited = _with_sections(_one_statement_per_line(text), script, spellbook)
        if parse(edited, spellbook=spellbook) == script:
            return edited
    return "\n".join([*_comments(split_lines(text)), script_text(script)])


def _one_statement_per_line(text: str) -> str:
    """Return the text with a line break before each block, `end` or section that shares a line."""
    lines = split_lines(text)
    tokens = list(tokenize(lines))
    for before, token in reversed(list(pairwise(tokens))):
        opens = token.word in OPENERS and not (before.word == "else" and token.word in ("if", "when"))
        row, column = token.line - 1, token.column - 1
        is_section = token.word == "wizard" and lines[row][column + len(token.text) :].lstrip()[:1] == ":"
        if before.line == token.line and (opens or is_section or before.word == "end"):
            lines[row] = (
                f"{lines[row][:column].rstrip()}\n{margin_at(lines[row], column)}{lines[row][column:]}"
            )
    return "\n".join(lines)


def _with_sections(text: str, script: Script, spellbook: Spellbook) -> str:
    old, lines = parse(text, spellbook=spellbook), _Lines(text)
    ends = [text.count("\n", 0, section.start) for section in sections(text)[1:]]
    parts = list(zip((old, *old.members), (script, *script.members), strict=True))
    for (before, after), end in zip(parts, [*ends, None], strict=True):
        lines.rewrite_section(before, after, end)
    text = lines.text()
    for member, (before, after) in zip([None, *range(len(ends))], parts, strict=True):
        text = with_loadout(text, after.loadout, spellbook, member)
        for header in DECLARATIONS:
            if (names := getattr(after, header.lower())) == getattr(before, header.lower()):
                continue
            if names:
                text = with_header(text, header, ", ".join(names), member)
            else:
                line = section_of(text, member).headers[header]
                text = text[: line.start] + text[line.last :].removeprefix("\n")
    return text


class _Lines:
    """These are the lines of a text under edit. Each keeps its row, from 0, whatever it comes to hold."""

    def __init__(self, text: str) -> None:
        self.rows, self.code = split_lines(text), split_lines(blank_comments(text))

    def text(self) -> str:
        return "\n".join(self._slice(0, len(self.rows)))

    def rewrite_section(self, old: Script, new: Script, end: int | None) -> None:
        """Change the routines and blocks of the section that ends above that row, or with the text."""
        if end is None:
            end = len(self.rows) - (self.rows[-1] == "")
        else:
            end = self._passage_start(end)
            while end and not self.rows[end - 1].strip():
                end -= 1
        wanted = {routine.name: routine for routine in new.routines}
        for routine in old.routines:
            row, closing = routine.span.line - 1, self._closing_row(routine)
            if kept := wanted.pop(routine.name, None):
                self._rewrite_blocks(routine.blocks, kept.blocks, closing, self._margin(row) + INDENT)
            else:
                self._replace(self._passage_start(row), closing + 1, [])
        added = [line for routine in wanted.values() for line in ("", routine_text(routine))]
        # New routines go last, or above the blocks if the old ones are all there.
        first = self._passage_start(old.blocks[0].line - 1) if old.blocks else end
        self._rewrite_blocks(old.blocks, new.blocks, end, "", [""] * bool(end))
        if added and old.blocks and all(routine.span.line <= first for routine in old.routines):
            self._insert(first, [*added[1:], ""])
        elif added:
            self._insert(end, added)

    def _rewrite_blocks(
        self, old: Sequence[Block], new: Sequence[Block], end: int, margin: str, lead: Sequence[str] = ()
    ) -> None:
        """Change a run of sibling blocks. If there were none, `lead` and the new ones go above row `end`."""
        if old == new:
            return
        if not old:
            self._insert(end, [*lead, indent("\n\n".join(map(block_text, new)), margin)])
            return
        margin, origins = self._margin(old[0].line - 1), _origins(old, new)
        starts = [self._passage_start(block.line - 1) for block in old]
        simple = [block for block in old if block.actions]
        one_line = 2 * sum(block.line == block.last_line for block in simple) > len(simple)
        above = [starts[0], *(block.last_line for block in old[:-1])]
        gaps = [self._slice(*rows) for rows in zip(above, starts, strict=True)]
        spaced = 2 * sum(map(bool, gaps[1:])) >= len(gaps[1:]) if gaps[1:] else not one_line
        lines: list[str] = []
        unused = {place for place, gap in enumerate(gaps) if "".join(gap).strip()}

        def gaps_left_before(place: int) -> list[str]:
            left = sorted(gone for gone in unused if gone < place and gone not in origins)
            unused.difference_update(left)
            return [line for gone in left for line in gaps[gone]]

        for place, (block, origin) in enumerate(zip(new, origins, strict=True)):
            gap = gaps[origin] if origin else [""] * spaced
            if origin is None:
                own = _set_out(block, [], one_line, margin)
            else:
                lines += gaps_left_before(origin)
                own = self._changed(old[origin], block, starts[origin], one_line)
            lines += (gap if place or "".join(gap).strip() else []) + own
        self._replace(starts[0], old[-1].last_line, lines + gaps_left_before(len(old)))

    def _changed(self, old: Block, new: Block, start: int, one_line: bool) -> list[str]:
        """Return the lines of a block that replaces an old one, whose passage starts at that row."""
        row, margin = old.line - 1, self._margin(old.line - 1)
        if old != new and (old.actions or new.actions):
            return _set_out(new, self._slice(start, old.last_line), one_line, margin)
        if opening_text(old) != opening_text(new):
            body = old.body[0].line if old.body else old.last_line
            last = max(each for each in range(row, body - 1) if self.code[each].strip()) + 1
            self._replace(
                row, last, ["  ".join([margin + opening_text(new), *_comments(self.rows[row:last])])]
            )
        self._rewrite_blocks(old.body, new.body, old.last_line - 1, margin + INDENT)
        return self._slice(start, old.last_line)

    def _passage_start(self, row: int) -> int:
        """Return the first row of the comments that touch that row. Those atop the file touch nothing."""
        start = row
        while start and not self.code[start - 1].strip() and "#" in self.rows[start - 1]:
            start -= 1
        return start or row

    def _closing_row(self, routine: Routine) -> int:
        below = routine.blocks[-1].last_line if routine.blocks else routine.span.line
        return next(row for row in range(below, len(self.rows)) if self.code[row].strip(" \t:"))

    def _margin(self, row: int) -> str:
        return margin_at(self.code[row], len(self.code[row]))

    def _slice(self, start: int, end: int) -> list[str]:
        return [line for row in self.rows[start:end] for line in row.split("\n") if line != _GONE]

    def _replace(self, start: int, end: int, lines: list[str]) -> None:
        self.rows[start:end] = ["\n".join(lines or [_GONE]), *[_GONE] * (end - start - 1)]

    def _insert(self, row: int, lines: list[str]) -> None:
        if row == len(self.rows):
            self.rows.append("")
        self.rows[row] = "\n".join([*lines, self.rows[row]])


def _origins(old: Sequence[Block], new: Sequence[Block]) -> list[int | None]:
    """Return, for each new block, the place of the old one that it is or that it replaces."""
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
    pair_off(range(len(new)), range(len(old)), lambda before, after: before.actions == after.actions)
    return [origins.get(place) for place in range(len(new))]


def _are_akin(old: Block, new: Block) -> bool:
    return old.condition == new.condition or old.actions == new.actions


def _set_out(block: Block, replaced: list[str], one_line: bool, margin: str) -> list[str]:
    """Return the block's lines, with the comments of the lines that it replaces."""
    above = list(takewhile(lambda line: line.lstrip().startswith("#"), replaced))
    words = block_text(block).replace("\n", " ") if one_line and block.actions else block_text(block)
    return [*above, "  ".join([indent(words, margin), *_comments(replaced[len(above) :])])]


def _comments(lines: list[str]) -> list[str]:
    return [line[line.index("#") :] for line in lines if "#" in line]
