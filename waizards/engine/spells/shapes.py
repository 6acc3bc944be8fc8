"""Lists the tiles that a spell covers. Casting it and asking whether it reaches share the answer."""

from waizards.engine.grid import (
    add_tile,
    along_and_aside,
    beside,
    column_of,
    distance,
    has,
    is_free,
    is_near_level,
    row_of,
    rows_between,
    sides_in,
    step_x,
    step_y,
    steps_to_edge,
    tile_at,
    turned,
)
from waizards.engine.inputs import PackedSpell, ShapeCode
from waizards.engine.jit import bit_count, compiled, inlined, lowest_bit
from waizards.engine.pathfinding import make_enemies_the_goals, steps_by_distance, used_columns
from waizards.engine.random_draws import ALL_DIRECTIONS, Purpose, draw_direction
from waizards.engine.records import Array
from waizards.engine.state import State, Wizard

MIDDLE_LANE = 16
SELF_SPELL_RANGE = 4  # A spell on oneself "reaches" an enemy that is this near.


@compiled
def is_cast_on_self(spell: PackedSpell) -> bool:
    return spell.shape in (ShapeCode.SHIELD.value, ShapeCode.FREE_BASICS.value)


@compiled
def is_support(spell: PackedSpell) -> bool:
    return spell.shape in (ShapeCode.ALLY_LINE.value, ShapeCode.ALLY_ROUND.value)


@compiled
def is_straight(spell: PackedSpell) -> bool:
    """Return whether the spell keeps to one row or column."""
    return spell.shape in (
        ShapeCode.MISSILE.value,
        ShapeCode.WAVE.value,
        ShapeCode.LINE.value,
        ShapeCode.POOL.value,
        ShapeCode.ALLY_LINE.value,
    )


@compiled
def range_of(spell: PackedSpell) -> int:
    """Return how many tiles ahead of its caster a spell reaches. A wall bursts from the next tile."""
    return SELF_SPELL_RANGE if is_cast_on_self(spell) else spell.range + (spell.shape == ShapeCode.WALL)


@compiled
def furthest_reach(spell: PackedSpell) -> int:
    """Return the most rows plus columns from its caster at which a spell can cover a tile."""
    return 2 * spell.range + spell.width if spell.shape == ShapeCode.CONE else range_of(spell)


@compiled
def list_covered_tiles(state: State, caster: Wizard, spell: PackedSpell, tile: int, direction: int) -> None:
    """List in `state.covered` what the spell would cover, cast that way from that tile."""
    state.covered_count = 0
    if spell.shape == ShapeCode.CONE:
        _cover_cone(state, spell, tile, direction)
    elif spell.shape in (ShapeCode.LEAP.value, ShapeCode.ALLY_ROUND.value):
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
def add_casting_tiles(state: State, spell: PackedSpell, target: int, tiles: Array[int]) -> None:
    """Add the tiles from which the spell reaches a target. Unless it is straight, walls are not counted."""
    if is_straight(spell) or spell.shape == ShapeCode.SEEKER:
        list_burst_tiles(state, spell, target)
        for tile in state.covered[: state.covered_count]:
            add_tile(tiles, tile)
        return
    column, row, reach = column_of(target), row_of(target), range_of(spell)
    widest = max(reach, reach + spell.width - 1)
    for other in range(max(column - widest, 0), min(column + widest + 1, used_columns(state))):
        away = abs(other - column)
        if spell.shape != ShapeCode.CONE:
            tiles[other] |= rows_between(row - reach + away, row + reach - away)
            continue
        nearest = max(1, away - spell.width + 1)  # For a cone that is cast up or down.
        tiles[other] |= rows_between(row - reach, row - nearest) | rows_between(row + nearest, row + reach)
        if 0 < away <= reach:
            tiles[other] |= rows_between(row - spell.width - away + 1, row + spell.width + away - 1)


@compiled
def reaches_tile(state: State, caster: Wizard, spell: PackedSpell, origin: int, target: int) -> int:
    """Return a bit for each direction in which the spell, cast from the origin, would cover the target."""
    if is_cast_on_self(spell):
        return ALL_DIRECTIONS * (distance(origin, target) <= SELF_SPELL_RANGE)
    directions = 0
    for direction in range(4):
        if may_cover(spell, origin, direction, target, 0):
            list_covered_tiles(state, caster, spell, origin, direction)
            for tile in state.covered[: state.covered_count]:
                directions |= (tile == target) << direction
    return directions


@inlined
def may_cover(spell: PackedSpell, origin: int, direction: int, target: int, radius: int) -> bool:
    """Return whether the spell, going that way with no wall to stop it, could come so near to the target."""
    x, y = column_of(target) - column_of(origin), row_of(target) - row_of(origin)
    along, aside = along_and_aside(x, y, direction)
    if is_straight(spell):
        return (aside <= radius) & (-radius <= along) & (along <= spell.range + radius)
    if spell.shape == ShapeCode.CONE:
        return (aside < spell.width + along + radius) & (-radius < along) & (along <= spell.range + radius)
    return distance(origin, target) <= range_of(spell) + radius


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
    if bit_count(sides) == 1:
        return lowest_bit(sides)
    make_enemies_the_goals(state, caster.team)
    nearer = steps_by_distance(state, tile, sides, 1)
    return draw_direction(state, caster.number, Purpose.STEER, tile, nearer if nearer else sides)


@inlined
def _cover_line(state: State, spell: PackedSpell, tile: int, direction: int) -> None:
    count, walls = state.covered_count, 0
    for _ in range(min(spell.range, steps_to_edge(state, tile, direction))):
        tile = beside(tile, direction)
        walls += has(state.level.walls, tile)
        if walls > spell.through_walls:
            break
        state.covered[count], count = tile, count + 1
    state.covered_count = count


@compiled
def _cover_cone(state: State, spell: PackedSpell, tile: int, direction: int) -> None:
    """List a cone as lanes, a bit for each. Each row opens one more on either side; a wall closes one."""
    side = turned(direction, 1)
    lanes = (2 << 2 * spell.width) - 1 << MIDDLE_LANE - spell.width
    closed = count = 0
    for step in range(1, spell.range + 1):
        width = spell.width + step - 1
        column = column_of(tile) + step_x(direction) * step - step_x(side) * width
        row = row_of(tile) + step_y(direction) * step - step_y(side) * width
        for lane in range(MIDDLE_LANE - width, MIDDLE_LANE + width + 1):
            is_open = _is_open(state, column, row)
            closed |= (not is_open) << lane
            state.covered[count], count = tile_at(column, row), count + (lanes >> lane & is_open)
            column, row = column + step_x(side), row + step_y(side)
        lanes &= ~closed
        lanes = (lanes | lanes << 1 | lanes >> 1) & ~closed
    state.covered_count = count


@compiled
def _cover_round(state: State, tile: int, radius: int) -> None:
    for x in range(-radius, radius + 1):
        for y in range(abs(x) - radius, radius - abs(x) + 1):
            if (x or y) and _is_open(state, column_of(tile) + x, row_of(tile) + y):
                _add(state, tile + tile_at(x, y))


@compiled
def _is_open(state: State, column: int, row: int) -> bool:
    is_near = is_near_level(state, column, row)
    return is_near & (not has(state.level.walls, tile_at(column, row) * is_near))


@compiled
def _add(state: State, tile: int) -> None:
    state.covered[state.covered_count] = tile
    state.covered_count += 1
