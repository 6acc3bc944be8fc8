"""Keeps the action vector: a stack of planned actions, of which the last is carried out."""

from waizards.engine.jit import compiled
from waizards.engine.state import PendingDecision
from waizards.script.syntax.tree import Verb

# Sets of verbs, a bit for each.
NOTHINGS = 1 << Verb.NOTHING
MOVES = 1 << Verb.MOVE
ATTACKS = 1 << Verb.BASIC | 1 << Verb.ULTIMATE
ANYTHING = NOTHINGS | MOVES | ATTACKS | 1 << Verb.PARRY | 1 << Verb.MEDITATE


@compiled
def current_verb(decision: PendingDecision) -> int:
    return decision.vector[decision.depth - 1].verb if decision.depth else Verb.NOTHING.value


@compiled
def push(decision: PendingDecision, verb: int, direction: int, instruction: int) -> None:
    action = decision.vector[decision.depth]
    action.verb, action.direction, action.instruction = verb, direction, instruction
    decision.depth += 1


@compiled
def pop(decision: PendingDecision, verbs: int) -> None:
    """Remove the current action, if it is one of those verbs."""
    if decision.depth and verbs >> current_verb(decision) & 1:
        decision.depth -= 1


@compiled
def remove_all(decision: PendingDecision, verbs: int) -> None:
    depth, decision.depth = decision.depth, 0
    for action in decision.vector[:depth]:
        if not verbs >> action.verb & 1:
            push(decision, action.verb, action.direction, action.instruction)
