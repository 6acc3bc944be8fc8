"""Runs the last phase of a tick, in which wizards at rest run their scripts and act on the result."""

from waizards.engine.constants import DECISION_TICKS
from waizards.engine.enums import EventKind, Motion
from waizards.engine.events import add_event
from waizards.engine.health_and_mana import gain_mana, scaled_by_lost_health
from waizards.engine.inputs import PackedInstruction
from waizards.engine.interpreter.action_vector import current_verb
from waizards.engine.interpreter.run_script import run_script
from waizards.engine.interpreter.subjects import target_of
from waizards.engine.jit import compiled, inlined
from waizards.engine.memory import publish_shared
from waizards.engine.phases.movement import start_walking
from waizards.engine.records import Array
from waizards.engine.spells.casting import cast
from waizards.engine.spells.cooldowns import BASIC, ULTIMATE, is_ready, mana_cost, spell_of, start_cooldown
from waizards.engine.stances import MEDITATE, PARRY, finish_stance, take_stance
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import add_to_list, wizard_in
from waizards.script.syntax.tree import Verb


@inlined
def make_decisions(state: State, code: Array[PackedInstruction]) -> None:
    for index in range(state.awake.count):
        wizard = wizard_in(state, state.awake, index)
        if state.tick >= wizard.next_decision and wizard.motion == Motion.RESTING and not wizard.gone:
            wizard.next_decision = state.tick + DECISION_TICKS
            stats = wizard.stats
            gain_mana(wizard, scaled_by_lost_health(wizard, stats.mana_gain, stats.mana_gain_when_hurt))
            finish_stance(wizard)
            add_to_list(state.deciding, wizard)
    if state.deciding.count:
        _decide_together(state, code)


@compiled
def _decide_together(state: State, code: Array[PackedInstruction]) -> None:
    """Run every script before anybody acts, so that all see the same world whatever their order."""
    deciding = state.deciding
    for index in range(deciding.count):
        _decide(state, wizard_in(state, deciding, index), code)
    for index in range(deciding.count):
        _act(state, wizard_in(state, deciding, index))
    for index in range(deciding.count):
        wizard = wizard_in(state, deciding, index)
        if wizard.verb in (BASIC, ULTIMATE):
            cast(state, wizard, state.level.spells[wizard.casting])
    deciding.count = 0


@inlined
def _decide(state: State, wizard: Wizard, code: Array[PackedInstruction]) -> None:
    run_script(state, wizard, code)
    if state.watched:
        state.output.targets[wizard.number] = target_of(state, wizard)
    decision = state.decision
    wizard.verb = current_verb(decision)
    if wizard.has_override:
        wizard.has_override = False
        wizard.verb, wizard.direction = wizard.override_verb, wizard.override_direction
        if wizard.verb in (BASIC, ULTIMATE, PARRY) and not is_ready(state, wizard, wizard.verb):
            wizard.verb = Verb.NOTHING.value
    elif decision.depth:
        action = decision.vector[decision.depth - 1]
        wizard.direction = action.direction
        code[action.instruction].decided += 1


@inlined
def _act(state: State, wizard: Wizard) -> None:
    verb = wizard.verb
    publish_shared(state, wizard)
    if verb not in (Verb.NOTHING.value, MEDITATE):
        wizard.facing = wizard.position.heading = wizard.direction
    event = add_event(state, EventKind.DECIDED, wizard)
    event.verb, event.amount = verb, wizard.mana
    if verb == Verb.MOVE:
        start_walking(state, wizard)
    elif verb in (PARRY, MEDITATE):
        take_stance(state, wizard, verb)
    elif verb != Verb.NOTHING:
        wizard.mana -= mana_cost(state, wizard, verb)
        start_cooldown(state, wizard, verb)
        wizard.casting = spell_of(state, wizard, verb).number
