"""Runs the first phase of a tick, in which wizards walk, slide and land."""

from waizards.engine.constants import CARRYING_SPEED, SLIDE_SPEED, SLOWEST
from waizards.engine.enums import Motion
from waizards.engine.grid import has, up_to_date
from waizards.engine.health_and_mana import scaled_by_lost_health
from waizards.engine.jit import compiled, inlined
from waizards.engine.sleep import Milestone, wake_due_wizards
from waizards.engine.spells.casting import land_from_leap
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import add_to_list, mark_as_hit, wizard_in


@inlined
def move_wizards(state: State) -> None:
    wake_due_wizards(state, _move)


@inlined
def _move(state: State, wizard: Wizard) -> None:
    if wizard.wakes_to == Milestone.LEAVE:
        add_to_list(state.leaving_tile, wizard)
    elif wizard.wakes_to == Milestone.ARRIVE:
        _arrive(state, wizard)
    elif wizard.wakes_to == Milestone.LAND:
        land_from_leap(state, wizard)


@compiled
def update_positions(state: State) -> None:
    """Bring the position of every wizard and missile up to date, for whoever reads the state next."""
    for index in range(state.present.count):
        up_to_date(state, wizard_in(state, state.present, index).position)
    for missile in state.missiles[: state.missile_count]:
        up_to_date(state, missile.position)


@compiled
def start_walking(state: State, wizard: Wizard) -> None:
    speed = scaled_by_lost_health(wizard, wizard.stats.speed, wizard.stats.speed_when_hurt)
    if state.tick < wizard.slowed_until:
        speed = speed * (100 - wizard.slow) // 100
    if wizard.carrying:
        speed = speed * CARRYING_SPEED // 100
    wizard.motion, wizard.position.speed = Motion.WALKING, min(max(speed, SLOWEST), SLIDE_SPEED)


@compiled
def _arrive(state: State, wizard: Wizard) -> None:
    wizard.position.offset = 0
    if wizard.motion == Motion.WALKING:
        wizard.tried = 0
    if not has(state.level.floor, wizard.position.tile):
        wizard.slide_left = 0
        mark_as_hit(state, wizard)
    if wizard.slide_left == 0:
        wizard.motion, wizard.position.speed = Motion.RESTING, 0
