"""Tiles, directions, and who and what stands where."""

from waizards.engine.compiler import rule, unsigned
from waizards.engine.records import Row
from waizards.engine.state import Place, State, Wizard
from waizards.engine.units import MARGIN, ROWS, TILE
from waizards.script.tree import Direction


@rule
def tile_at(column: int, row: int) -> int:
    return column * ROWS + row


@rule
def column_of(tile: int) -> int:
    return tile >> 6


@rule
def row_of(tile: int) -> int:
    return tile & ROWS - 1


@rule
def across(direction: int) -> int:
    """-1, 0 or 1 columns. Directions run clockwise from up."""
    return (direction & 1) * (2 - direction)


@rule
def down(direction: int) -> int:
    return (~direction & 1) * (direction - 1)


@rule
def beside(tile: int, direction: int) -> int:
    return tile + tile_at(across(direction), down(direction))


@rule
def turned(direction: int, quarters: int) -> int:
    return direction + quarters & 3


@rule
def ahead(place: Place) -> int:
    return beside(place.tile, place.heading)


@rule
def position(place: Place) -> tuple[int, int]:
    return (
        column_of(place.tile) * TILE + across(place.heading) * place.offset,
        row_of(place.tile) * TILE + down(place.heading) * place.offset,
    )


@rule
def rows_between(top: int, bottom: int) -> int:
    """The bits from top to bottom, cut off where the grid ends."""
    top, bottom = max(top, 0), min(bottom, ROWS - 2)
    return (2 << bottom - top) - 1 << top if top <= bottom else 0


@rule
def has(columns: Row[int], tile: int) -> bool:
    return columns[unsigned(column_of(tile))] >> row_of(tile) & 1 == 1


@rule
def flip(columns: Row[int], tile: int) -> None:
    columns[column_of(tile)] ^= 1 << row_of(tile)


@rule
def is_near_level(state: State, column: int, row: int) -> bool:
    """On the level, or on the ring of void round it."""
    return 0 < column <= state.venue.width + MARGIN and 0 < row <= state.venue.height + MARGIN


@rule
def is_free(state: State, tile: int) -> bool:
    return has(state.venue.floor, tile) and not has(state.crowd, tile)


@rule
def enemies_in(state: State, team: int, column: int) -> int:
    return state.crowd[unsigned(column)] & ~state.team_crowds[unsigned(team)][unsigned(column)]


@rule
def has_enemy(state: State, team: int, tile: int) -> bool:
    return enemies_in(state, team, column_of(tile)) >> row_of(tile) & 1 == 1


@rule
def holder(state: State, tile: int) -> Wizard:
    """Only for a tile under the crowd."""
    return state.wizards[state.holders[tile]]


@rule
def take_tile(state: State, wizard: Wizard, tile: int) -> None:
    wizard.place.tile = tile
    state.holders[tile] = wizard.number
    flip(state.crowd, tile)
    flip(state.team_crowds[wizard.team], tile)


@rule
def leave_tile(state: State, wizard: Wizard) -> None:
    flip(state.crowd, wizard.place.tile)
    flip(state.team_crowds[wizard.team], wizard.place.tile)


@rule
def count_spell(state: State, team: int, tile: int, change: int) -> None:
    """Notes that a missile or a pool came to a tile (1) or left it (-1)."""
    state.spells_on[tile] += change
    state.team_spells_on[team][tile] += change
    if has(state.spelled, tile) != (state.spells_on[tile] > 0):
        flip(state.spelled, tile)


@rule
def sides_in(columns: Row[int], tile: int) -> int:
    """The directions in which the neighbouring tile belongs to the set."""
    column, row = column_of(tile), row_of(tile)
    return (
        (columns[column] >> row - 1 & 1) << Direction.UP.value
        | (columns[column + 1] >> row & 1) << Direction.RIGHT.value
        | (columns[column] >> row + 1 & 1) << Direction.DOWN.value
        | (columns[column - 1] >> row & 1) << Direction.LEFT.value
    )
