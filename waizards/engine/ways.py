"""Finding the way: Toward, Aim, Away and Inward. A set of directions is a bit for each."""

from waizards.engine.chance import Purpose, draw_direction
from waizards.engine.compiler import highest_bit, lowest_bit, rule
from waizards.engine.grid import beside, column_of, enemies_in, has, row_of, sides_in
from waizards.engine.paths import first_steps
from waizards.engine.state import NO_DIRECTION, State, Wizard
from waizards.engine.units import COLUMNS, MARGIN, ROWS
from waizards.script.tree import Direction

FAR = COLUMNS + ROWS


@rule
def toward(state: State, wizard: Wizard) -> int:
    if state.thought.toward == NO_DIRECTION:
        tile, allies = wizard.place.tile, state.team_crowds[wizard.team]
        steps = first_steps(state, tile, state.crowd, allies)
        if steps == 0:
            steps = steps_by_distance(state, wizard.team, tile, sides_in(state.venue.floor, tile), 1)
        round_allies = steps & ~sides_in(allies, tile)
        state.thought.toward = _choose(state, wizard, round_allies if round_allies else steps)
    return state.thought.toward


@rule
def aim(state: State, wizard: Wizard) -> int:
    if state.thought.aim == NO_DIRECTION:
        lines = _nearest_lines(state, wizard.team, wizard.place.tile)
        state.thought.aim = _choose(state, wizard, lines) if lines else toward(state, wizard)
    return state.thought.aim


@rule
def away(state: State, wizard: Wizard) -> int:
    if state.thought.away == NO_DIRECTION:
        tile = wizard.place.tile
        free = sides_in(state.venue.floor, tile) & ~sides_in(state.crowd, tile)
        state.thought.away = _choose(state, wizard, steps_by_distance(state, wizard.team, tile, free, -1))
    return state.thought.away


@rule
def inward(state: State, wizard: Wizard) -> int:
    tile, heart = wizard.place.tile, state.venue.heart
    steps = 0 if has(heart, tile) else first_steps(state, tile, heart, state.venue.walls)
    return _choose(state, wizard, steps)


@rule
def steps_by_distance(state: State, team: int, tile: int, options: int, sign: int) -> int:
    """Of the options, those that end nearest to an enemy (sign 1) or furthest from any (-1)."""
    best, steps = FAR, 0
    for direction in range(4):
        if options >> direction & 1:
            distance = _enemy_distance(state, team, beside(tile, direction))
            if distance == FAR:
                return 0
            if distance * sign < best:
                best, steps = distance * sign, 0
            if distance * sign == best:
                steps |= 1 << direction
    return steps


@rule
def _enemy_distance(state: State, team: int, tile: int) -> int:
    """Rows plus columns to the nearest enemy, or FAR."""
    column, row = column_of(tile), row_of(tile)
    near = 0  # The rows of this column that are within `distance` of an enemy.
    for distance in range(FAR):
        near |= near << 1 | near >> 1
        near |= enemies_in(state, team, max(column - distance, 0))
        near |= enemies_in(state, team, min(column + distance, COLUMNS - 1))
        if near >> row & 1:
            return distance
    return FAR


@rule
def _nearest_lines(state: State, team: int, tile: int) -> int:
    """The directions of the nearest enemies in the tile's row or column."""
    column, row = column_of(tile), row_of(tile)
    last_column = state.venue.width + MARGIN + 1
    up, down = _gaps(enemies_in(state, team, column), row)
    nearest, lines = min(up, down, FAR - 1), 0
    for reach in range(1, min(nearest, max(column, last_column - column)) + 1):
        left = enemies_in(state, team, max(column - reach, 0)) >> row & 1
        right = enemies_in(state, team, min(column + reach, last_column)) >> row & 1
        if left | right:
            nearest, lines = reach, left << Direction.LEFT.value | right << Direction.RIGHT.value
            break
    return lines | (up == nearest) << Direction.UP.value | (down == nearest) << Direction.DOWN.value


@rule
def _gaps(rows: int, row: int) -> tuple[int, int]:
    """From `row` to the nearest of `rows` upward and downward, or FAR."""
    above, below = rows & (1 << row) - 1, rows >> row
    return row - highest_bit(above) if above else FAR, lowest_bit(below) if below else FAR


@rule
def _choose(state: State, wizard: Wizard, options: int) -> int:
    """With no options it is the facing, unless that is void and there is floor to be had."""
    if options == 0:
        options = sides_in(state.venue.floor, wizard.place.tile)
        solid = options | sides_in(state.venue.walls, wizard.place.tile)
        if options == 0 or solid >> wizard.facing & 1:
            return wizard.facing
    return draw_direction(state, wizard.number, Purpose.TIE, 0, options)
