"""Draws new blocks, and makes small random changes to one block."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from waizards.evolution.habits import habits
from waizards.evolution.random_nodes import NodeMaker, weighted_choice
from waizards.script.syntax.forms import DIRECTION, FIGURES, NumberSlot, SumSlot, form_of
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import (
    ALWAYS,
    LARGEST_NUMBER,
    Action,
    AllOf,
    AnyOf,
    Block,
    Check,
    Condition,
    Figure,
    Link,
    Not,
    Sum,
    Term,
    Verb,
)
from waizards.script.syntax.walking import checks_in
from waizards.spellbook.book import bundled_spellbook

Node = TypeVar("Node", Check, Action, Term)
Item = TypeVar("Item")

# Looking one way and acting that way is the commonest good idea, and too rare by chance.
SAME_DIRECTION = 0.3
ONE_MORE_TEST = 0.3
NUDGED = 0.7
FROM_A_HABIT = 0.4  # The share of new blocks that start as a habit.
VARIED = 0.4  # The chance of each further change to such a block.

# Tests that often tell when a block helps from when it harms.
_GUARDS = (
    "Target Range > 4",
    "Target Range < 5",
    "Target Range = 1",
    "Target Range > 1",
    "Target BasicWait < 6",
    "Target Approaching",
    "ENEMY within 4",
    "not ENEMY within 2",
    "not Shielded",
    "not Target Shielded",
    "not Bleeding",
    "not DANGER Here",
)


def new_block(maker: NodeMaker) -> Block:
    rng = maker.rng
    if rng.random() < FROM_A_HABIT:
        block = rng.choice(rng.choice(habits(maker.modes)))
        while rng.random() < VARIED:
            block = edited(maker, block)
        return block
    block = _add_test(maker, Block(ALWAYS, (maker.action(),)))
    while rng.random() < ONE_MORE_TEST:
        block = _add_test(maker, block)
    return _normalised(block)


def edited(maker: NodeMaker, block: Block) -> Block:
    edits = _EDITS if block.actions else _CONDITION_EDITS
    return _normalised(weighted_choice(maker.rng, edits, edits)(maker, block))


def refined(maker: NodeMaker, block: Block) -> Block:
    """Return the block with a common test added, or with one of its tests retuned or cut."""
    return _normalised(weighted_choice(maker.rng, _REFINEMENTS, _REFINEMENTS)(maker, block))


def required_tests(block: Block) -> Sequence[Condition]:
    """Return the parts of a block's condition that must all hold."""
    return block.condition.parts if isinstance(block.condition, AllOf) else [block.condition or ALWAYS]


def with_tests(block: Block, tests: Sequence[Condition]) -> Block:
    """Return the block with all those tests as its condition."""
    return _normalised(replace(block, condition=combination(AllOf, tests)))


def with_test(block: Block, test: Condition) -> Block:
    """Return the block with one more test that must hold."""
    return with_tests(block, [*required_tests(block), test])


def combination(kind: type[AllOf | AnyOf], conditions: Sequence[Condition]) -> Condition:
    """Join conditions by `and` or `or`, with no needless brackets and none twice."""
    flat = (part for each in conditions for part in (each.parts if isinstance(each, kind) else [each]))
    parts = tuple(part for part in dict.fromkeys(flat) if part != ALWAYS)
    return kind(parts) if len(parts) > 1 else parts[0] if parts else ALWAYS


def simpler_blocks(block: Block) -> Iterator[Block]:
    """Yield the block without each one of its tests, actions and `where` parts, and without its link."""
    options = [replace(block, condition=condition) for condition in _simpler(block.condition or ALWAYS)]
    options.append(replace(block, link=Link.IF))
    for place, action in enumerate(block.actions):
        if len(block.actions) > 1:
            options.append(replace(block, actions=spliced(block.actions, place, 1)))
        if action.where:
            options.append(_with_action(block, place, replace(action, where=None)))
    return (option for option in map(_normalised, options) if option != block)


def spliced(items: tuple[Item, ...], place: int, dropped: int, *added: Item) -> tuple[Item, ...]:
    return (*items[:place], *added, *items[place + dropped :])


@cache
def _guards() -> list[Condition]:
    book = bundled_spellbook()
    return [parse(f"if {test} Stop", spellbook=book).blocks[0].condition or ALWAYS for test in _GUARDS]


def _normalised(block: Block) -> Block:
    """Return the block as it is best written: no idle `True` or `Reset`, no action twice, and `Stop` last."""
    condition: Condition | None = block.condition or ALWAYS
    is_timed = any(term.figure is Figure.TIME_MARK for check in checks_in(condition) for term in check.left)
    kept = [action for action in dict.fromkeys(block.actions) if is_timed or action.verb is not Verb.RESET]
    actions = tuple(sorted(kept, key=lambda action: action.verb is Verb.STOP)) or block.actions
    link = Link.ELSE if block.link is Link.ELIF and condition == ALWAYS and actions else block.link
    if link in (Link.ELSE, Link.ALSO) and condition == ALWAYS:
        condition = None
    return Block(condition, actions, link, block.body)


def _simpler(condition: Condition) -> Iterator[Condition]:
    if isinstance(condition, AllOf | AnyOf):
        for place, part in enumerate(condition.parts):
            for simpler in _simpler(part):
                yield combination(type(condition), spliced(condition.parts, place, 1, simpler))
    else:
        yield ALWAYS


def _opposite(condition: Condition) -> Condition:
    return (
        condition.inner if isinstance(condition, Not) else ALWAYS if condition == ALWAYS else Not(condition)
    )


def _with_one_test(maker: NodeMaker, block: Block, change: Callable[[Condition], Condition]) -> Block:
    """Change one test of the condition, taken together with its `not`."""

    def changed(condition: Condition) -> Condition:
        if not isinstance(condition, AllOf | AnyOf):
            return change(condition)
        place = maker.rng.randrange(len(condition.parts))
        return combination(
            type(condition), spliced(condition.parts, place, 1, changed(condition.parts[place]))
        )

    return replace(block, condition=changed(block.condition or ALWAYS))


def _with_checks(condition: Condition, change: Callable[[Check], Check]) -> Condition:
    if isinstance(condition, Check):
        return change(condition)
    if isinstance(condition, Not):
        return Not(_with_checks(condition.inner, change))
    return combination(type(condition), [_with_checks(part, change) for part in condition.parts])


def _with_action(block: Block, place: int, action: Action) -> Block:
    return replace(block, actions=spliced(block.actions, place, 1, action))


def _retuned(maker: NodeMaker, node: Node) -> Node:
    """Return the node with another value in one slot. A number mostly moves just a little."""
    form = form_of(node)
    if not (slots := list(filter(maker.can_fill, form.slots))):
        return node
    is_nudged = maker.rng.random() < NUDGED
    slot = slots[-1] if is_nudged else maker.rng.choice(slots)
    old: Any = getattr(node, slot.field)
    if isinstance(slot, SumSlot):
        measured = node.left[0].figure if isinstance(node, Check) else Figure.NUMBER
        new: Any = _retuned_sum(maker, old, FIGURES[measured].usual.step)
    elif isinstance(slot, NumberSlot) and is_nudged:
        new = _nudged(maker, old, slot.usual.step, slot.usual.start, slot.highest)
    else:
        new = maker.value(slot, form)
    return replace(node, **{slot.field: new})


def _retuned_sum(maker: NodeMaker, terms: Sum, step: int) -> Sum:
    place = maker.rng.randrange(len(terms))
    if (term := terms[place]).figure is Figure.NUMBER:
        amount = _nudged(maker, term.amount, step, 0, LARGEST_NUMBER)
        return spliced(terms, place, 1, replace(term, amount=amount))
    return spliced(terms, place, 1, _retuned(maker, term))


def _nudged(maker: NodeMaker, value: int, step: int, lowest: int, highest: int) -> int:
    return min(max(value + maker.rng.choice((-2, -1, -1, 1, 1, 2)) * step, lowest), highest)


def _new_test(maker: NodeMaker, block: Block) -> Condition:
    aimed = [action for action in block.actions if DIRECTION in form_of(action).slots]
    return maker.look(aimed[-1].direction) if aimed and maker.rng.random() < SAME_DIRECTION else maker.test()


def _add_test(maker: NodeMaker, block: Block) -> Block:
    return with_test(block, _new_test(maker, block))


def _add_guard(maker: NodeMaker, block: Block) -> Block:
    return with_test(block, maker.rng.choice(_guards()))


def _add_alternative(maker: NodeMaker, block: Block) -> Block:
    return _with_one_test(maker, block, lambda test: combination(AnyOf, [test, _new_test(maker, block)]))


def _swap_test(maker: NodeMaker, block: Block) -> Block:
    return _with_one_test(maker, block, lambda _: _new_test(maker, block))


def _retune_test(maker: NodeMaker, block: Block) -> Block:
    return _with_one_test(maker, block, lambda test: _with_checks(test, lambda each: _retuned(maker, each)))


def _negate(maker: NodeMaker, block: Block) -> Block:
    return _with_one_test(maker, block, _opposite)


def _simplify(maker: NodeMaker, block: Block) -> Block:
    return maker.rng.choice(list(simpler_blocks(block)) or [block])


def _relink(maker: NodeMaker, block: Block) -> Block:
    links = list(Link) if block.actions else [Link.IF, Link.ELIF]
    return replace(block, link=maker.rng.choice([link for link in links if link is not block.link]))


def _turn(maker: NodeMaker, block: Block) -> Block:
    """Make every direction in the block the same new one."""
    way = maker.value(DIRECTION)

    def turned(node: Any) -> Any:
        return replace(node, direction=way) if DIRECTION in form_of(node).slots else node

    condition = _with_checks(block.condition or ALWAYS, turned)
    return replace(block, condition=condition, actions=tuple(map(turned, block.actions)))


def _retune_action(maker: NodeMaker, block: Block) -> Block:
    place = maker.rng.randrange(len(block.actions))
    return _with_action(block, place, _retuned(maker, block.actions[place]))


def _swap_action(maker: NodeMaker, block: Block) -> Block:
    return _with_action(block, maker.rng.randrange(len(block.actions)), maker.action())


def _add_action(maker: NodeMaker, block: Block) -> Block:
    action = maker.action(maker.rng.choice((None, None, None, Verb.STOP, Verb.RESET)))
    return replace(block, actions=spliced(block.actions, maker.rng.randint(0, len(block.actions)), 0, action))


_Edits = dict[Callable[[NodeMaker, Block], Block], float]
_REFINEMENTS: _Edits = {_add_guard: 3, _retune_test: 3, _simplify: 1}
_CONDITION_EDITS: _Edits = {
    _retune_test: 5,
    _add_test: 4,
    _add_guard: 2,
    _add_alternative: 2.5,
    _swap_test: 3,
    _simplify: 2,
    _negate: 0.5,
    _relink: 1,
}
_EDITS: _Edits = _CONDITION_EDITS | {_retune_action: 3, _swap_action: 1.5, _add_action: 1.5, _turn: 2}
