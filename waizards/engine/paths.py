"""Shortest ways over the floor, found by flooding all rows of a column at once."""

from waizards.engine.compiler import phase, rule, unsigned
from waizards.engine.grid import column_of, flip, sides_in
from waizards.engine.records import Row
from waizards.engine.state import State


@rule
def first_steps(state: State, tile: int, goals: Row[int], but: Row[int]) -> int:
    """The first step of each shortest way to the nearest of the goals that are not in `but`.

    A flood spreads from the tile until it meets goals, then from those until it laps at the tile. So the work
    grows with the way, and not with the level.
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


@phase
def _only(goals: Row[int], but: Row[int], column: int) -> int:
    return goals[unsigned(column)] & ~but[unsigned(column)]


@phase
def _spread(state: State, left: int, right: int) -> bool:
    """One step further, within those columns. Says whether it gained any floor."""
    gained = behind = 0
    for column in range(left, right + 1):
        wet = state.flood[unsigned(column)]
        grown = wet | wet << 1 | wet >> 1 | behind | state.flood[unsigned(column + 1)]
        grown &= state.venue.floor[unsigned(column)]
        state.flood[unsigned(column)], behind = grown, wet
        gained |= grown ^ wet
    return gained != 0
