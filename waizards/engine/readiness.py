"""Whether a wizard can cast: its cooldowns and its mana."""

from waizards.engine.compiler import rule
from waizards.engine.inputs import Spell
from waizards.engine.state import State, Wizard
from waizards.script.tree import Verb

BASIC, ULTIMATE = Verb.BASIC.value, Verb.ULTIMATE.value


@rule
def spell_of(state: State, wizard: Wizard, verb: int) -> Spell:
    return state.venue.spells[wizard.body.basic if verb == BASIC else wizard.body.ultimate]


@rule
def price(state: State, wizard: Wizard, verb: int) -> int:
    if verb == BASIC and state.tick < wizard.free_basics_until:
        return 0
    return spell_of(state, wizard, verb).mana


@rule
def ticks_to_wait(state: State, wizard: Wizard, verb: int) -> int:
    return (wizard.basic_ready if verb == BASIC else wizard.ultimate_ready) - state.tick


@rule
def is_ready(state: State, wizard: Wizard, verb: int) -> bool:
    return ticks_to_wait(state, wizard, verb) <= 0 and wizard.mana >= price(state, wizard, verb)


@rule
def start_cooldown(state: State, wizard: Wizard, verb: int) -> None:
    ready = state.tick + spell_of(state, wizard, verb).cooldown * (100 - wizard.body.haste) // 100
    if verb == BASIC:
        wizard.basic_ready = ready
    else:
        wizard.ultimate_ready = ready
