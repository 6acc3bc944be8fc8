"""Runs the second phase of a tick, in which wizards take the next tile or are turned back.

Every obstacle is found before anybody acts on one, so that the order of the wizards does not matter.
"""

from waizards.engine.constants import BUMP_DAMAGE, HALFWAY, HIT_BOX, TILE, WALL_GAP
from waizards.engine.enums import NOBODY, Cause, EventKind, Motion
from waizards.engine.events import add_event
from waizards.engine.grid import (
    ahead,
    beside,
    has,
    leave_tile,
    sides_in,
    take_tile,
    turned,
    up_to_date,
    wizard_on,
)
from waizards.engine.health_and_mana import scaled_by_power, spend_mana
from waizards.engine.inputs import NO_SPELL
from waizards.engine.jit import compiled, inlined, lowest_bit, not_inlined
from waizards.engine.random_draws import Purpose, draw
from waizards.engine.spells.hits import hurt, push_wizard
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import wizard_in

# An obstacle is a wizard's number, or one of these.
A_WALL = NOBODY
NO_OBSTACLE = -2


@inlined
def settle_contacts(state: State) -> None:
    for index in range(state.leaving_tile.count):
        wizard = wizard_in(state, state.leaving_tile, index)
        wizard.obstacle = _obstacle(state, wizard)
    for index in range(state.leaving_tile.count):
        wizard = wizard_in(state, state.leaving_tile, index)
        if wizard.obstacle != NO_OBSTACLE:
            _turn_back(state, wizard)
        elif wizard.position.offset >= HALFWAY:
            leave_tile(state, wizard)
            take_tile(state, wizard, ahead(wizard.position))
            wizard.position.offset -= TILE
            wizard.slide_left = max(wizard.slide_left - 1, 0)
    state.leaving_tile.count = 0


@compiled
def _obstacle(state: State, wizard: Wizard) -> int:
    offset, target = wizard.position.offset, ahead(wizard.position)
    if has(state.level.walls, target):
        return A_WALL if offset >= WALL_GAP else NO_OBSTACLE
    if has(state.occupied, target):
        other = wizard_on(state, target)
        closing = (
            up_to_date(state, other.position).offset if ahead(other.position) == wizard.position.tile else 0
        )
        return other.number if offset + max(closing, 0) >= TILE - HIT_BOX else NO_OBSTACLE
    rivals = _sides_entering(state, wizard, target) if offset >= HALFWAY else 0
    if rivals == 0:
        return NO_OBSTACLE
    side = draw(state, wizard.number, Purpose.CONTACT, 0, 4)
    while not rivals >> side & 1:
        side = turned(side, 1)
    return wizard_on(state, beside(target, side)).number


@inlined
def _sides_entering(state: State, wizard: Wizard, tile: int) -> int:
    """Return a bit for each side from which another wizard steps on to the tile at this same moment."""
    neighbours, sides = sides_in(state.occupied, tile) & ~(1 << turned(wizard.position.heading, 2)), 0
    while neighbours:
        side, neighbours = lowest_bit(neighbours), neighbours & neighbours - 1
        position = up_to_date(state, wizard_on(state, beside(tile, side)).position)
        sides |= ((position.offset >= HALFWAY) & (ahead(position) == tile)) << side
    return sides


@compiled
def _turn_back(state: State, wizard: Wizard) -> None:
    position = wizard.position
    position.offset = min(position.offset, HALFWAY)
    add_event(state, EventKind.BUMPED, wizard).other = wizard.obstacle
    if wizard.motion == Motion.SLIDING:
        hurt(state, wizard, state.wizards[wizard.pusher], wizard.slam_damage, Cause.SLAM, NO_SPELL)
    elif wizard.motion == Motion.WALKING:
        wizard.tried |= 1 << position.heading
        if wizard.obstacle != A_WALL and state.wizards[wizard.obstacle].team != wizard.team:
            _bump(state, wizard, state.wizards[wizard.obstacle])
    position.heading, position.offset = turned(position.heading, 2), -position.offset
    wizard.motion, wizard.slide_left = Motion.TURNING_BACK, 0


@not_inlined
def _bump(state: State, walker: Wizard, enemy: Wizard) -> None:
    if enemy.motion == Motion.LEAPING:
        return
    hurt(state, enemy, walker, scaled_by_power(walker, BUMP_DAMAGE), Cause.BUMP, NO_SPELL)
    if enemy.stats.burn_damage and spend_mana(enemy, enemy.stats.burn_mana):
        add_event(state, EventKind.BURNED, enemy).other = walker.number
        hurt(state, walker, enemy, scaled_by_power(enemy, enemy.stats.burn_damage), Cause.BURN, NO_SPELL)
        push_wizard(state, walker, enemy, turned(walker.position.heading, 2), enemy.stats.burn_push, 0)
