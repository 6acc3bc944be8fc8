"""Striking many tiles at once."""

from waizards.engine.compiler import rule
from waizards.engine.events import report_on_tile
from waizards.engine.grid import column_of, has_enemy, holder, row_of
from waizards.engine.harm import main_direction, strike
from waizards.engine.inputs import Form, Spell
from waizards.engine.state import State, Wizard
from waizards.engine.terms import Happening


@rule
def sweep(state: State, caster: Wizard, spell: Spell, origin: int) -> None:
    """Strikes every enemy on `state.covered`. Landings and bursts go outward, the rest the caster's way."""
    for tile in state.covered[: state.covered_count]:
        if state.watched:
            report_on_tile(state, Happening.SWEPT, caster, tile)
        if not has_enemy(state, caster.team, tile):
            continue
        victim, direction = holder(state, tile), caster.facing
        if spell.form == Form.WALL and state.venue.spells[victim.body.basic].form == Form.WALL:
            continue
        if spell.form == Form.LEAP or spell.form == Form.WALL:
            x, y = column_of(tile) - column_of(origin), row_of(tile) - row_of(origin)
            direction = main_direction(state, victim, x, y)
        strike(state, victim, caster, spell, direction)
