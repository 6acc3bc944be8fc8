"""Runs a script from top to bottom, which leaves its plans in the action vector."""

from waizards.engine.enums import ActionFailure
from waizards.engine.inputs import Instruction
from waizards.engine.interpreter.actions import run_action
from waizards.engine.interpreter.conditions import holds
from waizards.engine.jit import compiled
from waizards.engine.records import Array
from waizards.engine.state import NO_DIRECTION, BlockTrace, PendingDecision, State, Wizard


@compiled
def run_script(state: State, wizard: Wizard, code: Array[Instruction]) -> None:
    decision = state.decision
    decision.depth = decision.block = decision.draws = 0
    decision.toward = decision.aim = decision.away = NO_DIRECTION
    decision.traced = wizard.number == state.inspected
    if decision.traced:
        state.traced_on = state.tick
    fired = False
    start = wizard.code_from
    while start < wizard.code_until:
        if decision.traced:
            _start_trace(state.output.traces[decision.block])
        at, action = start, start + code[start].checks_left
        above_fired, fired = fired, True
        while fired and at < action:
            fired = holds(state, wizard, code[at], above_fired) != code[at].negated
            at += 1
        if fired:
            code[action].fired += 1
            run_action(state, wizard, code[action], action)
        if state.watched:
            state.output.fired[wizard.number][decision.block] = fired
        if decision.traced:
            _finish_trace(state.output.traces[decision.block], decision, fired, at - start)
        decision.block += 1
        start = action + 1


@compiled
def _start_trace(trace: BlockTrace) -> None:
    trace.failure, trace.shortfall = ActionFailure.NONE, 0
    trace.looked.fill(0)


@compiled
def _finish_trace(trace: BlockTrace, decision: PendingDecision, fired: bool, checks_run: int) -> None:
    trace.fired, trace.checks_run, trace.depth = fired, checks_run, decision.depth
    for index in range(decision.depth):
        trace.verbs[index] = decision.vector[index].verb
        trace.directions[index] = decision.vector[index].direction
