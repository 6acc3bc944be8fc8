"""Writes what a wizard's script could sense as an observation for a learning agent."""

import numpy as np

from waizards.engine.constants import MARGIN
from waizards.engine.enums import NOBODY, TICKS_PER_SECOND, Motion
from waizards.engine.episode_records import VIEW_RADIUS, VIEW_SIDE, Observation, SeenPlace, SeenWizard
from waizards.engine.grid import (
    column_of,
    distance,
    enemies_in,
    row_of,
    rows_between,
    step_x,
    step_y,
    tile_at,
)
from waizards.engine.health_and_mana import is_bleeding
from waizards.engine.interpreter.conditions import reaches
from waizards.engine.interpreter.danger import find_danger
from waizards.engine.interpreter.figures import ticks_to_decision
from waizards.engine.interpreter.run_script import begin_decision
from waizards.engine.interpreter.sight import objects_in
from waizards.engine.interpreter.subjects import next_tile, subject_of
from waizards.engine.jit import compiled, inlined, lowest_bit
from waizards.engine.pathfinding import FAR, used_columns
from waizards.engine.random_draws import ALL_DIRECTIONS
from waizards.engine.records import Array
from waizards.engine.spells.cooldowns import BASIC, ULTIMATE, spell_of, ticks_to_wait
from waizards.engine.spells.shapes import is_straight, is_support
from waizards.engine.stances import MEDITATE, PARRY
from waizards.engine.state import State, Wizard
from waizards.levels.level import Mode
from waizards.script.syntax.tree import MOST_AURA, Direction, ObjectKind, Subject

# These scale figures to about 1.
PER_TILE = 1 / 10
PER_WIZARD = 1 / 10
PER_TICK = 1 / TICKS_PER_SECOND
PER_TICK_OF_ULTIMATE = PER_TICK / 10
PER_TICK_OF_CLOCK = PER_TICK / 60

_VIEW_ROWS = (1 << VIEW_SIDE) - 1
_BITS_AS_FLOATS = (np.arange(1 << VIEW_SIDE)[:, None] >> np.arange(VIEW_SIDE) & 1).astype(np.float32)


@inlined
def observe(state: State, wizard: Wizard, seen: Observation, blank: Observation, knows_danger: bool) -> None:
    """Fill in an observation. With `knows_danger`, the state holds this wizard's danger already."""
    begin_decision(state.decision, False)
    state.decision.danger_radius = FAR if knows_danger else 0
    tile = wizard.position.tile
    _describe(state, wizard, tile_at(MARGIN, MARGIN), seen.me)
    enemy = subject_of(state, wizard, Subject.ENEMY.value)
    if enemy == NOBODY:
        seen.enemy = blank.enemy
    else:
        _describe(state, state.wizards[enemy], tile, seen.enemy)
    ally = subject_of(state, wizard, Subject.ALLY.value)
    if ally == NOBODY:
        seen.ally = blank.ally
    else:
        _describe(state, state.wizards[ally], tile, seen.ally)
    seen.objective = blank.objective
    _describe_match(state, wizard, seen)
    _find_reach(state, wizard, BASIC, seen.basic_reaches)
    _find_reach(state, wizard, ULTIMATE, seen.ultimate_reaches)
    find_danger(state, wizard, FAR)
    _view(state, wizard, ObjectKind.FLOOR.value, seen.floor_at)
    _view(state, wizard, ObjectKind.WALL.value, seen.wall_at)
    _view(state, wizard, ObjectKind.ENEMY.value, seen.enemy_at)
    _view(state, wizard, ObjectKind.ALLY.value, seen.ally_at)
    _view(state, wizard, ObjectKind.DANGER.value, seen.danger_at)


@compiled
def _describe(state: State, wizard: Wizard, origin: int, seen: SeenWizard) -> None:
    tile, step = wizard.position.tile, next_tile(state, wizard)
    seen.present = 1
    seen.x, seen.y = _offset(origin, tile)
    seen.health, seen.mana = wizard.health / wizard.stats.health, wizard.mana / wizard.stats.mana
    seen.basic_wait = max(ticks_to_wait(state, wizard, BASIC), 0) * PER_TICK
    seen.ultimate_wait = max(ticks_to_wait(state, wizard, ULTIMATE), 0) * PER_TICK_OF_ULTIMATE
    seen.next_decision = ticks_to_decision(state, wizard) * PER_TICK
    seen.facing_x, seen.facing_y = step_x(wizard.facing), step_y(wizard.facing)
    seen.step_x, seen.step_y = column_of(step) - column_of(tile), row_of(step) - row_of(tile)
    seen.walking = wizard.motion == Motion.WALKING
    seen.bleeding = is_bleeding(state, wizard)
    seen.shielded = state.tick < wizard.shielded_until
    seen.poisoned = state.tick < wizard.poisoned_until
    seen.slowed = state.tick < wizard.slowed_until
    seen.carrying = wizard.carrying
    seen.aura = wizard.aura / MOST_AURA
    seen.parry_wait = max(ticks_to_wait(state, wizard, PARRY), 0) * PER_TICK
    seen.parrying, seen.meditating = wizard.stance == PARRY, wizard.stance == MEDITATE


@inlined
def _describe_match(state: State, wizard: Wizard, seen: Observation) -> None:
    seen.clock = state.tick * PER_TICK_OF_CLOCK
    own = state.team_living[wizard.team]
    seen.enemies, seen.allies = (state.living - own) * PER_WIZARD, (own - (not wizard.dead)) * PER_WIZARD
    if state.level.mode != Mode.ELIMINATION:
        seen.score = state.scores[wizard.team] / state.level.winning_score
        seen.rival_score = state.scores[1 - wizard.team] / state.level.winning_score
    if state.level.mode == Mode.SHRINES:
        _find_nearest(state, wizard, ObjectKind.SHRINE.value, seen.objective)
    elif state.level.mode == Mode.ORBS:
        _find_nearest(state, wizard, ObjectKind.ORB.value, seen.objective)
        _find_nearest(state, wizard, ObjectKind.ALTAR.value, seen.altar)


@compiled
def _find_nearest(state: State, wizard: Wizard, thing: int, seen: SeenPlace) -> None:
    least = FAR
    for column in range(used_columns(state)):
        rows = objects_in(state, wizard, thing, column, -1)
        while rows:
            tile, rows = tile_at(column, lowest_bit(rows)), rows & rows - 1
            if distance(wizard.position.tile, tile) < least:
                least, seen.present = distance(wizard.position.tile, tile), 1
                seen.x, seen.y = _offset(wizard.position.tile, tile)


@inlined
def _find_reach(state: State, wizard: Wizard, verb: int, seen: Array[float]) -> None:
    spell = spell_of(state, wizard, verb)
    certain, to_check = 0, ALL_DIRECTIONS
    if is_straight(spell) and not is_support(spell):  # Only a wall can keep it from an enemy in line.
        lines = _lines_with_enemy(state, wizard, spell.range)
        certain, to_check = (lines, 0) if spell.through_walls >= spell.range else (0, lines)
    for direction in range(4):
        seen[direction] = certain >> direction & 1
    while to_check:
        direction, to_check = lowest_bit(to_check), to_check & to_check - 1
        seen[direction] = reaches(state, wizard, spell, direction)


@inlined
def _lines_with_enemy(state: State, wizard: Wizard, tiles: int) -> int:
    """Return a bit for each direction in which an enemy stands within so many tiles, whatever is between."""
    column, row = column_of(wizard.position.tile), row_of(wizard.position.tile)
    left = right = 0
    for other in range(max(column - tiles, 0), column):
        left |= enemies_in(state, wizard.team, other)
    for other in range(column + 1, min(column + tiles + 1, used_columns(state))):
        right |= enemies_in(state, wizard.team, other)
    own = enemies_in(state, wizard.team, column)
    return (
        (own & rows_between(row - tiles, row) != 0) << Direction.UP.value
        | (right >> row & 1) << Direction.RIGHT.value
        | (own & rows_between(row, row + tiles) != 0) << Direction.DOWN.value
        | (left >> row & 1) << Direction.LEFT.value
    )


@inlined
def _view(state: State, wizard: Wizard, thing: int, seen: Array[Array[float]]) -> None:
    """Write which tiles round the wizard hold the object. Beyond the grid, none does."""
    left, row = column_of(wizard.position.tile) - VIEW_RADIUS, row_of(wizard.position.tile)
    for x in range(VIEW_SIDE):
        rows = 0
        if 0 <= left + x < used_columns(state):
            rows = objects_in(state, wizard, thing, left + x, -1) << VIEW_RADIUS >> row & _VIEW_ROWS
        for y in range(VIEW_SIDE):
            seen[x][y] = _BITS_AS_FLOATS[rows, y]


@compiled
def _offset(origin: int, tile: int) -> tuple[float, float]:
    return (column_of(tile) - column_of(origin)) * PER_TILE, (row_of(tile) - row_of(origin)) * PER_TILE
