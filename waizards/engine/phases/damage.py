"""Runs the fourth phase of a tick, in which poison and the bleed work and all damage lands together."""

from waizards.engine.constants import CALENDAR_TICKS, POINT, POISON_PULSE
from waizards.engine.enums import TICKS_PER_SECOND, Cause, EventKind
from waizards.engine.events import add_event
from waizards.engine.health_and_mana import gain_mana
from waizards.engine.inputs import NO_SPELL
from waizards.engine.jit import divided, inlined, not_inlined
from waizards.engine.sleep import is_on_beat, mark_busy
from waizards.engine.spells.hits import hurt
from waizards.engine.stances import disturb
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import mark_as_hit, wizard_in


@inlined
def deal_damage(state: State) -> None:
    if state.tick <= state.poisoned_until and is_on_beat(state, POISON_PULSE):
        _pulse_poison(state)
    bleed(state, state.tick, state.tick)
    apply_pending_damage(state)


@inlined
def apply_pending_damage(state: State) -> None:
    for index in range(state.hit.count):
        wizard = wizard_in(state, state.hit, index)
        mark_busy(state, state.tick + 1)  # The bleed may now be about to kill it.
        if wizard.pending_damage:
            _apply_damage(state, wizard)


@not_inlined
def _pulse_poison(state: State) -> None:
    for index in range(state.present.count):
        wizard = wizard_in(state, state.present, index)
        if state.tick <= wizard.poisoned_until:
            damage = wizard.poison * POISON_PULSE // TICKS_PER_SECOND
            hurt(state, wizard, state.wizards[wizard.poisoner], damage, Cause.POISON, wizard.poison_spell)


@inlined
def bleed(state: State, first: int, last: int) -> None:
    """Take the health that the bleed costs from the first of those ticks to the last."""
    # Quiet ticks never outlast the calendar, so that is as far ahead as a death must be foreseen.
    if last + CALENDAR_TICKS < state.level.bleed_from:
        return
    for index in range(state.present.count):
        wizard = wizard_in(state, state.present, index)
        ticks = max(last + 1 - max(first, state.level.bleed_ticks[wizard.position.tile]), 0)
        loss = divided(wizard.stats.health, POINT)
        wizard.health -= 0 if wizard.dead else loss * ticks
        if wizard.health <= loss * CALENDAR_TICKS and not wizard.dead:
            mark_busy(state, state.tick + 1)
            if wizard.health <= 0:
                wizard.cause, wizard.last_hit_spell = Cause.BLEED, NO_SPELL
                mark_as_hit(state, wizard)


@not_inlined
def _apply_damage(state: State, wizard: Wizard) -> None:
    stats = wizard.stats
    absorbed = min(
        wizard.pending_damage * stats.mana_shield // 100, wizard.mana * POINT // stats.mana_shield_price
    )
    if absorbed:
        wizard.mana -= absorbed * stats.mana_shield_price // POINT
        add_event(state, EventKind.ABSORBED, wizard).amount = absorbed
    lost = wizard.pending_damage - absorbed
    wizard.health -= lost
    disturb(wizard)
    gain_mana(wizard, lost * stats.mana_per_wound // 100)
    event = add_event(state, EventKind.HURT, wizard)
    event.amount, event.other = lost, wizard.last_attacker
    event.cause, event.spell = wizard.cause, wizard.last_hit_spell
