"""Runs the last phase of a tick, in which wizards at rest run their scripts and act on the result."""

from waizards.engine.constants import DECISION_TICKS
from waizards.engine.enums import EventKind, Motion
from waizards.engine.events import add_event
from waizards.engine.health_and_mana import gain_mana, scaled_by_lost_health
from waizards.engine.inputs import Instruction
from waizards.engine.interpreter.action_vector import current_verb
from waizards.engine.interpreter.run_script import run_script
from waizards.engine.jit import compiled, inlined
from waizards.engine.phases.movement import start_walking
from waizards.engine.records import Array
from waizards.engine.spells.casting import cast
from waizards.engine.spells.cooldowns import mana_cost, spell_of, start_cooldown
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import add_to_list, wizard_in
from waizards.script.syntax.tree import Verb


@inlined
def make_decisions(state: State, code: Array[Instruction]) -> None:
    for index in range(state.awake.count):
        wizard = wizard_in(state, state.awake, index)
        if state.tick >= wizard.next_decision and wizard.motion == Motion.RESTING and not wizard.gone:
            _decide(state, wizard, code)
    # Spells wait until all have decided, so that all see the same world.
    for index in range(state.casters.count):
        wizard = wizard_in(state, state.casters, index)
        cast(state, wizard, state.level.spells[wizard.casting])
    state.casters.count = 0


@compiled
def _decide(state: State, wizard: Wizard, code: Array[Instruction]) -> None:
    wizard.next_decision = state.tick + DECISION_TICKS
    gain_mana(wizard, scaled_by_lost_health(wizard, wizard.stats.mana_gain, wizard.stats.mana_gain_when_hurt))
    run_script(state, wizard, code)
    decision = state.decision
    verb = current_verb(decision)
    if decision.depth:
        action = decision.vector[decision.depth - 1]
        code[action.instruction].decided += 1
        if verb != Verb.NOTHING:
            wizard.facing = wizard.position.heading = action.direction
    event = add_event(state, EventKind.DECIDED, wizard)
    event.verb, event.amount = verb, wizard.mana
    if verb == Verb.MOVE:
        start_walking(state, wizard)
    elif verb != Verb.NOTHING:
        _prepare_spell(state, wizard, verb)


@compiled
def _prepare_spell(state: State, wizard: Wizard, verb: int) -> None:
    wizard.mana -= mana_cost(state, wizard, verb)
    start_cooldown(state, wizard, verb)
    wizard.casting = spell_of(state, wizard, verb).number
    add_to_list(state.casters, wizard)
