"""Lays a wizard's blocks out where they run, in rows of a given number of letters."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from waizards.script.syntax.printer import actions_text, condition_text, opening_text
from waizards.script.syntax.tree import CANCELS, PICKS, PLANNING_VERBS, Block, Figure
from waizards.script.syntax.walking import ExpandedBlock, terms_of
from waizards.storage.files import split_lines
from waizards.ui import theme
from waizards.ui.battle.decision_wording import clauses_in
from waizards.ui.script_highlighting import LINE_HEIGHT, row_starts

GAP = PADDING = 3
OUTCOME_LETTERS = 12  # The room that the last row must leave for the action vector.

Stretch = tuple[int, int]


class BlockLayout(NamedTuple):
    comment: str
    text: str
    rows: list[Stretch]  # Of the text.
    clauses: list[Stretch]  # Likewise.
    has_findings: bool  # Whether a last row gives its figures' values, and whom it picked.

    @property
    def height(self) -> int:
        return (bool(self.comment) + len(self.rows) + self.has_findings) * LINE_HEIGHT + 2 * PADDING


def lay_out_blocks(
    blocks: Sequence[ExpandedBlock], source: str, columns: int, height: float
) -> list[BlockLayout]:
    """Lay out each block, a letter narrower for each level of nesting.

    Comments from the source are kept unless they would make the whole exceed `height`.
    """
    # A routine's blocks come once for each `Run`, but are worked out once for each depth.
    places = {(each.path, each.depth): each for each in blocks}
    layouts = {
        place: _lay_out_block(each.block, max(8, columns - each.depth))._replace(comment=_heading(each))
        for place, each in places.items()
    }
    bare = [layouts[each.path, each.depth] for each in blocks]
    if not source:
        return bare
    lines = split_lines(source)
    full = [
        layout._replace(comment=layout.comment or _comment_above(lines, each.block.line))
        for layout, each in zip(bare, blocks, strict=True)
    ]
    return full if sum(layout.height + GAP for layout in full) <= height else bare


def plans_or_cancels(block: Block) -> bool:
    """Return whether a block can alter the action vector."""
    return any(action.verb in PLANNING_VERBS or action.verb in CANCELS for action in block.actions)


def _heading(block: ExpandedBlock) -> str:
    """Name the routine that the block is the first of, if any."""
    return f"routine {block.path.routine}" if block.path.routine and block.path.indexes == (0,) else ""


def _comment_above(lines: list[str], line: int) -> str:
    first = line - 1
    while first and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    return theme.printable(" ".join(text.strip().lstrip("# ") for text in lines[first : line - 1]))


def _lay_out_block(block: Block, columns: int) -> BlockLayout:
    opening, actions = opening_text(block), actions_text(block.actions)
    text = f"{opening}  {actions}".rstrip()
    has_findings = any(action.verb in PICKS for action in block.actions) or any(
        term.figure is not Figure.NUMBER for term in terms_of(block)
    )
    room = OUTCOME_LETTERS if plans_or_cancels(block) and not has_findings else 0
    rows = [(0, len(text))]
    if len(text) + room > columns:
        rows = _rows(opening, 0, columns) + _rows(actions, len(opening) + 2, columns)
        if room and rows[-1][1] - rows[-1][0] + room > columns:
            rows.append((0, 0))
    clauses, end = [], 0
    for clause in clauses_in(block.condition):
        words = condition_text(clause.condition)
        # A state's name may be part of the word before it, as "a" is of "and".
        start = end + f"{opening[end:]} ".replace(")", " ").replace("(", " ").index(f" {words} ") + 1
        clauses.append((start, end := start + len(words)))
    return BlockLayout("", text, rows, clauses, has_findings)


def _rows(text: str, offset: int, columns: int) -> list[Stretch]:
    """Break a text before an `and`, `or` or `where`, unless what lies between two is too long for a row."""
    tied = re.sub(" (?!(and|or|where) )", "_", text)
    starts = row_starts(tied if all(len(part) <= columns for part in tied.split()) else text, columns)
    return [(offset + first, offset + last) for first, last in pairwise([*starts, len(text)]) if text]
