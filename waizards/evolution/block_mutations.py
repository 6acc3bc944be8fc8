"""Makes small random changes to one block."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, TypeVar

from waizards.evolution.random_nodes import new_action, new_check, new_look, new_value
from waizards.script.syntax.forms import DIRECTION, LINKS, SENSES, VERBS, Form, Slot
from waizards.script.syntax.tree import MOST_TESTS, Action, Block, Check, Sense

Node = TypeVar("Node", Check, Action)
Item = TypeVar("Item")

# Looking one way and acting that way is the commonest good idea, and too rare by chance.
SAME_DIRECTION = 0.35
ONE_MORE_TEST = 0.3
RESET = 0.5
NUDGED = 0.6

_TRUE = Check(Sense.TRUE)


def new_block(rng: Random) -> Block:
    block = _add_check(rng, Block((), new_action(rng, reset=False)))
    while rng.random() < ONE_MORE_TEST:
        block = _add_check(rng, block)
    return block_of(block.checks, replace(block.action, reset=rng.random() < RESET))


def edited(rng: Random, block: Block) -> Block:
    [edit] = rng.choices(list(_EDITS), list(_EDITS.values()))
    return edit(rng, block)


def spliced(items: tuple[Item, ...], place: int, dropped: int, *added: Item) -> tuple[Item, ...]:
    return (*items[:place], *added, *items[place + dropped :])


def block_of(checks: Sequence[Check], action: Action) -> Block:
    """A link stands first or not at all, and only a timed block resets."""
    kept = [check for place, check in enumerate(checks) if place == 0 or check.sense not in LINKS]
    kept = [check for check in dict.fromkeys(kept) if check != _TRUE][:MOST_TESTS] or [_TRUE]
    if action.reset and all(check.sense is not Sense.TIME_MARK for check in kept):
        action = replace(action, reset=False)
    return Block(tuple(kept), action)


def _form(node: Check | Action) -> Form:
    return SENSES[node.sense] if isinstance(node, Check) else VERBS[node.verb]


def _retuned(rng: Random, node: Node) -> Node:
    if not (slots := _form(node).slots):
        return node
    slot = rng.choice(slots)
    return replace(node, **{slot.field: _other_value(rng, slot, getattr(node, slot.field))})


def _other_value(rng: Random, slot: Slot, value: Any) -> Any:
    if slot.usual and rng.random() < NUDGED:
        step = slot.usual[1] - slot.usual[0]
        if (near := value + rng.choice((-2, -1, -1, 1, 1, 2)) * step) in slot.words:
            return near
    return new_value(rng, slot)


def _turn(rng: Random, block: Block) -> Block:
    """Every direction in the block becomes the same new one."""
    way = new_value(rng, DIRECTION)

    def turned(node: Node) -> Node:
        return replace(node, direction=way) if DIRECTION in _form(node).slots else node

    return block_of([turned(check) for check in block.checks], turned(block.action))


def _retune_check(rng: Random, block: Block) -> Block:
    place = rng.randrange(len(block.checks))
    return block_of(spliced(block.checks, place, 1, _retuned(rng, block.checks[place])), block.action)


def _add_check(rng: Random, block: Block) -> Block:
    aimed = DIRECTION in _form(block.action).slots and rng.random() < SAME_DIRECTION
    check = new_look(rng, block.action.direction) if aimed else new_check(rng)
    return block_of((*block.checks, check), block.action)


def _drop_check(rng: Random, block: Block) -> Block:
    return block_of(spliced(block.checks, rng.randrange(len(block.checks)), 1), block.action)


def _swap_check(rng: Random, block: Block) -> Block:
    return _add_check(rng, _drop_check(rng, block))


def _negate(rng: Random, block: Block) -> Block:
    place = rng.randrange(len(block.checks))
    check = block.checks[place]
    if check.sense in LINKS:
        opposite = Check(LINKS[check.sense is LINKS[0]])
    else:
        opposite = replace(check, negated=not check.negated)
    return block_of(spliced(block.checks, place, 1, opposite), block.action)


def _link(rng: Random, block: Block) -> Block:
    return block_of((Check(rng.choice(LINKS)), *block.checks), block.action)


def _retune_action(rng: Random, block: Block) -> Block:
    return block_of(block.checks, _retuned(rng, block.action))


def _swap_action(rng: Random, block: Block) -> Block:
    return block_of(block.checks, new_action(rng, reset=rng.random() < RESET))


_EDITS: dict[Callable[[Random, Block], Block], float] = {
    _retune_check: 5,
    _add_check: 5,
    _drop_check: 2,
    _swap_check: 4,
    _negate: 1,
    _link: 1,
    _retune_action: 3,
    _swap_action: 2,
    _turn: 2,
}
