"""The second phase of a tick: wizards take the next tile, or are turned back.

Every obstacle is found before anybody acts on one, so that the order of the wizards does not matter.
"""

from waizards.engine.chance import Purpose, draw
from waizards.engine.compiler import phase, rule
from waizards.engine.events import report
from waizards.engine.grid import ahead, beside, has, holder, leave_tile, sides_in, take_tile, turned
from waizards.engine.harm import hurt, shove
from waizards.engine.inputs import NO_SPELL
from waizards.engine.rolls import called
from waizards.engine.state import State, Wizard
from waizards.engine.terms import NOBODY, Cause, Happening, Motion
from waizards.engine.units import BODY, BUMP_DAMAGE, HALFWAY, TILE, WALL_GAP
from waizards.engine.vitals import empowered, spend_mana

# An obstacle is a wizard's number, or one of these.
A_WALL = NOBODY
NO_OBSTACLE = -2


@phase
def settle_contacts(state: State) -> None:
    for index in range(state.pressing.count):
        wizard = called(state, state.pressing, index)
        wizard.obstacle = _obstacle(state, wizard)
    for index in range(state.pressing.count):
        wizard = called(state, state.pressing, index)
        if wizard.obstacle != NO_OBSTACLE:
            _turn_back(state, wizard)
        elif wizard.place.offset >= HALFWAY:
            leave_tile(state, wizard)
            take_tile(state, wizard, ahead(wizard.place))
            wizard.place.offset -= TILE
            wizard.slide_left = max(wizard.slide_left - 1, 0)
    state.pressing.count = 0


@rule
def _obstacle(state: State, wizard: Wizard) -> int:
    offset, target = wizard.place.offset, ahead(wizard.place)
    if has(state.venue.walls, target):
        return A_WALL if offset >= WALL_GAP else NO_OBSTACLE
    if has(state.crowd, target):
        other = holder(state, target)
        closing = other.place.offset if ahead(other.place) == wizard.place.tile else 0
        return other.number if offset + max(closing, 0) >= TILE - BODY else NO_OBSTACLE
    neighbours = sides_in(state.crowd, target) & ~(1 << turned(wizard.place.heading, 2))
    if neighbours and offset >= HALFWAY:
        first = draw(state, wizard.number, Purpose.CONTACT, 0, 4)
        for quarters in range(4):
            side = turned(first, quarters)
            if neighbours >> side & 1:
                rival = holder(state, beside(target, side))
                if rival.place.offset >= HALFWAY and ahead(rival.place) == target:
                    return rival.number
    return NO_OBSTACLE


@rule
def _turn_back(state: State, wizard: Wizard) -> None:
    place = wizard.place
    place.offset = min(place.offset, HALFWAY)
    report(state, Happening.BUMPED, wizard).other = wizard.obstacle
    if wizard.motion == Motion.SLIDING:
        hurt(state, wizard, state.wizards[wizard.pusher], wizard.slam_damage, Cause.SLAM, NO_SPELL)
    elif wizard.motion == Motion.WALKING:
        wizard.tried |= 1 << place.heading
        if wizard.obstacle != A_WALL and state.wizards[wizard.obstacle].team != wizard.team:
            _bump(state, wizard, state.wizards[wizard.obstacle])
    place.heading, place.offset = turned(place.heading, 2), -place.offset
    wizard.motion, wizard.slide_left = Motion.TURNING_BACK, 0


@rule
def _bump(state: State, walker: Wizard, enemy: Wizard) -> None:
    if enemy.motion == Motion.LEAPING:
        return
    hurt(state, enemy, walker, empowered(walker, BUMP_DAMAGE), Cause.BUMP, NO_SPELL)
    if enemy.body.burn_damage and spend_mana(enemy, enemy.body.burn_mana):
        report(state, Happening.BURNED, enemy).other = walker.number
        hurt(state, walker, enemy, empowered(enemy, enemy.body.burn_damage), Cause.BURN, NO_SPELL)
        shove(state, walker, enemy, turned(walker.place.heading, 2), enemy.body.burn_push, 0)
