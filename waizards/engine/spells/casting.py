"""Carries out a cast, by the shape of its spell."""

from waizards.engine.constants import TILE
from waizards.engine.enums import EventKind, Motion
from waizards.engine.events import add_event
from waizards.engine.grid import beside, count_spell, has, is_free
from waizards.engine.inputs import PackedSpell, ShapeCode
from waizards.engine.jit import compiled, not_inlined
from waizards.engine.sleep import mark_busy
from waizards.engine.spells.ground_effects import add_ground_effect
from waizards.engine.spells.hits import strike_covered_tiles
from waizards.engine.spells.shapes import list_covered_tiles, steer_seeker
from waizards.engine.spells.support import help_covered_allies
from waizards.engine.state import State, Wizard


@not_inlined
def cast(state: State, caster: Wizard, spell: PackedSpell) -> None:
    add_event(state, EventKind.CAST, caster).spell = spell.number
    mark_busy(state, state.tick + 1)  # That is when its hits land, or its missile first moves.
    until = state.tick + spell.lasts
    if spell.shape in (ShapeCode.MISSILE.value, ShapeCode.SEEKER.value, ShapeCode.WAVE.value):
        _launch_missile(state, caster, spell)
    elif spell.shape == ShapeCode.SHIELD:
        caster.shielded_until = until
    elif spell.shape == ShapeCode.FREE_BASICS:
        caster.free_basics_until = until
    elif spell.shape == ShapeCode.LEAP:
        caster.motion, caster.leaping_until = Motion.LEAPING, until
    elif spell.shape == ShapeCode.WALL:
        tile = beside(caster.position.tile, caster.facing)
        if is_free(state, tile):
            add_ground_effect(state, caster, spell, tile)
    elif spell.shape == ShapeCode.POOL:
        list_covered_tiles(state, caster, spell, caster.position.tile, caster.facing)
        for tile in state.covered[: state.covered_count]:
            if has(state.level.floor, tile):
                add_ground_effect(state, caster, spell, tile)
    elif spell.shape in (ShapeCode.LINE.value, ShapeCode.CONE.value):
        list_covered_tiles(state, caster, spell, caster.position.tile, caster.facing)
        strike_covered_tiles(state, caster, spell, caster.position.tile)
    elif spell.shape in (ShapeCode.ALLY_LINE.value, ShapeCode.ALLY_ROUND.value):
        list_covered_tiles(state, caster, spell, caster.position.tile, caster.facing)
        help_covered_allies(state, caster, spell)
    else:
        raise NotImplementedError("a shape has no case in the engine")


@not_inlined
def land_from_leap(state: State, caster: Wizard) -> None:
    spell = state.level.spells[caster.casting]
    caster.motion = Motion.RESTING
    add_event(state, EventKind.LANDED, caster).spell = spell.number
    list_covered_tiles(state, caster, spell, caster.position.tile, caster.facing)
    strike_covered_tiles(state, caster, spell, caster.position.tile)


@compiled
def _launch_missile(state: State, caster: Wizard, spell: PackedSpell) -> None:
    missile = state.missiles[state.missile_count]
    state.missile_count += 1
    state.missiles_cast += 1
    missile.serial, missile.spell = state.missiles_cast, spell.number
    missile.caster, missile.team = caster.number, caster.team
    missile.last_offset, missile.walls_left, missile.spent = spell.range * TILE, spell.through_walls, False
    missile.wake_at = state.missiles_wake_at = 0
    position = missile.position
    position.tile, position.heading, position.offset = caster.position.tile, caster.facing, 0
    position.speed, position.as_of = spell.speed, state.tick
    if spell.shape == ShapeCode.SEEKER:
        position.heading = steer_seeker(state, caster, position.tile, position.heading)
    count_spell(state, missile.team, position.tile, 1)
