"""Handles the spells that stay on a tile: pools and conjured walls."""

from waizards.engine.constants import TENTH
from waizards.engine.enums import EventKind
from waizards.engine.events import add_event_on_tile
from waizards.engine.grid import beside, count_spell, flip, has, has_enemy, has_enemy_spell, turned, wizard_on
from waizards.engine.inputs import PackedSpell, ShapeCode
from waizards.engine.jit import compiled, inlined, not_inlined, widen
from waizards.engine.sleep import NEVER, is_on_beat, wake, wake_missiles
from waizards.engine.spells.hits import strike, strike_covered_tiles
from waizards.engine.spells.shapes import list_burst_tiles
from waizards.engine.state import GroundEffect, State, Wizard


@compiled
def add_ground_effect(state: State, caster: Wizard, spell: PackedSpell, tile: int) -> None:
    effect = state.ground_effects[state.ground_effect_count]
    state.ground_effect_count += 1
    effect.tile, effect.spell, effect.caster, effect.team = tile, spell.number, caster.number, caster.team
    effect.since, effect.until = state.tick, state.tick + spell.lasts
    mark_ground_effect(state, effect, 1)
    state.first_effect_ends = min(state.first_effect_ends, effect.until)
    if spell.shape == ShapeCode.WALL:
        wake_missiles(state)
        for direction in range(4):
            if has(state.occupied, beside(tile, direction)):
                wake(state, wizard_on(state, beside(tile, direction)))  # It may be walking this way.


@inlined
def update_ground_effects(state: State) -> None:
    """Ten times a second, have pools strike whoever stands in them, and end the effects whose time is up."""
    is_due = state.ground_effect_count != 0 and is_on_beat(state, TENTH)
    if is_due and (state.tick >= state.first_effect_ends or _is_anyone_in_a_spell(state)):
        _strike_and_end(state)


@compiled
def _is_anyone_in_a_spell(state: State) -> bool:
    for place in range(state.present.count):
        tile = widen(state.present_tiles[place])
        if has(state.spell_tiles, tile) and has_enemy_spell(state, widen(state.present_teams[place]), tile):
            return True
    return False


@not_inlined
def _strike_and_end(state: State) -> None:
    kept, first_end = 0, NEVER
    for index, effect in enumerate(state.ground_effects[: state.ground_effect_count]):
        spell, caster = state.level.spells[effect.spell], state.wizards[effect.caster]
        if state.tick < effect.until:
            if has_enemy(state, effect.team, effect.tile):
                victim = wizard_on(state, effect.tile)
                strike(state, victim, caster, spell, turned(victim.facing, 2))
            if kept < index:
                state.ground_effects[kept] = effect
            kept, first_end = kept + 1, min(first_end, effect.until)
            continue
        mark_ground_effect(state, effect, -1)
        if spell.shape == ShapeCode.WALL:
            add_event_on_tile(state, EventKind.BURST, caster, effect.tile).spell = spell.number
            list_burst_tiles(state, spell, effect.tile)
            strike_covered_tiles(state, caster, spell, effect.tile)
    state.ground_effect_count, state.first_effect_ends = kept, first_end


@compiled
def mark_ground_effect(state: State, effect: GroundEffect, change: int) -> None:
    """Put an effect on the grid (1) or take it off (-1)."""
    if state.level.spells[effect.spell].shape == ShapeCode.WALL:
        flip(state.level.floor, effect.tile)
        flip(state.level.walls, effect.tile)
    else:
        count_spell(state, effect.team, effect.tile, change)
