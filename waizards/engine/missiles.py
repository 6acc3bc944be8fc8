"""The third phase of a tick: missiles fly, turn, hit and end."""

from waizards.engine.compiler import lowest_bit, phase, rule
from waizards.engine.events import report_at
from waizards.engine.grid import (
    ahead,
    beside,
    column_of,
    count_spell,
    enemies_in,
    has,
    has_enemy,
    holder,
    is_near_level,
    position,
    row_of,
    tile_at,
)
from waizards.engine.harm import strike
from waizards.engine.inputs import Form, Spell
from waizards.engine.reflexes import dodge
from waizards.engine.shapes import steer
from waizards.engine.state import Missile, State, Wizard
from waizards.engine.terms import Happening, Motion
from waizards.engine.units import BODY, HALFWAY, TILE, WALL_GAP

WARNING_TILES = 2


@rule
def launch(state: State, caster: Wizard, spell: Spell) -> None:
    missile = state.missiles[state.missile_count]
    state.missile_count += 1
    state.missiles_cast += 1
    missile.serial, missile.spell = state.missiles_cast, spell.number
    missile.caster, missile.team = caster.number, caster.team
    missile.flown, missile.walls_left, missile.spent = 0, spell.through_walls, False
    place = missile.place
    place.tile, place.heading, place.offset = caster.place.tile, caster.facing, 0
    if spell.form == Form.SEEKER:
        place.heading = steer(state, caster, place.tile, place.heading)
    count_spell(state, missile.team, place.tile, 1)


@phase
def move_missiles(state: State) -> None:
    index = 0
    while index < state.missile_count:
        missile = state.missiles[index]
        if _fly(state, missile, state.venue.spells[missile.spell]):
            index += 1
        else:
            count_spell(state, missile.team, missile.place.tile, -1)
            state.missile_count -= 1
            state.missiles[index] = state.missiles[state.missile_count]


@phase
def _fly(state: State, missile: Missile, spell: Spell) -> bool:
    """One tick of flight. Says whether there will be another."""
    place = missile.place
    place.offset += spell.speed
    missile.flown += spell.speed
    if spell.form == Form.SEEKER and 0 <= place.offset < spell.speed:
        place.heading = steer(state, state.wizards[missile.caster], place.tile, place.heading)
    stopped = place.offset >= WALL_GAP and _is_barred(state, missile, ahead(place))
    if place.offset >= HALFWAY and not stopped:
        _enter_next_tile(state, missile)
    near = _enemies_near(state, missile)
    if near and not missile.spent and _hit(state, missile, spell, near):
        report_at(state, Happening.MISSILE_HIT, missile.caster, place).spell = missile.spell
        if spell.form != Form.WAVE:
            return False
        missile.spent = True
    if stopped or missile.flown >= spell.range * TILE:
        report_at(state, Happening.MISSILE_ENDED, missile.caster, place).spell = missile.spell
        return False
    return True


@rule
def _is_barred(state: State, missile: Missile, tile: int) -> bool:
    if has(state.venue.walls, tile):
        return missile.walls_left == 0
    return not is_near_level(state, column_of(tile), row_of(tile))


@rule
def _enter_next_tile(state: State, missile: Missile) -> None:
    place = missile.place
    count_spell(state, missile.team, place.tile, -1)
    place.tile, place.offset = ahead(place), place.offset - TILE
    count_spell(state, missile.team, place.tile, 1)
    missile.walls_left -= has(state.venue.walls, place.tile)
    missile.spent = False
    tile = place.tile
    for _ in range(WARNING_TILES):
        tile = beside(tile, place.heading)
        if _is_barred(state, missile, tile):
            break
        if has_enemy(state, missile.team, tile):
            dodge(state, holder(state, tile), place.heading)
            break


@phase
def _enemies_near(state: State, missile: Missile) -> int:
    """A wizard that touches a missile holds one of the nine tiles round it: four bits for each column."""
    column, top = column_of(missile.place.tile), row_of(missile.place.tile) - 1
    near = 0
    for x in range(3):
        near |= (enemies_in(state, missile.team, column + x - 1) >> top & 0b111) << 4 * x
    return near


@rule
def _hit(state: State, missile: Missile, spell: Spell, near: int) -> bool:
    """Strikes every enemy that it touches. Says whether there was one."""
    x, y = position(missile.place)
    hit = False
    while near:
        bit = lowest_bit(near)
        near &= near - 1
        victim = holder(state, missile.place.tile + tile_at(bit // 4 - 1, bit % 4 - 1))
        victim_x, victim_y = position(victim.place)
        if max(abs(victim_x - x), abs(victim_y - y)) > BODY or victim.motion == Motion.LEAPING:
            continue
        if spell.form != Form.WAVE or victim.motion != Motion.SLIDING:
            strike(state, victim, state.wizards[missile.caster], spell, missile.place.heading)
            hit = True
    return hit
