"""Which tiles a spell covers. Casting it and asking whether it reaches share the answer."""

from waizards.engine.chance import Purpose, draw_direction
from waizards.engine.compiler import rule
from waizards.engine.grid import (
    across,
    beside,
    column_of,
    down,
    has,
    is_free,
    is_near_level,
    row_of,
    sides_in,
    tile_at,
    turned,
)
from waizards.engine.inputs import Form, Spell
from waizards.engine.state import State, Wizard
from waizards.engine.ways import steps_by_distance

MIDDLE_LANE = 16


@rule
def cover(state: State, caster: Wizard, spell: Spell, direction: int) -> None:
    """Lists in `state.covered` what the spell would cover, cast that way from where the caster stands."""
    tile = caster.place.tile
    state.covered_count = 0
    if spell.form == Form.CONE:
        _cover_cone(state, spell, tile, direction)
    elif spell.form == Form.LEAP:
        _cover_round(state, tile, spell.range)
    elif spell.form == Form.SEEKER:
        for _ in range(spell.range):
            direction = steer(state, caster, tile, direction)
            tile = beside(tile, direction)
            if not has(state.venue.floor, tile):
                break
            _add(state, tile)
    elif spell.form == Form.WALL:
        if is_free(state, beside(tile, direction)):
            cover_burst(state, spell, beside(tile, direction))
    else:
        if spell.form == Form.POOL:
            _add(state, tile)
        _cover_line(state, spell, tile, direction)


@rule
def cover_burst(state: State, spell: Spell, tile: int) -> None:
    state.covered_count = 0
    for direction in range(4):
        _cover_line(state, spell, tile, direction)


@rule
def steer(state: State, caster: Wizard, tile: int, heading: int) -> int:
    """A seeker flies on while there is floor ahead. Otherwise it turns, to the side nearer an enemy."""
    floor = sides_in(state.venue.floor, tile)
    if floor == 0 or floor >> heading & 1:
        return heading
    sides = floor & ~(1 << turned(heading, 2))
    if sides == 0:
        return turned(heading, 2)
    nearer = steps_by_distance(state, caster.team, tile, sides, 1)
    return draw_direction(state, caster.number, Purpose.STEER, tile, nearer if nearer else sides)


@rule
def _cover_line(state: State, spell: Spell, tile: int, direction: int) -> None:
    column, row, walls = column_of(tile), row_of(tile), 0
    for _ in range(spell.range):
        column, row = column + across(direction), row + down(direction)
        if not is_near_level(state, column, row):
            break
        walls += has(state.venue.walls, tile_at(column, row))
        if walls > spell.through_walls:
            break
        _add(state, tile_at(column, row))


@rule
def _cover_cone(state: State, spell: Spell, tile: int, direction: int) -> None:
    """Lanes run side by side, a bit for each. Each row opens one more on either side; a wall closes one."""
    side = turned(direction, 1)
    lanes = (2 << 2 * spell.width) - 1 << MIDDLE_LANE - spell.width
    closed = 0
    for step in range(1, spell.range + 1):
        width = spell.width + step - 1
        for lane in range(-width, width + 1):
            column = column_of(tile) + across(direction) * step + across(side) * lane
            row = row_of(tile) + down(direction) * step + down(side) * lane
            bit = 1 << MIDDLE_LANE + lane
            if not _is_open(state, column, row):
                closed |= bit
            elif lanes & bit:
                _add(state, tile_at(column, row))
        lanes &= ~closed
        lanes = (lanes | lanes << 1 | lanes >> 1) & ~closed


@rule
def _cover_round(state: State, tile: int, radius: int) -> None:
    for x in range(-radius, radius + 1):
        for y in range(abs(x) - radius, radius - abs(x) + 1):
            if (x or y) and _is_open(state, column_of(tile) + x, row_of(tile) + y):
                _add(state, tile + tile_at(x, y))


@rule
def _is_open(state: State, column: int, row: int) -> bool:
    return is_near_level(state, column, row) and not has(state.venue.walls, tile_at(column, row))


@rule
def _add(state: State, tile: int) -> None:
    state.covered[state.covered_count] = tile
    state.covered_count += 1
