"""Works out the tiles that are DANGER or EXPOSED for a wizard, once in a decision that asks for them."""

from waizards.engine.constants import TILE
from waizards.engine.enums import Motion
from waizards.engine.grid import add_tile, beside, distance, has, up_to_date
from waizards.engine.inputs import PackedSpell, ShapeCode
from waizards.engine.interpreter.subjects import next_tile
from waizards.engine.jit import compiled, widen
from waizards.engine.pathfinding import FAR, clear_tiles
from waizards.engine.phases.missiles import is_blocked
from waizards.engine.spells.cooldowns import BASIC, spell_of
from waizards.engine.spells.shapes import (
    furthest_reach,
    is_cast_on_self,
    is_support,
    list_burst_tiles,
    list_covered_tiles,
    may_cover,
    steer_seeker,
)
from waizards.engine.state import Missile, State, Wizard
from waizards.engine.wizard_lists import wizard_in

NEAR = 2  # Most looks go no further than this, and then only what could hit so near matters.


@compiled
def find_danger(state: State, wizard: Wizard, radius: int) -> None:
    """Fill `state.danger` at least that far from the wizard, and `state.danger_ticks` with how soon."""
    radius, centre = NEAR if radius <= NEAR else FAR, wizard.position.tile
    if state.decision.danger_radius >= radius:
        return
    state.decision.danger_radius = radius
    clear_tiles(state, state.danger)
    for missile in state.missiles[: state.missile_count]:
        spell, position = state.level.spells[missile.spell], missile.position
        if missile.team != wizard.team and may_cover(spell, position.tile, position.heading, centre, radius):
            _mark_course(state, missile, spell)
    for effect in state.ground_effects[: state.ground_effect_count]:
        spell = state.level.spells[effect.spell]
        if distance(effect.tile, centre) > spell.range + radius or effect.team == wizard.team:
            continue
        if spell.shape != ShapeCode.WALL:
            _mark(state, effect.tile, 0)
        elif spell_of(state, wizard, BASIC).shape != ShapeCode.WALL:
            list_burst_tiles(state, spell, effect.tile)
            _mark_covered(state, effect.until - state.tick)
    for index in range(state.present.count):
        other = wizard_in(state, state.present, index)
        if other.motion == Motion.LEAPING and other.team != wizard.team:
            list_covered_tiles(
                state, other, state.level.spells[other.casting], other.position.tile, other.facing
            )
            _mark_covered(state, other.leaping_until - state.tick)


@compiled
def find_exposure(state: State, wizard: Wizard, radius: int) -> None:
    """Fill `state.exposed`, at least as far as that many rows plus columns from the wizard."""
    radius, centre = NEAR if radius <= NEAR else FAR, wizard.position.tile
    if state.decision.exposed_radius >= radius:
        return
    state.decision.exposed_radius = radius
    clear_tiles(state, state.exposed)
    furthest = state.longest_reach + radius + 1  # An enemy may take a step.
    for place in range(state.present.count):
        is_enemy = state.present_teams[place] != wizard.team
        if is_enemy & (distance(widen(state.present_tiles[place]), centre) <= furthest):
            enemy = wizard_in(state, state.present, place)
            _expose_from(state, enemy, enemy.position.tile, centre, radius)
            step = next_tile(state, enemy)
            if step != enemy.position.tile and has(state.level.floor, step):
                _expose_from(state, enemy, step, centre, radius)


@compiled
def _expose_from(state: State, enemy: Wizard, origin: int, centre: int, radius: int) -> None:
    spell = spell_of(state, enemy, BASIC)
    is_harmless = is_cast_on_self(spell) or is_support(spell)
    if is_harmless or distance(origin, centre) > furthest_reach(spell) + radius:
        return
    for direction in range(4):
        if may_cover(spell, origin, direction, centre, radius):
            list_covered_tiles(state, enemy, spell, origin, direction)
            for tile in state.covered[: state.covered_count]:
                add_tile(state.exposed, tile)


@compiled
def _mark_course(state: State, missile: Missile, spell: PackedSpell) -> None:
    position = up_to_date(state, missile.position)
    tile, heading, offset = position.tile, position.heading, position.offset
    walls_left = missile.walls_left
    _mark(state, tile, 0)
    for step in range(1, (missile.last_offset + TILE // 2) // TILE + 1):
        if spell.shape == ShapeCode.SEEKER and (step > 1 or offset < 0):
            heading = steer_seeker(state, state.wizards[missile.caster], tile, heading)
        tile = beside(tile, heading)
        if is_blocked(state, walls_left, tile):
            break
        walls_left -= has(state.level.walls, tile)
        _mark(state, tile, (step * TILE - TILE // 2 - offset) // spell.speed)


@compiled
def _mark_covered(state: State, ticks: int) -> None:
    for tile in state.covered[: state.covered_count]:
        _mark(state, tile, ticks)


@compiled
def _mark(state: State, tile: int, ticks: int) -> None:
    if not has(state.danger, tile) or ticks < state.danger_ticks[tile]:
        state.danger_ticks[tile] = ticks
    add_tile(state.danger, tile)
