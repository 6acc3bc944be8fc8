"""Does the arithmetic of tiles and directions, and tracks who stands where."""

import numpy as np

from waizards.engine.constants import MARGIN, ROWS, TILE
from waizards.engine.jit import compiled
from waizards.engine.records import Array
from waizards.engine.state import Position, State, Wizard
from waizards.script.syntax.tree import Direction

_STEPS_X, _STEPS_Y = np.array([0, 1, 0, -1]), np.array([-1, 0, 1, 0])
_STEPS = _STEPS_X * ROWS + _STEPS_Y


@compiled
def tile_at(column: int, row: int) -> int:
    return column * ROWS + row


@compiled
def column_of(tile: int) -> int:
    return tile >> 6


@compiled
def row_of(tile: int) -> int:
    return tile & ROWS - 1


@compiled
def step_x(direction: int) -> int:
    """Return the columns that a step crosses: -1, 0 or 1. Directions run clockwise from up."""
    return int(_STEPS_X[direction])


@compiled
def step_y(direction: int) -> int:
    return int(_STEPS_Y[direction])


@compiled
def beside(tile: int, direction: int) -> int:
    return tile + int(_STEPS[direction])


@compiled
def along_and_aside(x: int, y: int, direction: int) -> tuple[int, int]:
    """Return how far (x, y) lies ahead in that direction, and how far to either side."""
    return x * step_x(direction) + y * step_y(direction), abs(x * step_y(direction) + y * step_x(direction))


@compiled
def turned(direction: int, quarters: int) -> int:
    return direction + quarters & 3


@compiled
def ahead(position: Position) -> int:
    return beside(position.tile, position.heading)


@compiled
def up_to_date(state: State, position: Position) -> Position:
    """Move a position on to the present tick, and return it."""
    position.offset += position.speed * (state.tick - position.as_of)
    position.as_of = state.tick
    return position


@compiled
def pixels_of(state: State, position: Position) -> tuple[int, int]:
    up_to_date(state, position)
    return (
        column_of(position.tile) * TILE + step_x(position.heading) * position.offset,
        row_of(position.tile) * TILE + step_y(position.heading) * position.offset,
    )


@compiled
def rows_between(top: int, bottom: int) -> int:
    """Return a bit for each row from top to bottom, cut off where the grid ends."""
    top, bottom = max(top, 0), min(bottom, ROWS - 2)
    return (2 << bottom - top) - 1 << top if top <= bottom else 0


@compiled
def has(tiles: Array[int], tile: int) -> bool:
    """Return whether a set of tiles holds that tile."""
    return tiles[column_of(tile)] >> row_of(tile) & 1 == 1


@compiled
def flip(tiles: Array[int], tile: int) -> None:
    tiles[column_of(tile)] ^= 1 << row_of(tile)


@compiled
def add_tile(tiles: Array[int], tile: int) -> None:
    tiles[column_of(tile)] |= 1 << row_of(tile)


@compiled
def remove_tile(tiles: Array[int], tile: int) -> None:
    tiles[column_of(tile)] &= ~(1 << row_of(tile))


@compiled
def distance(tile: int, other: int) -> int:
    """Return the rows plus columns between two tiles."""
    return abs(column_of(tile) - column_of(other)) + abs(row_of(tile) - row_of(other))


@compiled
def is_near_level(state: State, column: int, row: int) -> bool:
    """Return whether a tile is on the level, or on the ring of void round it."""
    return (
        min(column - 1, row - 1, state.level.width + MARGIN - column, state.level.height + MARGIN - row) >= 0
    )


@compiled
def steps_to_edge(state: State, tile: int, direction: int) -> int:
    """Return how many steps from a tile near the level stay near it."""
    column, row, x, y = column_of(tile), row_of(tile), step_x(direction), step_y(direction)
    onward = (state.level.width + MARGIN - column) * x + (state.level.height + MARGIN - row) * y
    return onward if x + y > 0 else (1 - column) * x + (1 - row) * y


@compiled
def is_free(state: State, tile: int) -> bool:
    return has(state.level.floor, tile) and not has(state.occupied, tile)


@compiled
def enemies_in(state: State, team: int, column: int) -> int:
    return state.occupied[column] & ~state.team_occupied[team][column]


@compiled
def has_enemy(state: State, team: int, tile: int) -> bool:
    return enemies_in(state, team, column_of(tile)) >> row_of(tile) & 1 == 1


@compiled
def wizard_on(state: State, tile: int) -> Wizard:
    """Return the wizard on a tile. The tile must be occupied."""
    return state.wizards[state.occupants[tile]]


@compiled
def take_tile(state: State, wizard: Wizard, tile: int) -> None:
    wizard.position.tile = state.present_tiles[wizard.place] = tile
    state.occupants[tile] = wizard.number
    flip(state.occupied, tile)
    flip(state.team_occupied[wizard.team], tile)


@compiled
def leave_tile(state: State, wizard: Wizard) -> None:
    flip(state.occupied, wizard.position.tile)
    flip(state.team_occupied[wizard.team], wizard.position.tile)


@compiled
def count_spell(state: State, team: int, tile: int, change: int) -> None:
    """Record that a missile or a pool came to a tile (1) or left it (-1)."""
    state.spells_on[tile] += change
    state.team_spells_on[team][tile] += change
    if has(state.spell_tiles, tile) != (state.spells_on[tile] > 0):
        flip(state.spell_tiles, tile)


@compiled
def has_enemy_spell(state: State, team: int, tile: int) -> bool:
    """Return whether a missile or a pool of another team is on the tile."""
    return state.spells_on[tile] > state.team_spells_on[team][tile]


@compiled
def sides_in(tiles: Array[int], tile: int) -> int:
    """Return a bit for each direction in which the neighbouring tile belongs to the set."""
    column = column_of(tile)
    return sides_from(tiles[column - 1], tiles[column], tiles[column + 1], row_of(tile))


@compiled
def sides_from(left: int, middle: int, right: int, row: int) -> int:
    """Return what `sides_in` does, given the rows of the tile's column and of the two beside it."""
    return (
        (middle >> row - 1 & 1) << Direction.UP.value
        | (right >> row & 1) << Direction.RIGHT.value
        | (middle >> row + 1 & 1) << Direction.DOWN.value
        | (left >> row & 1) << Direction.LEFT.value
    )
