"""Moves a wizard without its deciding: knock-backs, dodges, blinks and escapes from a fall."""

from waizards.engine.constants import SLIDE_SPEED, TILE
from waizards.engine.enums import EventKind, Motion
from waizards.engine.events import add_event
from waizards.engine.grid import has, is_free, leave_tile, take_tile, turned
from waizards.engine.health_and_mana import spend_mana
from waizards.engine.inputs import ALL_SPAWNS, NO_TILE
from waizards.engine.jit import compiled, not_inlined, widen
from waizards.engine.random_draws import Purpose, draw
from waizards.engine.records import Array
from waizards.engine.sleep import wake
from waizards.engine.spells.hits import main_direction
from waizards.engine.stances import NO_STANCE
from waizards.engine.state import State, Wizard

RANDOM_TRIES = 32


@compiled
def knock_back(state: State, wizard: Wizard) -> None:
    """Start the slide that this tick's pushes add up to."""
    tiles = max(abs(wizard.push_x), abs(wizard.push_y))
    if tiles and _is_on_its_feet(state, wizard):
        direction = main_direction(state, wizard, wizard.push_x, wizard.push_y)
        _slide(state, wizard, Motion.SLIDING, direction, tiles)
        add_event(state, EventKind.PUSHED, wizard).amount = tiles


@compiled
def dodge(state: State, wizard: Wizard, missile_heading: int) -> None:
    if wizard.stats.dodge_cooldown == 0 or state.tick < wizard.dodge_ready:
        return
    if _is_on_its_feet(state, wizard) and wizard.motion != Motion.SLIDING:
        wizard.dodge_ready = state.tick + wizard.stats.dodge_cooldown
        side = 1 + 2 * draw(state, wizard.number, Purpose.DODGE, 0, 2)
        _slide(state, wizard, Motion.DASHING, turned(missile_heading, side), 1)
        add_event(state, EventKind.DODGED, wizard)


@compiled
def blink(state: State, wizard: Wizard) -> bool:
    """Jump to a random free tile if the wizard is able to, and return whether it did."""
    if wizard.stats.blink_cooldown == 0 or state.tick < wizard.blink_ready or wizard.motion == Motion.LEAPING:
        return False
    tile = any_free_tile(state, wizard, state.level.floor_tiles[: state.level.floor_count])
    if tile == NO_TILE or not spend_mana(wizard, wizard.stats.blink_mana):
        return False
    wizard.blink_ready = state.tick + wizard.stats.blink_cooldown
    _jump(state, wizard, tile)
    return True


@compiled
def escape_fall(state: State, wizard: Wizard) -> bool:
    """Bounce back or be rescued from the void if a passive allows, and return whether it did."""
    if wizard.stats.bounce_mana and spend_mana(wizard, wizard.stats.bounce_mana):
        _slide(state, wizard, Motion.DASHING, turned(wizard.position.heading, 2), 1)
        add_event(state, EventKind.BOUNCED, wizard)
        return True
    if wizard.rescued >= wizard.stats.rescues:
        return False
    tile = any_free_tile(
        state, wizard, state.level.spawns[ALL_SPAWNS][: state.level.spawn_counts[ALL_SPAWNS]]
    )
    if tile == NO_TILE:
        tile = any_free_tile(state, wizard, state.level.floor_tiles[: state.level.floor_count])
    if tile == NO_TILE:
        return False
    wizard.rescued += 1
    wizard.health = max(wizard.health * (100 - wizard.stats.rescue_cost) // 100, 1)
    _jump(state, wizard, tile)
    return True


@compiled
def _is_on_its_feet(state: State, wizard: Wizard) -> bool:
    return wizard.motion != Motion.LEAPING and has(state.level.floor, wizard.position.tile)


@not_inlined
def _slide(state: State, wizard: Wizard, motion: Motion, direction: int, tiles: int) -> None:
    wake(state, wizard)
    wizard.stance = NO_STANCE
    position = wizard.position
    if direction != position.heading:
        position.offset = -position.offset if direction == turned(position.heading, 2) else 0
    position.heading = direction
    wizard.motion, wizard.position.speed, wizard.slide_left = motion, SLIDE_SPEED, tiles
    # It may have half a tile to go before the first, and one more tick for each, as it stops at centres.
    state.sliding_until = max(state.sliding_until, state.tick + (tiles + 1) * (TILE // SLIDE_SPEED + 1))


@compiled
def _jump(state: State, wizard: Wizard, tile: int) -> None:
    wake(state, wizard)
    wizard.stance = NO_STANCE
    add_event(state, EventKind.VANISHED, wizard)
    leave_tile(state, wizard)
    take_tile(state, wizard, tile)
    wizard.motion = Motion.RESTING
    wizard.position.speed = wizard.position.offset = wizard.slide_left = 0
    add_event(state, EventKind.APPEARED, wizard)


@compiled
def any_free_tile(state: State, wizard: Wizard, tiles: Array[int]) -> int:
    """Return a random free one of the tiles, or NO_TILE. It guesses first, which is usually quicker."""
    for attempt in range(RANDOM_TRIES + len(tiles)):
        guessing = attempt < RANDOM_TRIES
        index = draw(state, wizard.number, Purpose.JUMP, attempt, len(tiles)) if guessing else attempt
        tile = widen(tiles[index % len(tiles)])
        if is_free(state, tile):
            return tile
    return NO_TILE
