"""Looking for things. Every look comes down to some rows of one column."""

from waizards.engine.compiler import rule
from waizards.engine.grid import across, column_of, down, enemies_in, row_of, rows_between, tile_at
from waizards.engine.state import State, Wizard
from waizards.engine.units import COLUMNS, ROWS
from waizards.script.tree import Thing


@rule
def sees(state: State, wizard: Wizard, thing: int, column: int, top: int, bottom: int) -> bool:
    """Whether the thing is in that column, from row top to row bottom. Beyond the grid all is empty."""
    if not 0 <= column < COLUMNS:
        return thing == Thing.EMPTY
    rows = rows_between(top, bottom)
    if state.thought.noted:
        state.notes[state.thought.block].looked[column] |= rows
    if thing == Thing.FLOOR:
        return state.venue.floor[column] & rows != 0
    if thing == Thing.WALL:
        return state.venue.walls[column] & rows != 0
    if thing == Thing.EMPTY:
        return rows == 0 or rows & ~(state.venue.floor[column] | state.venue.walls[column]) != 0
    if thing == Thing.ENEMY:
        return enemies_in(state, wizard.team, column) & rows != 0
    if thing == Thing.SPELL:
        return state.spelled[column] & rows != 0
    if thing == Thing.THREAT:
        return state.spelled[column] & rows != 0 and _sees_threat(state, wizard.team, column, top, bottom)
    if column == column_of(wizard.place.tile):
        rows &= ~(1 << row_of(wizard.place.tile))
    if thing == Thing.ALLY:
        return state.team_crowds[wizard.team][column] & rows != 0
    return state.crowd[column] & rows != 0


@rule
def _sees_threat(state: State, team: int, column: int, top: int, bottom: int) -> bool:
    for row in range(max(top, 0), min(bottom + 1, ROWS)):
        tile = tile_at(column, row)
        if state.spells_on[tile] > state.team_spells_on[team][tile]:
            return True
    return False


@rule
def sees_at(state: State, wizard: Wizard, thing: int, x: int, y: int) -> bool:
    row = row_of(wizard.place.tile) + y
    return sees(state, wizard, thing, column_of(wizard.place.tile) + x, row, row)


@rule
def sees_along(state: State, wizard: Wizard, thing: int, direction: int, tiles: int) -> bool:
    column, row = column_of(wizard.place.tile), row_of(wizard.place.tile)
    if across(direction) == 0:
        near, far = row + down(direction), row + down(direction) * tiles
        return sees(state, wizard, thing, column, min(near, far), max(near, far))
    seen = False
    for step in range(1, tiles + 1):
        seen |= sees(state, wizard, thing, column + across(direction) * step, row, row)
    return seen


@rule
def sees_within(state: State, wizard: Wizard, thing: int, tiles: int) -> bool:
    column, row = column_of(wizard.place.tile), row_of(wizard.place.tile)
    seen = False
    for other in range(max(column - tiles, 0), min(column + tiles + 1, COLUMNS)):
        reach = tiles - abs(other - column)
        seen |= sees(state, wizard, thing, other, row - reach, row + reach)
    return seen
