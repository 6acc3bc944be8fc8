"""What each shape of spell does when it is cast."""

from waizards.engine.compiler import rule
from waizards.engine.events import report
from waizards.engine.grid import beside, has, is_free
from waizards.engine.inputs import Form, Spell
from waizards.engine.missiles import launch
from waizards.engine.patches import lay_patch
from waizards.engine.shapes import cover
from waizards.engine.state import State, Wizard
from waizards.engine.sweeps import sweep
from waizards.engine.terms import Happening, Motion


@rule
def cast(state: State, caster: Wizard, spell: Spell) -> None:
    report(state, Happening.CAST, caster).spell = spell.number
    until = state.tick + spell.lasts
    if spell.form <= Form.WAVE:
        launch(state, caster, spell)
    elif spell.form == Form.SHIELD:
        caster.shielded_until = until
    elif spell.form == Form.FREE_BASICS:
        caster.free_basics_until = until
    elif spell.form == Form.LEAP:
        caster.motion, caster.leaping_until = Motion.LEAPING, until
    elif spell.form == Form.WALL:
        tile = beside(caster.place.tile, caster.facing)
        if is_free(state, tile):
            lay_patch(state, caster, spell, tile)
    else:
        cover(state, caster, spell, caster.facing)
        if spell.form == Form.POOL:
            for tile in state.covered[: state.covered_count]:
                if has(state.venue.floor, tile):
                    lay_patch(state, caster, spell, tile)
        else:
            sweep(state, caster, spell, caster.place.tile)


@rule
def land(state: State, caster: Wizard) -> None:
    spell = state.venue.spells[caster.casting]
    caster.motion = Motion.RESTING
    report(state, Happening.LANDED, caster).spell = spell.number
    cover(state, caster, spell, caster.facing)
    sweep(state, caster, spell, caster.place.tile)
