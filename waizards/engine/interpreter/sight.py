"""Looks for objects on the grid. Every look comes down to some rows of one column."""

from waizards.engine.constants import COLUMNS, ROWS
from waizards.engine.grid import column_of, enemies_in, row_of, rows_between, step_x, step_y, tile_at
from waizards.engine.jit import compiled
from waizards.engine.state import State, Wizard
from waizards.script.syntax.tree import ObjectKind


@compiled
def sees(state: State, wizard: Wizard, thing: int, column: int, top: int, bottom: int) -> bool:
    """Return whether the object is in that column, from row top to row bottom. Beyond the grid is void."""
    if not 0 <= column < COLUMNS:
        return thing == ObjectKind.EMPTY
    rows = rows_between(top, bottom)
    if state.decision.traced:
        state.output.traces[state.decision.block].looked[column] |= rows
    if thing == ObjectKind.FLOOR:
        return state.level.floor[column] & rows != 0
    if thing == ObjectKind.WALL:
        return state.level.walls[column] & rows != 0
    if thing == ObjectKind.EMPTY:
        return rows == 0 or rows & ~(state.level.floor[column] | state.level.walls[column]) != 0
    if thing == ObjectKind.ENEMY:
        return enemies_in(state, wizard.team, column) & rows != 0
    if thing == ObjectKind.SPELL:
        return state.spell_tiles[column] & rows != 0
    if thing == ObjectKind.THREAT:
        return state.spell_tiles[column] & rows != 0 and _sees_threat(state, wizard.team, column, top, bottom)
    if column == column_of(wizard.position.tile):
        rows &= ~(1 << row_of(wizard.position.tile))
    if thing == ObjectKind.ALLY:
        return state.team_occupied[wizard.team][column] & rows != 0
    if thing == ObjectKind.WAIZARD:
        return state.occupied[column] & rows != 0
    raise NotImplementedError("an object has no case in the engine")


@compiled
def _sees_threat(state: State, team: int, column: int, top: int, bottom: int) -> bool:
    for row in range(max(top, 0), min(bottom + 1, ROWS)):
        tile = tile_at(column, row)
        if state.spells_on[tile] > state.team_spells_on[team][tile]:
            return True
    return False


@compiled
def sees_at(state: State, wizard: Wizard, thing: int, x: int, y: int) -> bool:
    row = row_of(wizard.position.tile) + y
    return sees(state, wizard, thing, column_of(wizard.position.tile) + x, row, row)


@compiled
def sees_along(state: State, wizard: Wizard, thing: int, direction: int, tiles: int) -> bool:
    column, row = column_of(wizard.position.tile), row_of(wizard.position.tile)
    if step_x(direction) == 0:
        near, far = row + step_y(direction), row + step_y(direction) * tiles
        return sees(state, wizard, thing, column, min(near, far), max(near, far))
    seen = False
    for step in range(1, tiles + 1):
        seen |= sees(state, wizard, thing, column + step_x(direction) * step, row, row)
    return seen


@compiled
def sees_within(state: State, wizard: Wizard, thing: int, tiles: int) -> bool:
    column, row = column_of(wizard.position.tile), row_of(wizard.position.tile)
    seen = False
    for other in range(max(column - tiles, 0), min(column + tiles + 1, COLUMNS)):
        reach = tiles - abs(other - column)
        seen |= sees(state, wizard, thing, other, row - reach, row + reach)
    return seen
