"""Carries out the action of a block that fires."""

from waizards.engine.enums import ActionFailure
from waizards.engine.inputs import Instruction
from waizards.engine.interpreter.action_vector import (
    ANYTHING,
    ATTACKS,
    MOVES,
    NOTHINGS,
    pop,
    push,
    remove_all,
)
from waizards.engine.interpreter.directions import resolve_direction
from waizards.engine.jit import compiled
from waizards.engine.spells.cooldowns import BASIC, ULTIMATE, is_ready, mana_cost, ticks_to_wait
from waizards.engine.state import NO_DIRECTION, PendingDecision, PlannedAction, State, Wizard
from waizards.script.syntax.tree import MARKS, Verb


@compiled
def run_action(state: State, wizard: Wizard, action: Instruction, instruction: int) -> None:
    decision, verb = state.decision, action.word
    for mark in range(MARKS):
        if action.resets >> mark & 1:
            wizard.marks[mark] = state.tick
    if verb == Verb.NOTHING:
        push(decision, verb, NO_DIRECTION, instruction)
    elif verb in (Verb.MOVE.value, BASIC, ULTIMATE):
        if _is_able(state, wizard, verb):
            push(decision, verb, resolve_direction(state, wizard, action.direction), instruction)
    elif verb == Verb.SET_MARK:
        wizard.marks[action.mark] = state.tick
    elif verb == Verb.FOCUS:
        wizard.focus = resolve_direction(state, wizard, action.direction)
    elif verb == Verb.CHANGE_DIRECTION:
        current = _current(decision, instruction)
        current.direction, current.instruction = (
            resolve_direction(state, wizard, action.direction),
            instruction,
        )
    elif verb == Verb.CHANGE_MOVE:
        _change_verb(state, wizard, Verb.MOVE.value, instruction)
    elif verb == Verb.CHANGE_BASIC:
        _change_verb(state, wizard, BASIC, instruction)
    elif verb == Verb.CHANGE_ULTIMATE:
        _change_verb(state, wizard, ULTIMATE, instruction)
    else:
        _cancel(state, verb)


@compiled
def _cancel(state: State, verb: int) -> None:
    decision, depth = state.decision, state.decision.depth
    if verb == Verb.CANCEL_NOTHING:
        pop(decision, NOTHINGS)
    elif verb == Verb.CANCEL_MOVE:
        pop(decision, MOVES)
    elif verb == Verb.CANCEL_ATTACK:
        pop(decision, ATTACKS)
    elif verb == Verb.CANCEL_MOVES:
        remove_all(decision, MOVES)
    elif verb == Verb.CANCEL_ATTACKS:
        remove_all(decision, ATTACKS)
    elif verb == Verb.CANCEL_ACTION:
        pop(decision, ANYTHING)
    elif verb == Verb.CANCEL_ACTIONS:
        pop(decision, ANYTHING)
        pop(decision, ANYTHING)
    else:
        raise NotImplementedError("a verb has no case in the engine")
    if decision.traced and decision.depth == depth:
        state.output.traces[decision.block].failure = ActionFailure.NOTHING_TO_CANCEL


@compiled
def _current(decision: PendingDecision, instruction: int) -> PlannedAction:
    """Return the current action, planning Do Nothing first if there is none."""
    if decision.depth == 0:
        push(decision, Verb.NOTHING.value, NO_DIRECTION, instruction)
    return decision.vector[decision.depth - 1]


@compiled
def _change_verb(state: State, wizard: Wizard, verb: int, instruction: int) -> None:
    current = _current(state.decision, instruction)
    if _is_able(state, wizard, verb):
        current.verb, current.instruction = verb, instruction
        if current.direction == NO_DIRECTION:
            current.direction = wizard.facing


@compiled
def _is_able(state: State, wizard: Wizard, verb: int) -> bool:
    """Return whether the wizard can do that now. If it cannot cast, the trace says why."""
    if verb == Verb.MOVE or is_ready(state, wizard, verb):
        return True
    if state.decision.traced:
        trace, wait = state.output.traces[state.decision.block], ticks_to_wait(state, wizard, verb)
        trace.failure = ActionFailure.COOLDOWN if wait > 0 else ActionFailure.MANA
        trace.shortfall = wait if wait > 0 else mana_cost(state, wizard, verb) - wizard.mana
    return False
