"""Finding the way: Toward, Aim, Away and Inward. A set of directions is a bit for each."""

from waizards.engine.chance import Purpose, draw_direction
from waizards.engine.compiler import rule
from waizards.engine.grid import (
    beside,
    column_of,
    enemies_in,
    has,
    row_of,
    rows_between,
)
from waizards.engine.records import Row
from waizards.engine.state import NO_DIRECTION, State, Wizard
from waizards.engine.units import COLUMNS, MARGIN, ROWS
from waizards.script.tree import Direction

FAR = COLUMNS + ROWS


@rule
def toward(state: State, wizard: Wizard) -> int:
    if state.thought.toward == NO_DIRECTION:
        for column in range(MARGIN, MARGIN + state.venue.width):
            state.flood[column] = enemies_in(state, wizard.team, column)
        tile = wizard.place.tile
        steps = _first_steps(state, tile)
        if steps == 0:
            steps = steps_by_distance(state, wizard.team, tile, sides_in(state.venue.floor, tile), 1)
        round_allies = steps & ~sides_in(state.team_crowds[wizard.team], tile)
        state.thought.toward = _choose(state, wizard, round_allies if round_allies else steps)
    return state.thought.toward


@rule
def aim(state: State, wizard: Wizard) -> int:
    column, row = column_of(wizard.place.tile), row_of(wizard.place.tile)
    in_column = enemies_in(state, wizard.team, column)
    last_column = state.venue.width + MARGIN
    for reach in range(1, max(column, last_column - column + 1, state.venue.height + 1)):
        left, right = max(column - reach, 0), min(column + reach, last_column + 1)
        lines = (
            (in_column >> max(row - reach, 0) & 1) << Direction.UP.value
            | (enemies_in(state, wizard.team, right) >> row & 1) << Direction.RIGHT.value
            | (in_column >> min(row + reach, ROWS - 1) & 1) << Direction.DOWN.value
            | (enemies_in(state, wizard.team, left) >> row & 1) << Direction.LEFT.value
        )
        if lines:
            return _choose(state, wizard, lines)
    return toward(state, wizard)


@rule
def away(state: State, wizard: Wizard) -> int:
    tile = wizard.place.tile
    free = sides_in(state.venue.floor, tile) & ~sides_in(state.crowd, tile)
    return _choose(state, wizard, steps_by_distance(state, wizard.team, tile, free, -1))


@rule
def inward(state: State, wizard: Wizard) -> int:
    if has(state.venue.heart, wizard.place.tile):
        return _choose(state, wizard, 0)
    for column in range(MARGIN, MARGIN + state.venue.width):
        state.flood[column] = state.venue.heart[column]
    return _choose(state, wizard, _first_steps(state, wizard.place.tile))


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


@rule
def steps_by_distance(state: State, team: int, tile: int, options: int, sign: int) -> int:
    """Of the options, those that end nearest to an enemy (sign 1) or furthest from any (-1)."""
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


@rule
def _enemy_distance(state: State, team: int, tile: int) -> int:
    """Rows plus columns to the nearest enemy, or FAR."""
    column, row = column_of(tile), row_of(tile)
    last_column = state.venue.width + MARGIN + 1
    nearest, sideways = FAR, 0
    while sideways < min(nearest, last_column):
        enemies = enemies_in(state, team, max(column - sideways, 0))
        enemies |= enemies_in(state, team, min(column + sideways, last_column))
        if enemies:
            upright = 0
            while enemies & rows_between(row - upright, row + upright) == 0:
                upright += 1
            nearest = min(nearest, sideways + upright)
        sideways += 1
    return nearest


@rule
def _first_steps(state: State, tile: int) -> int:
    """Spreads `state.flood` over the floor, all rows of a column at once, until it laps at the tile."""
    floor, flood, grown = state.venue.floor, state.flood, state.next_flood
    end = MARGIN + state.venue.width
    flood[end] = 0  # A wider level may have been here before.
    for column in range(MARGIN, end):
        flood[column] &= floor[column]
    steps, gained = sides_in(flood, tile), 1
    while gained and not steps:
        gained = 0
        for column in range(MARGIN, end):
            wet = flood[column]
            grown[column] = (wet | wet << 1 | wet >> 1 | flood[column - 1] | flood[column + 1]) & floor[
                column
            ]
        for column in range(MARGIN, end):
            gained |= grown[column] ^ flood[column]
            flood[column] = grown[column]
        steps = sides_in(flood, tile)
    return steps


@rule
def _choose(state: State, wizard: Wizard, options: int) -> int:
    """With no options it is the facing, unless that is void and there is floor to be had."""
    if options == 0:
        options = sides_in(state.venue.floor, wizard.place.tile)
        solid = options | sides_in(state.venue.walls, wizard.place.tile)
        if options == 0 or solid >> wizard.facing & 1:
            return wizard.facing
    return draw_direction(state, wizard.number, Purpose.TIE, 0, options)
