"""Runs a wizard's instructions for one decision, which leaves its plans in the action vector."""

from waizards.engine.enums import ActionFailure, StepOutcome
from waizards.engine.inputs import PackedInstruction
from waizards.engine.interpreter.actions import run_action
from waizards.engine.interpreter.conditions import holds
from waizards.engine.interpreter.subjects import UNKNOWN, target_of
from waizards.engine.jit import inlined, not_inlined
from waizards.engine.records import Array
from waizards.engine.state import MOST_SEARCHES, TRACED_PLANS, PendingDecision, State, Wizard
from waizards.script.compile import Op
from waizards.script.syntax.tree import MOST_NESTING, MOST_TESTS


@inlined
def run_script(state: State, wizard: Wizard, code: Array[PackedInstruction]) -> None:
    decision = state.decision
    begin_decision(decision, wizard.number == state.inspected)
    if state.watched:
        state.output.fired[wizard.number].fill(0)
    if decision.traced:
        _clear_traces(state, wizard, code)
    at, end = wizard.code_from, wizard.code_until
    while at < end:
        instruction, held = code[at], True
        decision.block = instruction.block
        if instruction.op == Op.TEST:
            held = holds(state, wizard, code, at)
        elif instruction.op == Op.ACT:
            if instruction.fires:
                _fire(state, wizard, instruction)
            run_action(state, wizard, code, at)
        elif instruction.op == Op.FIRE:
            _fire(state, wizard, instruction)
        elif instruction.op == Op.FIRED_SINCE:
            held = decision.last_fired[instruction.depth] >= instruction.amount
        elif instruction.op == Op.KEEP_TARGET:
            wizard.last_target = target_of(state, wizard)
        if decision.traced:
            _trace(state, wizard, instruction, at, held)
        at += instruction.next if held else instruction.otherwise
    if decision.traced:
        state.output.target = target_of(state, wizard)
        last = decision.vector[decision.depth - 1].instruction - wizard.code_from if decision.depth else -1
        state.output.deciding_step = last


@inlined
def begin_decision(decision: PendingDecision, traced: bool) -> None:
    decision.traced = traced
    decision.depth = decision.draws = decision.known_ways = 0
    decision.danger_radius = decision.exposed_radius = 0
    decision.has_picked = decision.found = False
    decision.target = decision.nearest_enemy = decision.nearest_ally = UNKNOWN
    decision.searches_left, decision.where_tests_left = MOST_SEARCHES, MOST_TESTS
    for depth in range(MOST_NESTING + 1):
        decision.last_fired[depth] = -1


@inlined
def _fire(state: State, wizard: Wizard, instruction: PackedInstruction) -> None:
    state.decision.last_fired[instruction.depth] = instruction.block
    instruction.fired += 1
    if state.watched:
        state.output.fired[wizard.number][instruction.block] = True


@not_inlined
def _clear_traces(state: State, wizard: Wizard, code: Array[PackedInstruction]) -> None:
    state.traced_on = state.tick
    for at in range(wizard.code_from, wizard.code_until):
        state.output.steps[at - wizard.code_from].outcome = StepOutcome.NOT_RUN
        if code[at].fires:
            trace = state.output.traces[code[at].block]
            trace.failure, trace.shortfall, trace.depth = ActionFailure.NONE, 0, -1
            trace.looked.fill(0)


@not_inlined
def _trace(state: State, wizard: Wizard, instruction: PackedInstruction, at: int, held: bool) -> None:
    state.output.steps[at - wizard.code_from].outcome = StepOutcome.HELD if held else StepOutcome.FAILED
    if instruction.op == Op.ACT:
        decision, trace = state.decision, state.output.traces[instruction.block]
        trace.depth = min(decision.depth, TRACED_PLANS)
        for index in range(trace.depth):
            plan = decision.vector[decision.depth - trace.depth + index]
            trace.verbs[index], trace.directions[index] = plan.verb, plan.direction
