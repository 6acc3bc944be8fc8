"""Finds the way to a set of goal tiles, by flooding all rows of a column at once.

A function that is not given its goals reads them from `state.goals`. A set of directions is a bit for each.
"""

from waizards.engine.constants import COLUMNS, MARGIN, ROWS
from waizards.engine.grid import column_of, enemies_in, flip, row_of, sides_from, sides_in
from waizards.engine.jit import compiled, halved, inlined
from waizards.engine.records import Array
from waizards.engine.state import State

FAR = COLUMNS + ROWS  # More than any distance on the grid.


@inlined
def used_columns(state: State) -> int:
    """Return how many columns the level and its margins take. In a set of tiles the rest stay 0."""
    return state.level.width + 2 * MARGIN


@inlined
def padded_columns(state: State) -> int:
    """Return the used columns rounded up, so that a loop takes them four at a time with none left over."""
    return _in_fours(used_columns(state))


@inlined
def _in_fours(columns: int) -> int:
    return columns + 3 & 0b1111100  # The mask also tells LLVM that the number is small.


@inlined
def clear_tiles(state: State, tiles: Array[int]) -> None:
    for column in range(padded_columns(state)):
        tiles[column] = 0


@compiled
def make_enemies_the_goals(state: State, team: int) -> None:
    for column in range(padded_columns(state)):
        state.goals[column] = enemies_in(state, team, column)


@compiled
def first_steps(state: State, tile: int, goals: Array[int], ground: Array[int]) -> int:
    """Return the first step of each shortest path over that ground to the nearest of the goals."""
    for column in range(padded_columns(state)):
        state.floods[0][column], state.floods[1][column] = goals[column] & ground[column], 0
    latest, steps = 0, sides_in(state.floods[0], tile)
    while not steps and _spread(state, latest, ground):
        latest = 1 - latest
        steps = sides_in(state.floods[latest], tile)
    return steps


@compiled
def find_nearest_goals(state: State, tile: int, ground: Array[int]) -> bool:
    """Fill `state.nearest_goals`, and return whether there is a way over that ground to any goal."""
    clear_tiles(state, state.floods[0])
    clear_tiles(state, state.floods[1])
    flip(state.floods[0], tile)
    latest = met = 0
    while not met and _spread(state, latest, ground):
        latest = 1 - latest
        for column in range(padded_columns(state)):
            state.nearest_goals[column] = state.floods[latest][column] & state.goals[column]
            met |= state.nearest_goals[column]
    return met != 0


@inlined
def _spread(state: State, latest: int, ground: Array[int]) -> bool:
    """Spread the latest flood one step into the other, and return whether it gained any ground."""
    flood, wider, gained = state.floods[latest], state.floods[1 - latest], 0
    for index in range(_in_fours(state.level.width)):
        column = MARGIN + index
        rows = flood[column]
        grown = (rows | rows << 1 | halved(rows) | flood[column - 1] | flood[column + 1]) & ground[column]
        wider[column] = grown
        gained |= grown ^ rows
    return gained != 0


@compiled
def steps_by_distance(state: State, tile: int, options: int, sign: int) -> int:
    """Return those of the options that end nearest to a goal (sign 1) or furthest from any (-1)."""
    column, row = column_of(tile), row_of(tile)
    left = middle = right = 0  # The rows of three columns that are within `distance` of a goal.
    for distance in range(FAR):
        left = _widened(state, left, column - 1, distance)
        middle = _widened(state, middle, column, distance)
        right = _widened(state, right, column + 1, distance)
        reached = options & sides_from(left, middle, right, row)
        if reached == options or (reached and sign > 0):
            return reached
        options &= ~reached
    return 0


@inlined
def _widened(state: State, rows: int, column: int, distance: int) -> int:
    """Return a column's rows that are within that distance of a goal, given those within one less."""
    first, last = max(column - distance, 0), min(column + distance, used_columns(state) - 1)
    return rows | rows << 1 | rows >> 1 | state.goals[first] | state.goals[last]
