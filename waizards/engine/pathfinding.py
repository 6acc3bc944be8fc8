"""Finds the way to a set of goal tiles, by flooding all rows of a column at once.

A caller first puts its goals in `state.goals`. A set of directions is a bit for each.
"""

from waizards.engine.constants import COLUMNS, MARGIN, ROWS
from waizards.engine.grid import beside, column_of, enemies_in, flip, row_of, sides_in
from waizards.engine.jit import compiled, inlined, unsigned
from waizards.engine.records import Array
from waizards.engine.state import State

FAR = COLUMNS + ROWS  # More than any distance on the grid.


@inlined
def used_columns(state: State) -> int:
    """Return how many columns the level and its margins take. In a set of tiles the rest stay 0."""
    return state.level.width + 2 * MARGIN


@inlined
def clear_tiles(state: State, tiles: Array[int]) -> None:
    for column in range(used_columns(state) + 1):  # A flood looks one column further.
        tiles[unsigned(column)] = 0


@compiled
def make_enemies_the_goals(state: State, team: int) -> None:
    for column in range(used_columns(state)):
        state.goals[unsigned(column)] = enemies_in(state, team, column)


@compiled
def first_steps(state: State, tile: int, ground: Array[int]) -> int:
    """Return the first step of each shortest path over that ground to the nearest goal."""
    return steps_back(state, tile, ground) if flood_to_goals(state, tile, ground) else 0


@inlined
def flood_to_goals(state: State, tile: int, ground: Array[int]) -> bool:
    """Leave the nearest goals in `state.flood`, and return whether there is a way to any.

    The flood spreads only until it meets them, so the work grows with the path and not with the level.
    """
    flood = state.flood
    clear_tiles(state, flood)
    flip(flood, tile)
    left, right, met = column_of(tile) - 1, column_of(tile) + 1, 0
    while not met:
        if not _spread(state, ground, left, right):
            return False
        for column in range(left, right + 1):
            met |= flood[unsigned(column)] & state.goals[unsigned(column)]
        left, right = left - (flood[left] != 0), right + (flood[right] != 0)
    for column in range(left, right + 1):
        flood[unsigned(column)] &= state.goals[unsigned(column)]
    state.flood_left, state.flood_right = left, right
    return True


@inlined
def steps_back(state: State, tile: int, ground: Array[int]) -> int:
    """Spread the flood from the goals that it met until it is beside the tile, and return on which sides."""
    while not sides_in(state.flood, tile):
        _spread(state, ground, state.flood_left, state.flood_right)
    return sides_in(state.flood, tile)


@inlined
def _spread(state: State, ground: Array[int], left: int, right: int) -> bool:
    """Spread the flood one step within those columns, and return whether it gained any ground."""
    gained = behind = 0
    for column in range(left, right + 1):
        flooded = state.flood[unsigned(column)]
        grown = flooded | flooded << 1 | flooded >> 1 | behind | state.flood[unsigned(column + 1)]
        grown &= ground[unsigned(column)]
        state.flood[unsigned(column)], behind = grown, flooded
        gained |= grown ^ flooded
    return gained != 0


@compiled
def steps_by_distance(state: State, tile: int, options: int, sign: int) -> int:
    """Return those of the options that end nearest to a goal (sign 1) or furthest from any (-1)."""
    best, steps = FAR, 0
    for direction in range(4):
        if options >> direction & 1:
            distance = _goal_distance(state, beside(tile, direction))
            if distance == FAR:
                return 0
            if distance * sign < best:
                best, steps = distance * sign, 0
            if distance * sign == best:
                steps |= 1 << direction
    return steps


@compiled
def _goal_distance(state: State, tile: int) -> int:
    """Return the rows plus columns to the nearest goal, or FAR."""
    column, row, last = column_of(tile), row_of(tile), used_columns(state) - 1
    near = 0  # The rows of this column that are within `distance` of a goal.
    for distance in range(FAR):
        near |= near << 1 | near >> 1
        near |= (
            state.goals[unsigned(max(column - distance, 0))]
            | state.goals[unsigned(min(column + distance, last))]
        )
        if near >> row & 1:
            return distance
    return FAR
