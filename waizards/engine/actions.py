"""What a block does when it fires."""

from waizards.engine.compiler import rule
from waizards.engine.directions import resolve
from waizards.engine.inputs import Instruction
from waizards.engine.readiness import is_ready, price, ticks_to_wait
from waizards.engine.state import NO_DIRECTION, State, Wizard
from waizards.engine.terms import Snag
from waizards.engine.vector import ANYTHING, ATTACKS, MOVES, NOTHINGS, pop, push, remove_all
from waizards.script.tree import MARKS, Verb


@rule
def apply(state: State, wizard: Wizard, action: Instruction, author: int) -> None:
    thought, verb = state.thought, action.word
    for mark in range(MARKS):
        if action.resets >> mark & 1:
            wizard.marks[mark] = state.tick
    if verb == Verb.NOTHING:
        push(thought, verb, NO_DIRECTION, author)
    elif verb <= Verb.ULTIMATE:
        if _is_able(state, wizard, verb):
            push(thought, verb, resolve(state, wizard, action.direction), author)
    elif verb == Verb.SET_MARK:
        wizard.marks[action.mark] = state.tick
    elif verb == Verb.FOCUS:
        wizard.focus = resolve(state, wizard, action.direction)
    elif verb <= Verb.CANCEL_ACTIONS:
        _cancel(state, verb)
    else:
        _change(state, wizard, action, author)


@rule
def _cancel(state: State, verb: int) -> None:
    thought, depth = state.thought, state.thought.depth
    if verb == Verb.CANCEL_NOTHING:
        pop(thought, NOTHINGS)
    elif verb == Verb.CANCEL_MOVE:
        pop(thought, MOVES)
    elif verb == Verb.CANCEL_ATTACK:
        pop(thought, ATTACKS)
    elif verb == Verb.CANCEL_MOVES:
        remove_all(thought, MOVES)
    elif verb == Verb.CANCEL_ATTACKS:
        remove_all(thought, ATTACKS)
    else:
        pop(thought, ANYTHING)
        if verb == Verb.CANCEL_ACTIONS:
            pop(thought, ANYTHING)
    if thought.noted and thought.depth == depth:
        state.notes[thought.block].snag = Snag.NOTHING_TO_CANCEL


@rule
def _change(state: State, wizard: Wizard, action: Instruction, author: int) -> None:
    thought = state.thought
    if thought.depth == 0:
        push(thought, Verb.NOTHING.value, NO_DIRECTION, author)
    current = thought.vector[thought.depth - 1]
    if action.word == Verb.CHANGE_DIRECTION:
        current.direction, current.author = resolve(state, wizard, action.direction), author
        return
    verb = Verb.MOVE.value + action.word - Verb.CHANGE_MOVE.value
    if _is_able(state, wizard, verb):
        current.verb, current.author = verb, author
        if current.direction == NO_DIRECTION:
            current.direction = wizard.facing


@rule
def _is_able(state: State, wizard: Wizard, verb: int) -> bool:
    """A wizard can always try to move. If it cannot cast, the inspector is told why."""
    if verb == Verb.MOVE or is_ready(state, wizard, verb):
        return True
    if state.thought.noted:
        note, wait = state.notes[state.thought.block], ticks_to_wait(state, wizard, verb)
        note.snag = Snag.COOLDOWN if wait > 0 else Snag.MANA
        note.shortfall = wait if wait > 0 else price(state, wizard, verb) - wizard.mana
    return False
