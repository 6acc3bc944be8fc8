"""Spells that stay on a tile: pools and conjured walls."""

from waizards.engine.alarms import wake
from waizards.engine.compiler import rule
from waizards.engine.events import report_on_tile
from waizards.engine.grid import beside, count_spell, flip, has, has_enemy, holder, turned
from waizards.engine.harm import strike
from waizards.engine.inputs import Form, Spell
from waizards.engine.shapes import cover_burst
from waizards.engine.state import Patch, State, Wizard
from waizards.engine.sweeps import sweep
from waizards.engine.terms import Happening


@rule
def lay_patch(state: State, caster: Wizard, spell: Spell, tile: int) -> None:
    patch = state.patches[state.patch_count]
    state.patch_count += 1
    patch.tile, patch.spell, patch.caster, patch.team = tile, spell.number, caster.number, caster.team
    patch.since, patch.until = state.tick, state.tick + spell.lasts
    mark_patch(state, patch, 1)
    if spell.form == Form.WALL:
        for direction in range(4):
            if has(state.crowd, beside(tile, direction)):
                wake(state, holder(state, beside(tile, direction)))  # It may be walking this way.


@rule
def tend_patches(state: State) -> None:
    """Pools strike whoever stands in them; what has had its time dries up or bursts."""
    kept = 0
    for patch in state.patches[: state.patch_count]:
        spell, caster = state.venue.spells[patch.spell], state.wizards[patch.caster]
        if state.tick < patch.until:
            if has_enemy(state, patch.team, patch.tile):
                victim = holder(state, patch.tile)
                strike(state, victim, caster, spell, turned(victim.facing, 2))
            state.patches[kept] = patch
            kept += 1
            continue
        mark_patch(state, patch, -1)
        if spell.form == Form.WALL:
            report_on_tile(state, Happening.BURST, caster, patch.tile).spell = spell.number
            cover_burst(state, spell, patch.tile)
            sweep(state, caster, spell, patch.tile)
    state.patch_count = kept


@rule
def mark_patch(state: State, patch: Patch, change: int) -> None:
    """Puts it on the grid (1) or takes it off (-1)."""
    if state.venue.spells[patch.spell].form == Form.WALL:
        flip(state.venue.floor, patch.tile)
        flip(state.venue.walls, patch.tile)
    else:
        count_spell(state, patch.team, patch.tile, change)
