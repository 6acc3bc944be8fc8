"""Applies the spells that help allies."""

from waizards.engine.constants import DAMAGE_PER_MANA
from waizards.engine.enums import EventKind
from waizards.engine.events import add_event, add_event_on_tile
from waizards.engine.grid import has, wizard_on
from waizards.engine.health_and_mana import gain_mana, heal
from waizards.engine.inputs import PackedSpell, ShapeCode
from waizards.engine.jit import compiled
from waizards.engine.spells.cooldowns import BASIC, spell_of
from waizards.engine.spells.shapes import is_support
from waizards.engine.state import State, Wizard


@compiled
def help_covered_allies(state: State, caster: Wizard, spell: PackedSpell) -> None:
    """Help the first ally on `state.covered`, or for a spell all round, every one and the caster too."""
    allies, reached = state.team_occupied[caster.team], 0
    for tile in state.covered[: state.covered_count]:
        reached += 1
        if state.watched:
            add_event_on_tile(state, EventKind.SWEPT, caster, tile)
        if spell.shape == ShapeCode.ALLY_LINE and has(allies, tile):
            break
    for tile in state.covered[:reached]:
        if has(allies, tile):
            _help(state, wizard_on(state, tile), caster, spell)
    if spell.shape == ShapeCode.ALLY_ROUND:
        _help(state, caster, caster, spell)


@compiled
def _help(state: State, ally: Wizard, caster: Wizard, spell: PackedSpell) -> None:
    # Supporters that could tend one another would never die.
    if ally.dead or (spell.shape == ShapeCode.ALLY_LINE and is_support(spell_of(state, ally, BASIC))):
        return
    healed = heal(state, ally, spell.heal)
    caster.result.healed += healed
    gain_mana(caster, healed // DAMAGE_PER_MANA)
    ally.shielded_until = max(ally.shielded_until, state.tick + spell.shield)
    event = add_event(state, EventKind.HELPED, ally)
    event.amount, event.other, event.spell = healed, caster.number, spell.number
