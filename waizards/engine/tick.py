"""Advances a match by one sixtieth of a second."""

from waizards.engine.cache import DEBUG
from waizards.engine.constants import TENTH
from waizards.engine.inputs import PackedInstruction
from waizards.engine.invariants import check_invariants
from waizards.engine.jit import inlined
from waizards.engine.phases.contacts import settle_contacts
from waizards.engine.phases.damage import deal_damage
from waizards.engine.phases.deaths import resolve_deaths
from waizards.engine.phases.decisions import make_decisions
from waizards.engine.phases.missiles import move_missiles
from waizards.engine.phases.movement import move_wizards
from waizards.engine.phases.victory import decide_victory
from waizards.engine.records import Array
from waizards.engine.sleep import schedule_wake_ups
from waizards.engine.spells.ground_effects import update_ground_effects
from waizards.engine.state import State


@inlined
def tick(state: State, code: Array[PackedInstruction]) -> None:
    state.tick += 1
    state.wizard_ticks += state.living
    move_wizards(state)
    settle_contacts(state)
    move_missiles(state)
    if state.ground_effect_count and state.tick % TENTH == 0:
        update_ground_effects(state)
    deal_damage(state)
    resolve_deaths(state)
    decide_victory(state)
    if not state.over:
        make_decisions(state, code)
    schedule_wake_ups(state)
    if DEBUG:
        check_invariants(state)
