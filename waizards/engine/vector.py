"""The action vector: a stack of choices, of which the last is carried out."""

from waizards.engine.compiler import rule
from waizards.engine.state import Thought
from waizards.script.tree import Verb

# Sets of verbs, a bit for each.
NOTHINGS = 1 << Verb.NOTHING
MOVES = 1 << Verb.MOVE
ATTACKS = 1 << Verb.BASIC | 1 << Verb.ULTIMATE
ANYTHING = NOTHINGS | MOVES | ATTACKS


@rule
def current_verb(thought: Thought) -> int:
    return thought.vector[thought.depth - 1].verb if thought.depth else Verb.NOTHING.value


@rule
def push(thought: Thought, verb: int, direction: int, author: int) -> None:
    choice = thought.vector[thought.depth]
    choice.verb, choice.direction, choice.author = verb, direction, author
    thought.depth += 1


@rule
def pop(thought: Thought, verbs: int) -> None:
    """Removes the current action, if it is one of those verbs."""
    if thought.depth and verbs >> current_verb(thought) & 1:
        thought.depth -= 1


@rule
def remove_all(thought: Thought, verbs: int) -> None:
    depth, thought.depth = thought.depth, 0
    for choice in thought.vector[:depth]:
        if not verbs >> choice.verb & 1:
            push(thought, choice.verb, choice.direction, choice.author)
