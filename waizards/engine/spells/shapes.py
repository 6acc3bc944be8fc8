"""Lists the tiles that a spell covers. Casting it and asking whether it reaches share the answer."""

from waizards.engine.grid import (
    beside,
    column_of,
    has,
    is_free,
    is_near_level,
    row_of,
    sides_in,
    step_x,
    step_y,
    tile_at,
    turned,
)
from waizards.engine.inputs import PackedSpell, ShapeCode
from waizards.engine.jit import compiled
from waizards.engine.pathfinding import steps_by_distance
from waizards.engine.random_draws import Purpose, draw_direction
from waizards.engine.state import State, Wizard

MIDDLE_LANE = 16


@compiled
def list_covered_tiles(state: State, caster: Wizard, spell: PackedSpell, direction: int) -> None:
    """List in `state.covered` what the spell would cover, cast that way from where the caster stands."""
    tile = caster.position.tile
    state.covered_count = 0
    if spell.shape == ShapeCode.CONE:
        _cover_cone(state, spell, tile, direction)
    elif spell.shape == ShapeCode.LEAP:
        _cover_round(state, tile, spell.range)
    elif spell.shape == ShapeCode.SEEKER:
        for _ in range(spell.range):
            direction = steer_seeker(state, caster, tile, direction)
            tile = beside(tile, direction)
            if not has(state.level.floor, tile):
                break
            _add(state, tile)
    elif spell.shape == ShapeCode.WALL:
        if is_free(state, beside(tile, direction)):
            list_burst_tiles(state, spell, beside(tile, direction))
    else:
        if spell.shape == ShapeCode.POOL:
            _add(state, tile)
        _cover_line(state, spell, tile, direction)


@compiled
def list_burst_tiles(state: State, spell: PackedSpell, tile: int) -> None:
    state.covered_count = 0
    for direction in range(4):
        _cover_line(state, spell, tile, direction)


@compiled
def steer_seeker(state: State, caster: Wizard, tile: int, heading: int) -> int:
    """Return a seeker's heading: on while there is floor ahead, else to the side nearer an enemy."""
    floor = sides_in(state.level.floor, tile)
    if floor == 0 or floor >> heading & 1:
        return heading
    sides = floor & ~(1 << turned(heading, 2))
    if sides == 0:
        return turned(heading, 2)
    nearer = steps_by_distance(state, caster.team, tile, sides, 1)
    return draw_direction(state, caster.number, Purpose.STEER, tile, nearer if nearer else sides)


@compiled
def _cover_line(state: State, spell: PackedSpell, tile: int, direction: int) -> None:
    column, row, walls = column_of(tile), row_of(tile), 0
    for _ in range(spell.range):
        column, row = column + step_x(direction), row + step_y(direction)
        if not is_near_level(state, column, row):
            break
        walls += has(state.level.walls, tile_at(column, row))
        if walls > spell.through_walls:
            break
        _add(state, tile_at(column, row))


@compiled
def _cover_cone(state: State, spell: PackedSpell, tile: int, direction: int) -> None:
    """List a cone as lanes, a bit for each. Each row opens one more on either side; a wall closes one."""
    side = turned(direction, 1)
    lanes = (2 << 2 * spell.width) - 1 << MIDDLE_LANE - spell.width
    closed = 0
    for step in range(1, spell.range + 1):
        width = spell.width + step - 1
        for lane in range(-width, width + 1):
            column = column_of(tile) + step_x(direction) * step + step_x(side) * lane
            row = row_of(tile) + step_y(direction) * step + step_y(side) * lane
            bit = 1 << MIDDLE_LANE + lane
            if not _is_open(state, column, row):
                closed |= bit
            elif lanes & bit:
                _add(state, tile_at(column, row))
        lanes &= ~closed
        lanes = (lanes | lanes << 1 | lanes >> 1) & ~closed


@compiled
def _cover_round(state: State, tile: int, radius: int) -> None:
    for x in range(-radius, radius + 1):
        for y in range(abs(x) - radius, radius - abs(x) + 1):
            if (x or y) and _is_open(state, column_of(tile) + x, row_of(tile) + y):
                _add(state, tile + tile_at(x, y))


@compiled
def _is_open(state: State, column: int, row: int) -> bool:
    return is_near_level(state, column, row) and not has(state.level.walls, tile_at(column, row))


@compiled
def _add(state: State, tile: int) -> None:
    state.covered[state.covered_count] = tile
    state.covered_count += 1
