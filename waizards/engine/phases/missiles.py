"""Runs the third phase of a tick, in which missiles fly, turn, hit and end."""

from waizards.engine.constants import CALENDAR_TICKS, HALFWAY, HIT_BOX, SLIDE_SPEED, TILE, WALL_GAP
from waizards.engine.enums import EventKind, Motion
from waizards.engine.events import add_event_at
from waizards.engine.forced_moves import dodge
from waizards.engine.grid import (
    ahead,
    along_and_aside,
    beside,
    column_of,
    count_spell,
    enemies_in,
    has,
    has_enemy,
    is_near_level,
    pixels_of,
    row_of,
    tile_at,
    turned,
    up_to_date,
    wizard_on,
)
from waizards.engine.inputs import PackedSpell, ShapeCode
from waizards.engine.jit import compiled, inlined, lowest_bit, not_inlined
from waizards.engine.sleep import NEVER, mark_busy, ticks_to_cover
from waizards.engine.spells.hits import strike
from waizards.engine.spells.shapes import steer_seeker
from waizards.engine.stances import try_parry
from waizards.engine.state import Missile, State, Wizard

WARNING_TILES = 2


@inlined
def move_missiles(state: State) -> None:
    if state.tick >= state.missiles_wake_at:
        _move_due_missiles(state)


@inlined
def _move_due_missiles(state: State) -> None:
    index, state.missiles_wake_at = 0, NEVER
    while index < state.missile_count:
        missile = state.missiles[index]
        if state.tick < missile.wake_at or _fly(state, missile, state.level.spells[missile.spell]):
            state.missiles_wake_at = min(state.missiles_wake_at, missile.wake_at)
            index += 1
        else:
            count_spell(state, missile.team, missile.position.tile, -1)
            state.missile_count -= 1
            state.missiles[index] = state.missiles[state.missile_count]


@inlined
def _fly(state: State, missile: Missile, spell: PackedSpell) -> bool:
    """Have a missile turn, hit or end where it now is, and return whether it flies on."""
    position = up_to_date(state, missile.position)
    if spell.shape == ShapeCode.SEEKER and 0 <= position.offset < spell.speed:
        position.heading = steer_seeker(state, state.wizards[missile.caster], position.tile, position.heading)
    stopped = position.offset >= WALL_GAP and is_blocked(state, missile.walls_left, ahead(position))
    if position.offset >= HALFWAY and not stopped:
        _enter_next_tile(state, missile)
    missile.wake_at = state.tick + _ticks_to_milestone(state, missile, spell)
    near = _enemies_near(state, missile)
    if near and not missile.spent and _hit(state, missile, spell, near):
        add_event_at(state, EventKind.MISSILE_HIT, missile.caster, position).spell = missile.spell
        if spell.shape != ShapeCode.WAVE:
            return False
        missile.spent = True
    if stopped or position.offset >= missile.last_offset:
        add_event_at(state, EventKind.MISSILE_ENDED, missile.caster, position).spell = missile.spell
        return False
    mark_busy(state, missile.wake_at)
    return True


@inlined
def _ticks_to_milestone(state: State, missile: Missile, spell: PackedSpell) -> int:
    """Return the ticks until it turns, ends or leaves its tile, or an enemy from further off may touch it."""
    position = missile.position
    if spell.shape == ShapeCode.SEEKER and position.offset < 0:
        milestone = 0
    else:
        milestone = WALL_GAP if is_blocked(state, missile.walls_left, ahead(position)) else HALFWAY
    ticks = ticks_to_cover(min(milestone, missile.last_offset) - position.offset, spell.speed)
    return min(ticks, ticks_to_cover(TILE - HIT_BOX, _top_speed(state)), CALENDAR_TICKS)


@inlined
def _top_speed(state: State) -> int:
    """Return a speed that no wizard will pass without waking the missiles."""
    return SLIDE_SPEED if state.tick <= state.sliding_until else state.top_walking_speed


@inlined
def is_blocked(state: State, walls_left: int, tile: int) -> bool:
    """Return whether a missile that may still pass so many walls is stopped by that tile."""
    is_beyond = not is_near_level(state, column_of(tile), row_of(tile))
    return is_beyond | has(state.level.walls, tile) & (walls_left == 0)


@compiled
def _enter_next_tile(state: State, missile: Missile) -> None:
    position = missile.position
    count_spell(state, missile.team, position.tile, -1)
    position.tile, position.offset = ahead(position), position.offset - TILE
    count_spell(state, missile.team, position.tile, 1)
    missile.walls_left -= has(state.level.walls, position.tile)
    missile.last_offset, missile.spent = missile.last_offset - TILE, False
    tile = position.tile
    for _ in range(WARNING_TILES):
        tile = beside(tile, position.heading)
        if is_blocked(state, missile.walls_left, tile):
            break
        if has_enemy(state, missile.team, tile):
            dodge(state, wizard_on(state, tile), position.heading)
            break


@inlined
def _enemies_near(state: State, missile: Missile) -> int:
    """Return the enemies on the nine tiles round a missile, as four bits for each column."""
    column, top = column_of(missile.position.tile), row_of(missile.position.tile) - 1
    near = 0
    for x in range(3):
        near |= (enemies_in(state, missile.team, column + x - 1) >> top & 0b111) << 4 * x
    return near


@inlined
def _hit(state: State, missile: Missile, spell: PackedSpell, near: int) -> bool:
    """Strike every enemy that the missile touches, and return whether there was one and none parried.

    It is woken again as soon as any of those that are near could touch it.
    """
    x, y = pixels_of(state, missile.position)
    heading, caster = missile.position.heading, state.wizards[missile.caster]
    hit = False
    while near:
        bit = lowest_bit(near)
        near &= near - 1
        victim = wizard_on(state, missile.position.tile + tile_at(bit // 4 - 1, bit % 4 - 1))
        victim_x, victim_y = pixels_of(state, victim.position)
        along, aside = along_and_aside(victim_x - x, victim_y - y, heading)
        head_on = ticks_to_cover(along - HIT_BOX, _top_speed(state) + spell.speed)
        from_elsewhere = ticks_to_cover(max(aside, -along) - HIT_BOX, _top_speed(state))
        missile.wake_at = min(missile.wake_at, state.tick + max(head_on, from_elsewhere))
        if max(abs(along), aside) > HIT_BOX or victim.motion == Motion.LEAPING:
            continue
        if try_parry(state, victim, caster, spell, heading):
            _send_back(state, missile, spell, victim)
            return False
        if spell.shape != ShapeCode.WAVE or victim.motion != Motion.SLIDING:
            strike(state, victim, caster, spell, heading)
            hit = True
    return hit


@not_inlined
def _send_back(state: State, missile: Missile, spell: PackedSpell, parrier: Wizard) -> None:
    """Turn a missile round, as the parrier's own and with its whole range ahead of it."""
    position = missile.position
    count_spell(state, missile.team, position.tile, -1)
    count_spell(state, parrier.team, position.tile, 1)
    missile.caster, missile.team = parrier.number, parrier.team
    position.heading, position.offset = turned(position.heading, 2), -position.offset
    missile.last_offset, missile.walls_left = spell.range * TILE, spell.through_walls
    missile.wake_at = state.tick + 1
