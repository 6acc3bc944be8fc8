"""The last phase of a tick: wizards at rest run their scripts and carry out the result."""

from waizards.engine.casting import cast
from waizards.engine.compiler import phase, rule
from waizards.engine.events import report
from waizards.engine.inputs import Instruction
from waizards.engine.interpreter import think
from waizards.engine.movement import start_walking
from waizards.engine.readiness import price, spell_of, start_cooldown
from waizards.engine.records import Row
from waizards.engine.rolls import called, enrol
from waizards.engine.state import State, Wizard
from waizards.engine.terms import Happening, Motion
from waizards.engine.units import THINKING_TIME
from waizards.engine.vector import current_verb
from waizards.engine.vitals import gain_mana, when_hurt
from waizards.script.tree import Verb


@phase
def make_decisions(state: State, code: Row[Instruction]) -> None:
    for index in range(state.awake.count):
        wizard = called(state, state.awake, index)
        if state.tick >= wizard.next_decision and wizard.motion == Motion.RESTING and not wizard.gone:
            _decide(state, wizard, code)
    # Spells wait until all have decided, so that all see the same world.
    for index in range(state.casters.count):
        wizard = called(state, state.casters, index)
        cast(state, wizard, state.venue.spells[wizard.casting])
    state.casters.count = 0


@rule
def _decide(state: State, wizard: Wizard, code: Row[Instruction]) -> None:
    wizard.next_decision = state.tick + THINKING_TIME
    gain_mana(wizard, when_hurt(wizard, wizard.body.mana_gain, wizard.body.mana_gain_when_hurt))
    think(state, wizard, code)
    thought = state.thought
    verb = current_verb(thought)
    if thought.depth:
        choice = thought.vector[thought.depth - 1]
        code[choice.author].decided += 1
        if verb != Verb.NOTHING:
            wizard.facing = wizard.place.heading = choice.direction
    event = report(state, Happening.DECIDED, wizard)
    event.verb, event.amount = verb, wizard.mana
    if verb == Verb.MOVE:
        start_walking(state, wizard)
    elif verb != Verb.NOTHING:
        _prepare_spell(state, wizard, verb)


@rule
def _prepare_spell(state: State, wizard: Wizard, verb: int) -> None:
    wizard.mana -= price(state, wizard, verb)
    start_cooldown(state, wizard, verb)
    wizard.casting = spell_of(state, wizard, verb).number
    enrol(state.casters, wizard)
