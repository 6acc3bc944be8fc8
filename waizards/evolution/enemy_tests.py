"""Reads and writes the test at the head of a block that limits it to enemies with certain basic spells."""

from collections.abc import Collection
from dataclasses import replace

from waizards.evolution.block_mutations import combination, required_tests, with_tests
from waizards.script.syntax.tree import AnyOf, Block, Check, Condition, Not, Script, Sense, Subject


def only_against(block: Block, enemies: Collection[str], basics: Collection[str]) -> Block:
    """Return the block limited to targets with some of the basics, in the shorter of two wordings."""
    others = [name for name in basics if name not in enemies]
    if not others:
        return block
    test = _has_any(enemies) if len(enemies) <= len(others) else Not(_has_any(others))
    return with_tests(block, [test, *required_tests(block)])


def split_enemies(block: Block, basics: Collection[str]) -> tuple[Block, Collection[str]]:
    """Return the block without such a limit, and the basics that it is used against."""
    first, *rest = required_tests(block)
    test = first.inner if isinstance(first, Not) else first
    checks = test.parts if isinstance(test, AnyOf) else [test]
    named = [name for name in basics if _has(name) in checks]
    if len(named) < len(checks):
        return block, basics
    block, enemies = split_enemies(with_tests(block, rest), basics)  # A mutation may have added a second.
    return block, [name for name in enemies if (name in named) != isinstance(first, Not)]


def without_exceptions(script: Script, basics: Collection[str]) -> Script:
    """Return the script as it plays against most basics."""
    split = (split_enemies(block, basics) for block in script.blocks)
    return replace(
        script,
        blocks=tuple(block for block, enemies in split if 2 * len(enemies) >= len(basics)),
        members=tuple(without_exceptions(member, basics) for member in script.members),
    )


def _has(basic: str) -> Check:
    return Check(Sense.HAS, subject=Subject.TARGET, name=basic)


def _has_any(basics: Collection[str]) -> Condition:
    return combination(AnyOf, list(map(_has, basics)))
