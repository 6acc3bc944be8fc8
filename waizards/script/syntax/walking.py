"""Finds and replaces the nodes of a syntax tree, and writes routines out where they are run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from waizards.errors import quoted
from waizards.script.syntax.tree import (
    MOST_BLOCKS,
    MOST_NESTING,
    Block,
    Check,
    Condition,
    Not,
    Script,
    Span,
    Term,
    Verb,
)


class Mistake(Exception):
    """A mistake is something wrong at a place in a script. The parser turns it into a message."""

    def __init__(self, span: Span, text: str) -> None:
        super().__init__(span, text)
        self.span, self.text = span, text


class BlockPath(NamedTuple):
    """A path says where a block stands: its index among its siblings, after that of each `when` round it."""

    indexes: tuple[int, ...] = ()
    routine: str = ""
    member: int | None = None  # Of a team. None for a plain script, and for a routine that all members have.

    def inside(self, index: int) -> "BlockPath":
        return BlockPath((*self.indexes, index), self.routine, self.member)


def all_blocks(script: Script, member: int | None = None) -> Iterator[tuple[BlockPath, Block]]:
    """Yield each block as written, `when` included: the routines', the script's own, then each member's."""
    for routine in script.routines:
        yield from _walk(routine.blocks, BlockPath((), routine.name, member))
    yield from _walk(script.blocks, BlockPath(member=member))
    for index, each in enumerate(script.members):
        yield from all_blocks(each, index)


def block_count(script: Script) -> int:
    return sum(1 for _ in all_blocks(script))


def _walk(blocks: Sequence[Block], parent: BlockPath) -> Iterator[tuple[BlockPath, Block]]:
    for index, block in enumerate(blocks):
        yield parent.inside(index), block
        if block.body:
            yield from _walk(block.body, parent.inside(index))


def with_blocks_at(script: Script, path: BlockPath, *blocks: Block) -> Script:
    """Return the script with those blocks, or none, in place of the block at that path."""
    if path.member is not None:
        member = with_blocks_at(script.members[path.member], path._replace(member=None), *blocks)
        return replace(
            script, members=(*script.members[: path.member], member, *script.members[path.member + 1 :])
        )
    if not path.routine:
        return replace(script, blocks=_spliced(script.blocks, path.indexes, blocks))
    routines = tuple(
        replace(each, blocks=_spliced(each.blocks, path.indexes, blocks))
        if each.name == path.routine
        else each
        for each in script.routines
    )
    return replace(script, routines=routines)


def _spliced(blocks: tuple[Block, ...], indexes: Sequence[int], new: tuple[Block, ...]) -> tuple[Block, ...]:
    index, *deeper = indexes
    if deeper:
        new = (replace(blocks[index], body=_spliced(blocks[index].body, deeper, new)),)
    return blocks[:index] + new + blocks[index + 1 :]


def checks_in(condition: Condition | None) -> list[Check]:
    """Return the tests of a condition, in reading order."""
    if condition is None:
        return []
    if isinstance(condition, Check):
        return [condition]
    if isinstance(condition, Not):
        return checks_in(condition.inner)
    return [check for part in condition.parts for check in checks_in(part)]


def checks_of(block: Block) -> list[Check]:
    """Return the tests of a block's condition, and then those in each `where` of its actions."""
    return checks_in(block.condition) + [each for action in block.actions for each in checks_in(action.where)]


def terms_of(block: Block) -> list[Term]:
    compared = [term for check in checks_of(block) for term in check.left + check.right]
    return compared + [term for action in block.actions for term in action.value]


@dataclass(frozen=True, eq=False)
class ExpandedBlock:
    """An expanded block is one place at which a block runs. A routine's have one for each `Run` of it."""

    block: Block
    path: BlockPath
    number: int  # Its index in the list that `expand` returns.
    depth: int
    parent: "ExpandedBlock | None" = field(repr=False)
    # The blocks that run inside it: one list for the body of a `when`, or one for each `Run`.
    inner: list[list["ExpandedBlock"]] = field(default_factory=list, repr=False)


def expand(wizard: Script) -> list[ExpandedBlock]:
    """Return one wizard's blocks in the order in which they run, with each routine written out.

    Raises `Mistake` as soon as there are too many, or they nest too deeply.
    """
    routines = {routine.name: routine.blocks for routine in wizard.routines}
    expanded: list[ExpandedBlock] = []

    def add(blocks: Sequence[Block], path: BlockPath, parent: ExpandedBlock | None) -> list[ExpandedBlock]:
        siblings, depth = [], parent.depth + 1 if parent else 0
        for index, block in enumerate(blocks):
            if len(expanded) == MOST_BLOCKS:
                aside = f", counting {quoted(path.routine)} each time that it is run" if path.routine else ""
                raise Mistake(block.span, f"too many blocks; the most is {MOST_BLOCKS}{aside}")
            if depth > MOST_NESTING:
                raise Mistake(block.span, f"'when' and 'Run' nest too deeply; the most is {MOST_NESTING}")
            this = ExpandedBlock(block, path.inside(index), len(expanded), depth, parent)
            expanded.append(this)
            siblings.append(this)
            if not block.actions:
                this.inner.append(add(block.body, this.path, this))
            for action in block.actions:
                if action.verb is Verb.RUN:
                    this.inner.append(add(routines[action.name], BlockPath((), action.name), this))
        return siblings

    add(wizard.blocks, BlockPath(), None)
    return expanded
