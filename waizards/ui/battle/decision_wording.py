"""Puts a wizard's decision into words."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from waizards.script.syntax.printer import condition_text, node_text
from waizards.script.syntax.tree import Check, Condition, Link, Not
from waizards.sim.decision_trace import DecisionTrace, choice_text
from waizards.sim.frames import TICKS_PER_SECOND, ActionFailure

LONGEST_LIST = 8
_LINKS = {
    Link.ELIF: "a block above it in its chain fired",
    Link.ELSE: "a block above it fired",
    Link.ALSO: "the block above did not",
}

WizardNamer = Callable[[int], str]


class Clause(NamedTuple):
    """A clause is one test, with the `not` that stands straight before it, if any."""

    condition: Check | Not
    wanted: bool  # Whether it helps its block to fire by holding. It does not inside `not ( )`.


def clauses_in(condition: Condition | None, wanted: bool = True) -> list[Clause]:
    match condition:
        case None:
            return []
        case Check() | Not(Check()):
            return [Clause(condition, wanted)]
        case Not(inner):
            return clauses_in(inner, not wanted)
        case _:
            return [clause for part in condition.parts for clause in clauses_in(part, wanted)]


def clause_outcomes(decision: DecisionTrace, block: int) -> list[tuple[Clause, bool | None]]:
    """Return each clause of a block's condition and whether it held, or None if it was not tested."""
    clauses = clauses_in(decision.blocks[block].block.condition)
    return [
        (clause, None if held is None else held != isinstance(clause.condition, Not))
        for clause, (_, held) in zip(clauses, decision.tests(block), strict=True)
    ]


def block_title(decision: DecisionTrace, block: int) -> str:
    """Name a block by its line, or by its number in an evolved script, which has no lines."""
    line = decision.blocks[block].block.line
    return f"Line {line}" if line else f"Block {block + 1}"


def failure_text(decision: DecisionTrace, block: int) -> str:
    """Say why an action of a block that fired came to nothing, or return ""."""
    failure, amount = decision.failure(block)
    if failure is ActionFailure.NONE:
        return ""
    if failure is ActionFailure.NOTHING_TO_CANCEL:
        return "Nothing to cancel"
    action = decision.failed_verb(block).name.title()
    if failure is ActionFailure.MANA:
        return f"{action}: {amount} mana short"
    return f"{action}: ready in {ceil(amount * 10 / TICKS_PER_SECOND) / 10:g} s"


def findings(decision: DecisionTrace, block: int, name_of: WizardNamer) -> list[str]:
    """Say whom each `Pick` of a block found, and what each of its figures was."""
    picks = [f"Found {name_of(wizard)}" for wizard in decision.picks(block)]
    figures = [
        f"{node_text(term)} was {'about nobody' if value is None else f'{round(value, 2):g}'}"
        for term, value in decision.figures(block)
    ]
    return list(dict.fromkeys(picks + figures))


def block_summary(decision: DecisionTrace, block: int, name_of: WizardNamer) -> str:
    """Describe all that a block did, and what became of it."""
    lines = [_fate(decision, block)]
    if found := findings(decision, block, name_of):
        lines += [f"{each}." for each in found[:LONGEST_LIST]] + ["…"] * (len(found) > LONGEST_LIST)
    if decision.fired[block] and decision.blocks[block].block.actions:
        vector = list(map(choice_text, decision.vector(block)))
        shown = ["…"] * (len(vector) > LONGEST_LIST) + vector[-LONGEST_LIST:]
        lines.append(f"Action vector: {', '.join(shown) or 'empty'}.")
    return "\n".join(lines)


def _fate(decision: DecisionTrace, block: int) -> str:
    if not decision.reached(block):
        return f"Not reached: {_why_not_reached(decision, block)}."
    if not decision.fired[block]:
        return f"Did not fire: {_why_not_fired(decision, block)}."
    if block == decision.decider:
        return "Fired, and its action was carried out."
    if failure := failure_text(decision, block):
        return f"Fired in vain. {failure}."
    if not decision.planned(block):
        return "Fired."
    if decision.decider is not None and decision.decider > block:
        return f"Fired, but {block_title(decision, decision.decider).lower()} had the last word."
    return "Fired, but its action was cancelled or overridden later."


def _why_not_reached(decision: DecisionTrace, block: int) -> str:
    outer = decision.blocks[block].parent
    while outer and not decision.reached(outer.number):
        outer = outer.parent
    if outer and not decision.fired[outer.number]:
        return f"{block_title(decision, outer.number).lower()} did not fire"
    return "a Stop ended the decision before it"


def _why_not_fired(decision: DecisionTrace, block: int) -> str:
    reasons = [
        f"“{condition_text(clause.condition)}” was {str(held).lower()}"
        for clause, held in clause_outcomes(decision, block)
        if held is not None and held != clause.wanted
    ]
    return ", and ".join(reasons) or _LINKS[decision.blocks[block].block.link]
