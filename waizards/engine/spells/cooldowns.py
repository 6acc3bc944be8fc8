"""Tells whether a wizard can cast or parry, by its cooldowns and its mana."""

from waizards.engine.inputs import PackedSpell
from waizards.engine.jit import compiled
from waizards.engine.stances import PARRY
from waizards.engine.state import State, Wizard
from waizards.script.syntax.tree import Verb

BASIC, ULTIMATE = Verb.BASIC.value, Verb.ULTIMATE.value


@compiled
def spell_of(state: State, wizard: Wizard, verb: int) -> PackedSpell:
    return state.level.spells[wizard.stats.basic if verb == BASIC else wizard.stats.ultimate]


@compiled
def mana_cost(state: State, wizard: Wizard, verb: int) -> int:
    if verb == PARRY or (verb == BASIC and state.tick < wizard.free_basics_until):
        return 0
    return spell_of(state, wizard, verb).mana


@compiled
def ticks_to_wait(state: State, wizard: Wizard, verb: int) -> int:
    if verb == PARRY:
        return wizard.parry_ready - state.tick
    return (wizard.basic_ready if verb == BASIC else wizard.ultimate_ready) - state.tick


@compiled
def is_ready(state: State, wizard: Wizard, verb: int) -> bool:
    return ticks_to_wait(state, wizard, verb) <= 0 and wizard.mana >= mana_cost(state, wizard, verb)


@compiled
def start_cooldown(state: State, wizard: Wizard, verb: int) -> None:
    ready = state.tick + spell_of(state, wizard, verb).cooldown * (100 - wizard.stats.haste) // 100
    if verb == BASIC:
        wizard.basic_ready = ready
    else:
        wizard.ultimate_ready = ready
