"""Lays a script out block by block, in rows of a given number of letters."""

from itertools import pairwise
from typing import NamedTuple

from waizards.script.syntax.printer import action_text, check_text, condition_text
from waizards.script.syntax.tree import Block, Script
from waizards.storage.files import split_lines
from waizards.ui import theme
from waizards.ui.script_highlighting import LINE_HEIGHT, row_starts

GAP = PADDING = 3
OUTCOME_LETTERS = 12  # The room that an action must leave beside it.

Stretch = tuple[int, int]
Row = tuple[str, int, int]  # A text, and the stretch of it that is shown.


class BlockLayout(NamedTuple):
    comment: str
    condition: list[Row]
    action: list[Row]  # The last row has room for the outcome.
    checks: list[Stretch]  # Of the condition's text.

    @property
    def height(self) -> int:
        return (bool(self.comment) + len(self.condition) + len(self.action)) * LINE_HEIGHT + 2 * PADDING


def lay_out_script(script: Script, columns: int, height: float) -> list[BlockLayout]:
    """Lay out each block, with its comment unless comments would make the script exceed `height`."""
    bare = [_lay_out_block(block, columns) for block in script.blocks]
    if not script.origin or script.origin[1] is not script.blocks:
        return bare
    lines = split_lines(script.origin[0])
    full = [
        setting._replace(comment=_comment_above(lines, block.line))
        for setting, block in zip(bare, script.blocks, strict=True)
    ]
    return full if sum(setting.height + GAP for setting in full) <= height else bare


def _comment_above(lines: list[str], line: int) -> str:
    first = line - 1
    while first and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    return theme.printable(" ".join(text.strip().lstrip("# ") for text in lines[first : line - 1]))


def _lay_out_block(block: Block, columns: int) -> BlockLayout:
    condition, deed = condition_text(block.checks), action_text(block.action)
    action = _rows(deed, row_starts(deed, columns))
    _, first, last = action[-1]
    if last - first + OUTCOME_LETTERS > columns:
        action.append(("", 0, 0))
    checks, end = [], 0
    for text in map(check_text, block.checks):
        start = condition.index(text, end)
        checks.append((start, end := start + len(text)))
    # Rows break between tests, unless one is too long for a row of its own.
    tied = condition.replace(" ", "_").replace("_and_", " and_")
    whole = max(map(len, tied.split())) <= columns
    return BlockLayout(
        "", _rows(condition, row_starts(tied if whole else condition, columns)), action, checks
    )


def _rows(text: str, starts: tuple[int, ...]) -> list[Row]:
    return [(text, *stretch) for stretch in pairwise([*starts, len(text)])]
