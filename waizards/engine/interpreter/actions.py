"""Carries out the action of a block that fires."""

from waizards.engine.enums import NOBODY, ActionFailure
from waizards.engine.inputs import PackedInstruction
from waizards.engine.interpreter.action_vector import (
    ANYTHING,
    ATTACKS,
    MOVES,
    NOTHINGS,
    pop,
    push,
    remove_all,
)
from waizards.engine.interpreter.directions import resolve_direction, resolve_way
from waizards.engine.interpreter.figures import NO_VALUE, sum_after
from waizards.engine.interpreter.picking import best_candidate, take_target
from waizards.engine.interpreter.subjects import target_of
from waizards.engine.interpreter.targeting import STAY
from waizards.engine.jit import compiled, inlined, not_inlined
from waizards.engine.memory import read_shared, write
from waizards.engine.pathfinding import FAR
from waizards.engine.records import Array
from waizards.engine.spells.cooldowns import BASIC, ULTIMATE, is_ready, mana_cost, ticks_to_wait
from waizards.engine.stances import MEDITATE, PARRY
from waizards.engine.state import (
    CALLED,
    NO_DIRECTION,
    ONE,
    Memory,
    PendingDecision,
    PlannedAction,
    State,
    Wizard,
)
from waizards.script.syntax.tree import LARGEST_NUMBER, MARKS, Verb


@inlined
def run_action(state: State, wizard: Wizard, code: Array[PackedInstruction], at: int) -> None:  # noqa: C901
    decision, action = state.decision, code[at]
    verb = action.word
    if verb == Verb.MOVE:
        way = resolve_way(state, wizard, action.direction)
        push(decision, Verb.NOTHING.value if way & STAY else verb, way & ~STAY, at)
    elif verb in (BASIC, ULTIMATE, PARRY):
        if _is_able(state, wizard, verb):
            push(decision, verb, resolve_direction(state, wizard, action.direction), at)
    elif verb in (Verb.NOTHING.value, MEDITATE):
        push(decision, verb, NO_DIRECTION, at)
    elif verb in (Verb.SET_MARK.value, Verb.RESET.value):
        for mark in range(MARKS):
            if action.marks >> mark & 1:
                wizard.marks[mark] = state.tick
    elif verb == Verb.FOCUS:
        wizard.focus = resolve_direction(state, wizard, action.direction)
    elif verb == Verb.CHANGE_DIRECTION:
        current = _current(decision, at)
        current.direction, current.instruction = resolve_direction(state, wizard, action.direction), at
    elif verb == Verb.CHANGE_MOVE:
        _change_verb(state, wizard, Verb.MOVE.value, at)
    elif verb == Verb.CHANGE_BASIC:
        _change_verb(state, wizard, BASIC, at)
    elif verb == Verb.CHANGE_ULTIMATE:
        _change_verb(state, wizard, ULTIMATE, at)
    elif verb in (Verb.PICK.value, Verb.PICK_WITHIN.value):
        reach = action.amount if verb == Verb.PICK_WITHIN else FAR
        _pick(state, wizard, best_candidate(state, wizard, code, at, reach), at)
    elif verb == Verb.PICK_LAST:
        _pick(state, wizard, wizard.last_target, at)
    elif verb == Verb.PICK_CALLED:
        _pick(state, wizard, read_shared(state, wizard, CALLED) - 1, at)
    elif verb == Verb.CALL:
        target = target_of(state, wizard)
        if target != NOBODY:
            write(state.shared_writes[wizard.number], CALLED, target + 1, 0)
    elif verb == Verb.BECOME:
        wizard.state = action.name
    elif verb == Verb.SET:
        _store(state.memories[wizard.number], action.name, sum_after(state, wizard, code, at))
    elif verb == Verb.SET_SHARED:
        _store(state.shared_writes[wizard.number], action.name, sum_after(state, wizard, code, at))
    elif verb != Verb.STOP:  # That one only jumps.
        _cancel(state, verb)


@compiled
def _pick(state: State, wizard: Wizard, number: int, at: int) -> None:
    take_target(state, wizard, number)
    if state.decision.traced:
        state.output.steps[at - wizard.code_from].value = number if state.decision.found else NOBODY
        if not state.decision.found:
            state.output.traces[state.decision.block].failure = ActionFailure.NOBODY_TO_PICK


@compiled
def _store(memory: Memory, name: int, value: int) -> None:
    """Store a sum as a whole number within the limits. A sum about nobody changes nothing."""
    if value != NO_VALUE:
        write(memory, name, min(max(value // ONE, -LARGEST_NUMBER), LARGEST_NUMBER), 0)


@not_inlined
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
    """Return whether the wizard can do that now. If it cannot, the trace says why."""
    if verb == Verb.MOVE or is_ready(state, wizard, verb):
        return True
    if state.decision.traced:
        trace, wait = state.output.traces[state.decision.block], ticks_to_wait(state, wizard, verb)
        trace.verb = verb
        trace.failure = ActionFailure.COOLDOWN if wait > 0 else ActionFailure.MANA
        trace.shortfall = wait if wait > 0 else mana_cost(state, wizard, verb) - wizard.mana
    return False
