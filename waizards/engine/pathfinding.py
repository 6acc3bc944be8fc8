"""Finds shortest paths over the floor, by flooding all rows of a column at once."""

from waizards.engine.constants import COLUMNS, ROWS
from waizards.engine.grid import beside, column_of, enemies_in, flip, row_of, sides_in
from waizards.engine.jit import compiled, inlined, unsigned
from waizards.engine.records import Array
from waizards.engine.state import State

FAR = COLUMNS + ROWS  # More than any distance on the grid.


@compiled
def first_steps(state: State, tile: int, goals: Array[int], but: Array[int]) -> int:
    """Return the first step of each shortest path to the nearest goal that is not in `but`.

    A flood spreads from the tile until it meets goals, then from those until it is beside the tile. So the
    work grows with the path, and not with the level.
    """
    flood = state.flood
    flood.fill(0)
    flip(flood, tile)
    left, right, met = column_of(tile) - 1, column_of(tile) + 1, 0
    while not met:
        if not _spread(state, left, right):
            return 0
        for column in range(left, right + 1):
            met |= flood[unsigned(column)] & _only(goals, but, column)
        left, right = left - (flood[left] != 0), right + (flood[right] != 0)
    for column in range(left, right + 1):
        flood[unsigned(column)] &= _only(goals, but, column)
    while not sides_in(flood, tile):
        _spread(state, left, right)
    return sides_in(flood, tile)


@inlined
def _only(goals: Array[int], but: Array[int], column: int) -> int:
    return goals[unsigned(column)] & ~but[unsigned(column)]


@inlined
def _spread(state: State, left: int, right: int) -> bool:
    """Spread the flood one step within those columns, and return whether it gained any floor."""
    gained = behind = 0
    for column in range(left, right + 1):
        flooded = state.flood[unsigned(column)]
        grown = flooded | flooded << 1 | flooded >> 1 | behind | state.flood[unsigned(column + 1)]
        grown &= state.level.floor[unsigned(column)]
        state.flood[unsigned(column)], behind = grown, flooded
        gained |= grown ^ flooded
    return gained != 0


@compiled
def steps_by_distance(state: State, team: int, tile: int, options: int, sign: int) -> int:
    """Return those of the options that end nearest to an enemy (sign 1) or furthest from any (-1)."""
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


@compiled
def _enemy_distance(state: State, team: int, tile: int) -> int:
    """Return the rows plus columns to the nearest enemy, or FAR."""
    column, row = column_of(tile), row_of(tile)
    near = 0  # The rows of this column that are within `distance` of an enemy.
    for distance in range(FAR):
        near |= near << 1 | near >> 1
        near |= enemies_in(state, team, max(column - distance, 0))
        near |= enemies_in(state, team, min(column + distance, COLUMNS - 1))
        if near >> row & 1:
            return distance
    return FAR
