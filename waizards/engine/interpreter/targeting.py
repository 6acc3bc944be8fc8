"""Works out the directions that take a search, such as Toward, Line and Safe.

Each returns a way: a direction, perhaps with the STAY bit, or `same_as` another word. A set of directions
is a bit for each.
"""

from waizards.engine.enums import NOBODY, TICKS_PER_SECOND
from waizards.engine.grid import (
    add_tile,
    beside,
    column_of,
    has,
    is_free,
    remove_tile,
    row_of,
    sides_in,
    tile_at,
    turned,
)
from waizards.engine.inputs import PackedSpell
from waizards.engine.interpreter.danger import find_danger
from waizards.engine.interpreter.sight import objects_in
from waizards.engine.interpreter.subjects import next_tile, target_of
from waizards.engine.jit import compiled, highest_bit, inlined, lowest_bit
from waizards.engine.pathfinding import (
    FAR,
    clear_tiles,
    find_nearest_goals,
    first_steps,
    make_enemies_the_goals,
    padded_columns,
    steps_by_distance,
    used_columns,
)
from waizards.engine.random_draws import Purpose, draw_direction
from waizards.engine.spells.cooldowns import BASIC, spell_of
from waizards.engine.spells.shapes import add_casting_tiles, is_straight, reaches_tile
from waizards.engine.state import State, Wizard
from waizards.script.syntax.tree import Direction, ObjectKind

STAY = 4  # The wizard is there already, or there is nowhere to go. A move that way stands still.
TARGET = -1  # A goal is this, or a kind of object.
_NEVER_HIT = 1 << 20


@compiled
def same_as(word: int) -> int:
    """Return a way that stands for whatever that other word comes to."""
    return ~word


@compiled
def toward(state: State, wizard: Wizard, goal: int) -> int:
    if not _set_goals(state, wizard, goal):
        return wizard.facing | STAY
    tile, allies = wizard.position.tile, state.team_occupied[wizard.team]
    if has(state.goals, tile):
        return wizard.facing | STAY
    steps = 0
    if goal not in (TARGET, ObjectKind.ENEMY.value, ObjectKind.ALLY.value) and _may_search(state):
        # The way to a place goes round whoever stands in it, if it can.
        _find_free_ground(state, tile)
        for column in range(padded_columns(state)):
            state.free_ground[column] |= state.goals[column] & state.level.floor[column]
        steps = first_steps(state, tile, state.goals, state.free_ground)
    if steps == 0 and _may_search(state):
        steps = first_steps(state, tile, state.goals, state.level.floor)
    if steps == 0:
        steps = steps_by_distance(state, tile, sides_in(state.level.floor, tile), 1)
    round_allies = steps & ~sides_in(allies, tile)
    way = _choose(state, wizard, round_allies if round_allies else steps)
    has_reached_ally = has(allies, beside(tile, way)) and has(state.goals, beside(tile, way))
    return way | STAY if has_reached_ally else way


@compiled
def aim(state: State, wizard: Wizard, goal: int, otherwise: int) -> int:
    _set_goals(state, wizard, goal)
    remove_tile(state.goals, wizard.position.tile)
    lines = _nearest_lines(state, wizard.position.tile)
    return _choose(state, wizard, lines) if lines else same_as(otherwise)


@compiled
def away(state: State, wizard: Wizard, goal: int) -> int:
    if not _set_goals(state, wizard, goal):
        return wizard.facing | STAY
    tile = wizard.position.tile
    return _choose(state, wizard, steps_by_distance(state, tile, _free_steps(state, tile), -1))


@compiled
def inward(state: State, wizard: Wizard) -> int:
    tile, steps = wizard.position.tile, 0
    for column in range(padded_columns(state)):
        state.goals[column] = state.level.last_to_bleed[column]
    if not has(state.goals, tile):
        steps = first_steps(state, tile, state.goals, state.level.floor) if _may_search(state) else 0
    return _choose(state, wizard, steps)


@compiled
def safe(state: State, wizard: Wizard) -> int:
    """Return the free step that is hit latest or never; of those, the one that the bleed reaches last."""
    find_danger(state, wizard, 1)
    free, best, steps = _free_steps(state, wizard.position.tile), -1, 0
    for direction in range(4):
        if free >> direction & 1:
            tile = beside(wizard.position.tile, direction)
            hit_in = state.danger_ticks[tile] if has(state.danger, tile) else _NEVER_HIT
            # A tile that the bleed will not reach within a second is as good as any.
            safety = hit_in * _NEVER_HIT + min(state.level.bleed_ticks[tile], state.tick + TICKS_PER_SECOND)
            if safety > best:
                best, steps = safety, 0
            steps |= (safety == best) << direction
    return _choose(state, wizard, steps) if steps else wizard.facing | STAY


@compiled
def lead(state: State, wizard: Wizard) -> int:
    number = target_of(state, wizard)
    if number == NOBODY:
        return same_as(Direction.AIM.value)
    step = next_tile(state, state.wizards[number])
    clear_tiles(state, state.goals)
    if step not in (state.wizards[number].position.tile, wizard.position.tile):
        add_tile(state.goals, step)
    lines = _nearest_lines(state, wizard.position.tile)
    return lowest_bit(lines) if lines else same_as(Direction.AIM.value)


@compiled
def line(state: State, wizard: Wizard) -> int:
    """Return the way to the nearest free tile from which the wizard's basic reaches its target."""
    number = target_of(state, wizard)
    if number == NOBODY:
        return wizard.facing | STAY
    tile, target, spell = (
        wizard.position.tile,
        state.wizards[number].position.tile,
        spell_of(state, wizard, BASIC),
    )
    ways = reaches_tile(state, wizard, spell, tile, target)
    if ways:
        return _choose(state, wizard, ways) | STAY
    clear_tiles(state, state.goals)
    add_casting_tiles(state, spell, target, state.goals)
    remove_tile(state.goals, tile)
    _find_free_ground(state, tile)
    steps = 0
    if is_straight(spell):
        steps = first_steps(state, tile, state.goals, state.free_ground) if _may_search(state) else 0
    else:
        while not steps and _may_search(state) and find_nearest_goals(state, tile, state.free_ground):
            if _drop_false_goals(state, wizard, spell, target):
                steps = first_steps(state, tile, state.nearest_goals, state.free_ground)
    return _choose(state, wizard, steps) if steps else same_as(Direction.TOWARD_TARGET.value)


@compiled
def behind(state: State, wizard: Wizard) -> int:
    number = target_of(state, wizard)
    if number == NOBODY:
        return wizard.facing | STAY
    tile, target = wizard.position.tile, state.wizards[number]
    back = beside(target.position.tile, turned(target.facing, 2))
    if back == tile:
        return target.facing | STAY
    if is_free(state, back) and _may_search(state):
        clear_tiles(state, state.goals)
        add_tile(state.goals, back)
        _find_free_ground(state, tile)
        steps = first_steps(state, tile, state.goals, state.free_ground)
        if steps:
            return _choose(state, wizard, steps)
    return same_as(Direction.TOWARD_TARGET.value)


@inlined
def _set_goals(state: State, wizard: Wizard, goal: int) -> bool:
    """Fill `state.goals`, and return whether there are any. With no enemy, the classic ways go Forward."""
    if goal == ObjectKind.ENEMY:
        make_enemies_the_goals(state, wizard.team)
        return True
    if goal != TARGET:
        return _make_objects_the_goals(state, wizard, goal)
    clear_tiles(state, state.goals)
    number = target_of(state, wizard)
    if number != NOBODY:
        add_tile(state.goals, state.wizards[number].position.tile)
    return number != NOBODY


@compiled
def _make_objects_the_goals(state: State, wizard: Wizard, thing: int) -> bool:
    found = 0
    for column in range(padded_columns(state)):
        state.goals[column] = objects_in(state, wizard, thing, column, -1)
        found |= state.goals[column]
    return found != 0


@compiled
def _may_search(state: State) -> bool:
    """Count one search for a path against the decision's limit, and return whether it is within it."""
    state.decision.searches_left -= 1
    return state.decision.searches_left >= 0


@compiled
def _free_steps(state: State, tile: int) -> int:
    return sides_in(state.level.floor, tile) & ~sides_in(state.occupied, tile)


@compiled
def _find_free_ground(state: State, own_tile: int) -> None:
    for column in range(padded_columns(state)):
        state.free_ground[column] = state.level.floor[column] & ~state.occupied[column]
    add_tile(state.free_ground, own_tile)


@compiled
def _drop_false_goals(state: State, wizard: Wizard, spell: PackedSpell, target: int) -> bool:
    """Drop each of the nearest goals from which the spell does not reach, and return whether any is left."""
    left = 0
    for column in range(padded_columns(state)):
        rows = state.nearest_goals[column]
        while rows:
            tile, rows = tile_at(column, lowest_bit(rows)), rows & rows - 1
            if not reaches_tile(state, wizard, spell, tile, target):
                remove_tile(state.nearest_goals, tile)
                remove_tile(state.goals, tile)
        left |= state.nearest_goals[column]
    return left != 0


@compiled
def _nearest_lines(state: State, tile: int) -> int:
    """Return the directions of the nearest goals in the tile's row or column."""
    column, row, last_column = column_of(tile), row_of(tile), used_columns(state) - 1
    up, down = _gaps(state.goals[column], row)
    nearest, lines = min(up, down, FAR - 1), 0
    is_any_in_row = _rows_with_goals(state) >> row & 1
    furthest = min(nearest, max(column, last_column - column)) if is_any_in_row else 0
    for reach in range(1, furthest + 1):
        left = state.goals[max(column - reach, 0)] >> row & 1
        right = state.goals[min(column + reach, last_column)] >> row & 1
        if left | right:
            nearest, lines = reach, left << Direction.LEFT.value | right << Direction.RIGHT.value
            break
    return lines | (up == nearest) << Direction.UP.value | (down == nearest) << Direction.DOWN.value


@inlined
def _rows_with_goals(state: State) -> int:
    rows = 0
    for column in range(padded_columns(state)):
        rows |= state.goals[column]
    return rows


@compiled
def _gaps(rows: int, row: int) -> tuple[int, int]:
    """Return the distance from `row` to the nearest of `rows` upward and downward, or FAR."""
    above, below = rows & (1 << row) - 1, rows >> row
    return row - highest_bit(above) if above else FAR, lowest_bit(below) if below else FAR


@compiled
def _choose(state: State, wizard: Wizard, options: int) -> int:
    """Draw one of the options. With none it is the facing, unless that is void and there is floor near."""
    if options == 0:
        options = sides_in(state.level.floor, wizard.position.tile)
        solid = options | sides_in(state.level.walls, wizard.position.tile)
        if options == 0 or solid >> wizard.facing & 1:
            return wizard.facing
    return draw_direction(state, wizard.number, Purpose.TIE, 0, options)
