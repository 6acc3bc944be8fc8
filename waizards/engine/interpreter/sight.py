"""Looks for objects on the grid, and counts them. Every look comes down to some rows of one column."""

from waizards.engine.constants import COLUMNS, MARGIN
from waizards.engine.enums import NOBODY
from waizards.engine.grid import (
    column_of,
    distance,
    enemies_in,
    has_enemy_spell,
    row_of,
    rows_between,
    step_x,
    step_y,
    tile_at,
)
from waizards.engine.interpreter.danger import find_danger, find_exposure
from waizards.engine.interpreter.subjects import subject_of
from waizards.engine.jit import bit_count, compiled, inlined, lowest_bit, not_inlined
from waizards.engine.pathfinding import FAR, used_columns
from waizards.engine.state import State, Wizard
from waizards.levels.level import Mode
from waizards.script.syntax.tree import ObjectKind, Subject

SHORT_LOOK = 8  # Columns.


@compiled
def sees_at(state: State, wizard: Wizard, thing: int, x: int, y: int) -> bool:
    _prepare(state, wizard, thing, abs(x) + abs(y))
    row = row_of(wizard.position.tile) + y
    column = column_of(wizard.position.tile) + x
    return _sees(state, wizard, thing, column, column, rows_between(row, row))


@inlined
def sees_along(state: State, wizard: Wizard, thing: int, direction: int, tiles: int) -> bool:
    _prepare(state, wizard, thing, tiles)
    column, row = column_of(wizard.position.tile), row_of(wizard.position.tile)
    near_column, far_column = column + step_x(direction), column + step_x(direction) * tiles
    near_row, far_row = row + step_y(direction), row + step_y(direction) * tiles
    rows = rows_between(min(near_row, far_row), max(near_row, far_row))
    left, right = min(near_column, far_column), max(near_column, far_column)
    if rows & _possible_rows(state, thing, left, right) == 0 and not state.decision.traced:
        return False
    return tiles > 0 and _sees(state, wizard, thing, left, right, rows)


@inlined
def _possible_rows(state: State, thing: int, left: int, right: int) -> int:
    """Return the rows in which those columns may hold the object. Few hold a wizard or a spell."""
    is_wizard = thing in (ObjectKind.WAIZARD.value, ObjectKind.ENEMY.value, ObjectKind.ALLY.value)
    is_spell = thing in (ObjectKind.SPELL.value, ObjectKind.THREAT.value)
    if not (is_wizard or is_spell) or right - left >= SHORT_LOOK:
        return -1
    tiles, rows = state.occupied if is_wizard else state.spell_tiles, 0
    left, right = max(left, 0), min(right, COLUMNS)
    for step in range(SHORT_LOOK):  # The same work for one column as for eight leaves nothing to mispredict.
        rows |= tiles[min(left + step, right)]
    return rows


@inlined
def sees_within(state: State, wizard: Wizard, thing: int, tiles: int) -> bool:
    if thing != ObjectKind.ENEMY or state.decision.traced:
        return count_within(state, wizard, thing, tiles) > 0
    # This is the commonest look of all, and the nearest enemy answers every one in a decision.
    number = subject_of(state, wizard, Subject.ENEMY.value)
    return number != NOBODY and distance(wizard.position.tile, state.wizards[number].position.tile) <= tiles


@compiled
def count_within(state: State, wizard: Wizard, thing: int, tiles: int) -> int:
    """Return how many tiles hold that object, of those at most so many rows plus columns away."""
    _prepare(state, wizard, thing, tiles)
    column, row = column_of(wizard.position.tile), row_of(wizard.position.tile)
    found = 0
    for other in range(max(column - tiles, 0), min(column + tiles + 1, used_columns(state))):
        reach = tiles - abs(other - column)
        rows = rows_between(row - reach, row + reach)
        seen = _look(state, wizard, thing, other, rows)
        found += bit_count(rows & ~seen if thing == ObjectKind.EMPTY else seen)
    # Void goes on beyond the grid, so it is all that is not something else.
    return 2 * tiles * (tiles + 1) + 1 - found if thing == ObjectKind.EMPTY else found


@compiled
def count_all(state: State, wizard: Wizard, thing: int) -> int:
    """Return how many of the level's tiles hold that object."""
    _prepare(state, wizard, thing, FAR)
    rows, found = rows_between(MARGIN, MARGIN + state.level.height - 1), 0
    for column in range(MARGIN, MARGIN + state.level.width):
        found += bit_count(_look(state, wizard, thing, column, rows))
    return found


@inlined
def _prepare(state: State, wizard: Wizard, thing: int, radius: int) -> None:
    if thing == ObjectKind.DANGER:
        find_danger(state, wizard, radius)
    elif thing == ObjectKind.EXPOSED:
        find_exposure(state, wizard, radius)


@compiled
def _sees(state: State, wizard: Wizard, thing: int, left: int, right: int, rows: int) -> bool:
    """Return whether the object is in those rows, from column left to right. Beyond the grid is void."""
    left, right, seen = max(left, 0), min(right, used_columns(state) - 1), 0
    if rows == 0 or left > right:
        return thing == ObjectKind.EMPTY
    for column in range(left, right + 1):
        seen |= _look(state, wizard, thing, column, rows)
    return seen != 0


@inlined
def _look(state: State, wizard: Wizard, thing: int, column: int, rows: int) -> int:
    if state.decision.traced:
        trace_look(state, column, rows)
    return objects_in(state, wizard, thing, column, rows)


@not_inlined
def trace_look(state: State, column: int, rows: int) -> None:
    state.output.traces[state.decision.block].looked[column] |= rows


@inlined
def objects_in(state: State, wizard: Wizard, thing: int, column: int, rows: int) -> int:
    """Return those of the rows of a column that hold the object."""
    if thing == ObjectKind.FLOOR:
        return rows & state.level.floor[column]
    if thing == ObjectKind.WALL:
        return rows & state.level.walls[column]
    if thing == ObjectKind.EMPTY:
        return rows & ~(state.level.floor[column] | state.level.walls[column])
    if thing == ObjectKind.ENEMY:
        return rows & enemies_in(state, wizard.team, column)
    if thing == ObjectKind.SPELL:
        return rows & state.spell_tiles[column]
    if thing == ObjectKind.THREAT:
        return _threats(state, wizard.team, column, rows & state.spell_tiles[column])
    if thing == ObjectKind.DANGER:
        return rows & state.danger[column]
    if thing == ObjectKind.EXPOSED:
        return rows & state.exposed[column]
    side = wizard.team & 1  # With more teams than two, these sets are empty.
    if thing == ObjectKind.SHRINE:
        return rows & state.level.shrines[column] & ~state.held[side][column]
    if thing == ObjectKind.HELD:
        return rows & state.level.shrines[column] & state.held[side][column]
    if thing == ObjectKind.ALTAR:
        return rows & state.level.altars[side][column]
    if thing == ObjectKind.ORB:
        return rows & _orbs(state, column)
    if column == column_of(wizard.position.tile):
        rows &= ~(1 << row_of(wizard.position.tile))
    if thing == ObjectKind.ALLY:
        return rows & state.team_occupied[wizard.team][column]
    if thing == ObjectKind.WAIZARD:
        return rows & state.occupied[column]
    raise NotImplementedError("an object has no case in the engine")


@compiled
def _orbs(state: State, column: int) -> int:
    rows = 0
    for orb in state.objectives[: state.level.objective_count if state.level.mode == Mode.ORBS else 0]:
        tile = orb.tile if orb.wizard == NOBODY else state.wizards[orb.wizard].position.tile
        rows |= (column_of(tile) == column) << row_of(tile)
    return rows


@inlined
def _threats(state: State, team: int, column: int, rows: int) -> int:
    """Return those of the rows on which some spell is an enemy's."""
    threats = 0
    while rows:
        row, rows = lowest_bit(rows), rows & rows - 1
        threats |= has_enemy_spell(state, team, tile_at(column, row)) << row
    return threats
