"""Checks that a script's routines exist and end, and that no decision of it can cost too much."""

from graphlib import CycleError, TopologicalSorter

from waizards.errors import nearest, quoted
from waizards.script.syntax.tree import (
    MOST_ACTIONS,
    MOST_ACTIONS_IN_BLOCK,
    MOST_BLOCKS_IN_FILE,
    MOST_NAMES,
    MOST_TERMS,
    MOST_TESTS,
    MOST_TESTS_IN_BLOCK,
    Block,
    Figure,
    Script,
    Verb,
)
from waizards.script.syntax.walking import Mistake, all_blocks, checks_of, expand

MOST_ROUTINES = 64  # That one wizard can run.
TOO_MANY_TERMS = f"too many figures; the most in one sum is {MOST_TERMS}"
TOO_MANY_TESTS = f"too many tests; the most in one block is {MOST_TESTS_IN_BLOCK}"
TOO_MANY_ACTIONS = f"too many actions; the most in one block is {MOST_ACTIONS_IN_BLOCK}"
TOO_MANY_IN_FILE = f"too many blocks; the most for a whole file is {MOST_BLOCKS_IN_FILE:,}"


def check_limits(script: Script) -> None:
    """Raise `Mistake` if the script cannot be played. The engine relies on this, and checks nothing."""
    for _, block in all_blocks(script):
        _check_block(block)
    total = 0
    shared: set[str] = set()
    for wizard in script.wizards:
        shared.update(wizard.shared)
        if len(shared) > MOST_NAMES:
            raise Mistake(wizard.span, f"too many shared names; the most for a team is {MOST_NAMES}")
        _check_routines(wizard)
        tests = actions = 0
        for each in expand(wizard):
            total, tests, actions = total + 1, tests + _cost(each.block), actions + len(each.block.actions)
            if total > MOST_BLOCKS_IN_FILE:
                raise Mistake(each.block.span, f"{TOO_MANY_IN_FILE}, with its routines written out")
            if tests > MOST_TESTS:
                raise Mistake(each.block.span, f"too many tests and figures; the most is {MOST_TESTS:,}")
            if actions > MOST_ACTIONS:
                raise Mistake(each.block.span, f"too many actions; the most is {MOST_ACTIONS:,}")


def _check_block(block: Block) -> None:
    checks = checks_of(block)
    for check in checks[MOST_TESTS_IN_BLOCK:]:
        raise Mistake(check.span, TOO_MANY_TESTS)
    for action in block.actions[MOST_ACTIONS_IN_BLOCK:]:
        raise Mistake(action.span, TOO_MANY_ACTIONS)
    sums = [side for check in checks for side in (check.left, check.right)]
    for terms in sums + [action.value for action in block.actions]:
        for term in terms[MOST_TERMS:]:
            raise Mistake(term.span, TOO_MANY_TERMS)


def _cost(block: Block) -> int:
    """Return how many tests a block counts as. A sum counts once for each figure but a plain number."""
    sums = [check.left + check.right for check in checks_of(block)]
    sums += [action.value for action in block.actions if action.value]
    return sum(max(1, sum(term.figure is not Figure.NUMBER for term in terms)) for terms in sums)


def _check_routines(wizard: Script) -> None:
    routines = {routine.name: routine for routine in wizard.routines}
    runs: dict[str, list[str]] = {name: [] for name in ["", *routines]}
    for path, block in all_blocks(wizard):
        for action in block.actions:
            if action.verb is not Verb.RUN:
                continue
            if action.name not in routines:
                near = nearest(action.name, routines, 0.75)
                advice = f"did you mean {near!r}?" if near else "write it as 'routine NAME ... end'"
                if action.name in ("away", "toward", "up", "down", "left", "right", "forward"):
                    advice = f"to take a step, write 'Move {action.name.title()}'"
                _, column, length = action.span
                name = action.span._replace(
                    column=column + length - len(action.name), length=len(action.name)
                )
                span = name if length > len(action.name) + len("Run") else action.span
                raise Mistake(span, f"unknown routine {quoted(action.name)}; {advice}")
            runs[path.routine].append(action.name)
    try:
        TopologicalSorter(runs).prepare()
    except CycleError as error:
        name = error.args[1][0]
        text = f"{quoted(name)} comes to run itself; no loop is needed, as a script runs twice a second"
        raise Mistake(routines[name].span, text) from None
