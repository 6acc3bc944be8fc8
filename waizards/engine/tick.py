"""Advances a match. A tick is a sixtieth of a second, and only the busy ones run their phases."""

from waizards.engine.cache import DEBUG
from waizards.engine.constants import EVENTS_TO_PAUSE
from waizards.engine.inputs import PackedInstruction
from waizards.engine.invariants import check_invariants
from waizards.engine.jit import inlined
from waizards.engine.phases.contacts import settle_contacts
from waizards.engine.phases.damage import bleed, deal_damage
from waizards.engine.phases.deaths import resolve_deaths
from waizards.engine.phases.decisions import make_decisions
from waizards.engine.phases.missiles import move_missiles
from waizards.engine.phases.movement import move_wizards, update_positions
from waizards.engine.phases.victory import decide_victory
from waizards.engine.records import Array
from waizards.engine.sleep import schedule_wake_ups, start_calendar, take_next_busy_tick
from waizards.engine.spells.ground_effects import update_ground_effects
from waizards.engine.state import State


@inlined
def play_until(state: State, code: Array[PackedInstruction], last_tick: int) -> None:
    """Play up to that tick, unless the match ends first or so many events wait that they must be read."""
    start_calendar(state)
    while not state.over and state.tick < last_tick and state.event_count < EVENTS_TO_PAUSE:
        _skip_to(state, min(take_next_busy_tick(state), last_tick))
        _tick(state, code)
    update_positions(state)


@inlined
def _skip_to(state: State, tick: int) -> None:
    """Move the clock on. On the ticks in between, things only glide and bleed."""
    before, state.tick = state.tick, tick
    state.wizard_ticks += state.living * (tick - before)
    bleed(state, before + 1, tick - 1)


@inlined
def _tick(state: State, code: Array[PackedInstruction]) -> None:
    move_wizards(state)
    settle_contacts(state)
    move_missiles(state)
    update_ground_effects(state)
    deal_damage(state)
    resolve_deaths(state)
    decide_victory(state)
    if not state.over:
        make_decisions(state, code)
    schedule_wake_ups(state)
    if DEBUG:
        check_invariants(state)
