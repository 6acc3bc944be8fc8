"""Works out Toward, Aim, Away and Inward. A set of directions is a bit for each."""

from waizards.engine.constants import MARGIN
from waizards.engine.grid import column_of, enemies_in, has, row_of, sides_in
from waizards.engine.jit import compiled, highest_bit, lowest_bit
from waizards.engine.pathfinding import FAR, first_steps, steps_by_distance
from waizards.engine.random_draws import Purpose, draw_direction
from waizards.engine.state import NO_DIRECTION, State, Wizard
from waizards.script.syntax.tree import Direction


@compiled
def toward(state: State, wizard: Wizard) -> int:
    if state.decision.toward == NO_DIRECTION:
        tile, allies = wizard.position.tile, state.team_occupied[wizard.team]
        steps = first_steps(state, tile, state.occupied, allies)
        if steps == 0:
            steps = steps_by_distance(state, wizard.team, tile, sides_in(state.level.floor, tile), 1)
        round_allies = steps & ~sides_in(allies, tile)
        state.decision.toward = _choose(state, wizard, round_allies if round_allies else steps)
    return state.decision.toward


@compiled
def aim(state: State, wizard: Wizard) -> int:
    if state.decision.aim == NO_DIRECTION:
        lines = _nearest_lines(state, wizard.team, wizard.position.tile)
        state.decision.aim = _choose(state, wizard, lines) if lines else toward(state, wizard)
    return state.decision.aim


@compiled
def away(state: State, wizard: Wizard) -> int:
    if state.decision.away == NO_DIRECTION:
        tile = wizard.position.tile
        free = sides_in(state.level.floor, tile) & ~sides_in(state.occupied, tile)
        state.decision.away = _choose(state, wizard, steps_by_distance(state, wizard.team, tile, free, -1))
    return state.decision.away


@compiled
def inward(state: State, wizard: Wizard) -> int:
    tile, last_to_bleed = wizard.position.tile, state.level.last_to_bleed
    steps = 0 if has(last_to_bleed, tile) else first_steps(state, tile, last_to_bleed, state.level.walls)
    return _choose(state, wizard, steps)


@compiled
def _nearest_lines(state: State, team: int, tile: int) -> int:
    """Return the directions of the nearest enemies in the tile's row or column."""
    column, row = column_of(tile), row_of(tile)
    last_column = state.level.width + MARGIN + 1
    up, down = _gaps(enemies_in(state, team, column), row)
    nearest, lines = min(up, down, FAR - 1), 0
    for reach in range(1, min(nearest, max(column, last_column - column)) + 1):
        left = enemies_in(state, team, max(column - reach, 0)) >> row & 1
        right = enemies_in(state, team, min(column + reach, last_column)) >> row & 1
        if left | right:
            nearest, lines = reach, left << Direction.LEFT.value | right << Direction.RIGHT.value
            break
    return lines | (up == nearest) << Direction.UP.value | (down == nearest) << Direction.DOWN.value


@compiled
def _gaps(rows: int, row: int) -> tuple[int, int]:
    """Return the distance from `row` to the nearest of `rows` upward and downward, or FAR."""
    above, below = rows & (1 << row) - 1, rows >> row
    return row - highest_bit(above) if above else FAR, lowest_bit(below) if below else FAR


@compiled
def _choose(state: State, wizard: Wizard, options: int) -> int:
    """Draw one of the options. With none it is the facing, unless that is void and there is floor near."""
    if options == 0:
        options = sides_in(state.level.floor, wizard.position.tile)
        solid = options | sides_in(state.level.walls, wizard.position.tile)
        if options == 0 or solid >> wizard.facing & 1:
            return wizard.facing
    return draw_direction(state, wizard.number, Purpose.TIE, 0, options)
