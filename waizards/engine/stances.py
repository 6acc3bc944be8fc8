"""Carries out the two stances, meditating and parrying. A wizard holds one until its next decision."""

from waizards.engine.constants import AURA_EDGE, HEAVY_DAMAGE, PARRY_COOLDOWN
from waizards.engine.enums import EventKind
from waizards.engine.events import add_event
from waizards.engine.grid import turned
from waizards.engine.inputs import PackedSpell
from waizards.engine.jit import compiled
from waizards.engine.state import State, Wizard
from waizards.script.syntax.tree import MOST_AURA, Verb

NO_STANCE, PARRY, MEDITATE = Verb.NOTHING.value, Verb.PARRY.value, Verb.MEDITATE.value


@compiled
def take_stance(state: State, wizard: Wizard, verb: int) -> None:
    wizard.stance = verb
    if verb == PARRY:
        wizard.parry_ready = state.tick + PARRY_COOLDOWN


@compiled
def finish_stance(wizard: Wizard) -> None:
    """End the stance of a wizard that is about to decide. A meditation that has lasted raises its aura."""
    if wizard.stance == MEDITATE:
        wizard.aura = min(wizard.aura + 1, MOST_AURA)
    wizard.stance = NO_STANCE


@compiled
def scaled_by_auras(attacker: Wizard, victim: Wizard, damage: int) -> int:
    """Return the damage, raised if the attacker has the higher aura and lowered if the victim has."""
    return damage * (100 + AURA_EDGE * (attacker.aura - victim.aura)) // 100


@compiled
def disturb(wizard: Wizard) -> None:
    """Have this tick's damage end a meditation and, if it is heavy, cost a level of aura."""
    if wizard.stance == MEDITATE:
        wizard.stance = NO_STANCE
    if wizard.pending_damage >= HEAVY_DAMAGE:
        wizard.aura = max(wizard.aura - 1, 0)


@compiled
def try_parry(state: State, wizard: Wizard, caster: Wizard, spell: PackedSpell, heading: int) -> bool:
    """Use up the wizard's parry if it faces a spell that is going that way, and return whether it did."""
    if wizard.stance != PARRY or wizard.facing != turned(heading, 2):
        return False
    wizard.stance = NO_STANCE
    event = add_event(state, EventKind.PARRIED, wizard)
    event.spell, event.other = spell.number, caster.number
    return True
