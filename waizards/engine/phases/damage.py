"""Runs the fourth phase of a tick, in which poison and the bleed work and all damage lands together."""

from waizards.engine.constants import POINT, POISON_PULSE
from waizards.engine.enums import TICKS_PER_SECOND, Cause, EventKind
from waizards.engine.events import add_event
from waizards.engine.health_and_mana import gain_mana, is_bleeding
from waizards.engine.inputs import NO_SPELL
from waizards.engine.jit import compiled, inlined
from waizards.engine.spells.hits import hurt
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import mark_as_hit, wizard_in


@inlined
def deal_damage(state: State) -> None:
    if state.tick % POISON_PULSE == 0:
        _pulse_poison(state)
    if state.tick >= state.level.bleed_from:
        _bleed(state)
    apply_pending_damage(state)


@inlined
def apply_pending_damage(state: State) -> None:
    for index in range(state.hit.count):
        wizard = wizard_in(state, state.hit, index)
        if wizard.pending_damage:
            _apply_damage(state, wizard)


@compiled
def _pulse_poison(state: State) -> None:
    for index in range(state.present.count):
        wizard = wizard_in(state, state.present, index)
        if state.tick <= wizard.poisoned_until:
            damage = wizard.poison * POISON_PULSE // TICKS_PER_SECOND
            hurt(state, wizard, state.wizards[wizard.poisoner], damage, Cause.POISON, wizard.poison_spell)


@inlined
def _bleed(state: State) -> None:
    for index in range(state.present.count):
        wizard = wizard_in(state, state.present, index)
        if is_bleeding(state, wizard) and not wizard.dead:
            wizard.health -= wizard.stats.health // POINT
            if wizard.health <= 0:
                wizard.cause, wizard.last_hit_spell = Cause.BLEED, NO_SPELL
                mark_as_hit(state, wizard)


@compiled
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
    gain_mana(wizard, lost * stats.mana_per_wound // 100)
    event = add_event(state, EventKind.HURT, wizard)
    event.amount, event.other = lost, wizard.last_attacker
    event.cause, event.spell = wizard.cause, wizard.last_hit_spell
