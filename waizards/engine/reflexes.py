"""Moves that a wizard does not decide on: slides, dodges, jumps, and escapes from a fall."""

from waizards.engine.alarms import wake
from waizards.engine.chance import Purpose, draw
from waizards.engine.compiler import rule, widen
from waizards.engine.events import report
from waizards.engine.grid import has, is_free, leave_tile, take_tile, turned
from waizards.engine.harm import main_direction
from waizards.engine.inputs import ALL_SPAWNS, NO_TILE
from waizards.engine.records import Row
from waizards.engine.state import State, Wizard
from waizards.engine.terms import Happening, Motion
from waizards.engine.units import SLIDE_SPEED
from waizards.engine.vitals import spend_mana

RANDOM_TRIES = 32


@rule
def knock_back(state: State, wizard: Wizard) -> None:
    """Sets off the slide that this tick's shoves add up to."""
    tiles = max(abs(wizard.shove_x), abs(wizard.shove_y))
    if tiles and _is_on_its_feet(state, wizard):
        direction = main_direction(state, wizard, wizard.shove_x, wizard.shove_y)
        _slide(state, wizard, Motion.SLIDING, direction, tiles)
        report(state, Happening.PUSHED, wizard).amount = tiles


@rule
def dodge(state: State, wizard: Wizard, missile_heading: int) -> None:
    if wizard.body.dodge_cooldown == 0 or state.tick < wizard.dodge_ready:
        return
    if _is_on_its_feet(state, wizard) and wizard.motion != Motion.SLIDING:
        wizard.dodge_ready = state.tick + wizard.body.dodge_cooldown
        side = 1 + 2 * draw(state, wizard.number, Purpose.DODGE, 0, 2)
        _slide(state, wizard, Motion.DASHING, turned(missile_heading, side), 1)
        report(state, Happening.DODGED, wizard)


@rule
def blink(state: State, wizard: Wizard) -> bool:
    if wizard.body.blink_cooldown == 0 or state.tick < wizard.blink_ready or wizard.motion == Motion.LEAPING:
        return False
    tile = _any_free(state, wizard, state.venue.floor_tiles[: state.venue.floor_count])
    if tile == NO_TILE or not spend_mana(wizard, wizard.body.blink_mana):
        return False
    wizard.blink_ready = state.tick + wizard.body.blink_cooldown
    _jump(state, wizard, tile)
    return True


@rule
def escape_fall(state: State, wizard: Wizard) -> bool:
    if wizard.body.bounce_mana and spend_mana(wizard, wizard.body.bounce_mana):
        _slide(state, wizard, Motion.DASHING, turned(wizard.place.heading, 2), 1)
        report(state, Happening.BOUNCED, wizard)
        return True
    if wizard.rescued >= wizard.body.rescues:
        return False
    tile = _any_free(state, wizard, state.venue.spawns[ALL_SPAWNS][: state.venue.spawn_counts[ALL_SPAWNS]])
    if tile == NO_TILE:
        tile = _any_free(state, wizard, state.venue.floor_tiles[: state.venue.floor_count])
    if tile == NO_TILE:
        return False
    wizard.rescued += 1
    wizard.health = max(wizard.health * (100 - wizard.body.rescue_cost) // 100, 1)
    _jump(state, wizard, tile)
    return True


@rule
def _is_on_its_feet(state: State, wizard: Wizard) -> bool:
    return wizard.motion != Motion.LEAPING and has(state.venue.floor, wizard.place.tile)


@rule
def _slide(state: State, wizard: Wizard, motion: Motion, direction: int, tiles: int) -> None:
    place = wizard.place
    if direction != place.heading:
        place.offset = -place.offset if direction == turned(place.heading, 2) else 0
    place.heading = direction
    wizard.motion, wizard.speed, wizard.slide_left = motion, SLIDE_SPEED, tiles
    wake(state, wizard)


@rule
def _jump(state: State, wizard: Wizard, tile: int) -> None:
    report(state, Happening.VANISHED, wizard)
    leave_tile(state, wizard)
    take_tile(state, wizard, tile)
    wizard.motion = Motion.RESTING
    wizard.speed = wizard.place.offset = wizard.slide_left = 0
    wake(state, wizard)
    report(state, Happening.APPEARED, wizard)


@rule
def _any_free(state: State, wizard: Wizard, tiles: Row[int]) -> int:
    """Guesses first, which on all but a packed level is quicker than looking at every tile."""
    for attempt in range(RANDOM_TRIES + len(tiles)):
        guessing = attempt < RANDOM_TRIES
        index = draw(state, wizard.number, Purpose.JUMP, attempt, len(tiles)) if guessing else attempt
        tile = widen(tiles[index % len(tiles)])
        if is_free(state, tile):
            return tile
    return NO_TILE
