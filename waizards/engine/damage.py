"""The fourth phase of a tick: poison and the bleed do their work, and all wounds land together."""

from waizards.engine.compiler import phase, rule
from waizards.engine.events import report
from waizards.engine.harm import hurt
from waizards.engine.inputs import NO_SPELL
from waizards.engine.rolls import called, trouble
from waizards.engine.state import State, Wizard
from waizards.engine.terms import TICKS_PER_SECOND, Cause, Happening
from waizards.engine.units import POINT, POISON_PULSE
from waizards.engine.vitals import gain_mana, is_bleeding


@phase
def deal_damage(state: State) -> None:
    if state.tick % POISON_PULSE == 0:
        _pulse_poison(state)
    if state.tick >= state.venue.bleed_from:
        _bleed(state)
    for index in range(state.troubled.count):
        wizard = called(state, state.troubled, index)
        if wizard.wounds:
            _land_wounds(state, wizard)


@rule
def _pulse_poison(state: State) -> None:
    for index in range(state.present.count):
        wizard = called(state, state.present, index)
        if state.tick <= wizard.poisoned_until:
            damage = wizard.poison * POISON_PULSE // TICKS_PER_SECOND
            hurt(state, wizard, state.wizards[wizard.poisoner], damage, Cause.POISON, wizard.poison_spell)


@phase
def _bleed(state: State) -> None:
    for index in range(state.present.count):
        wizard = called(state, state.present, index)
        if is_bleeding(state, wizard) and not wizard.dead:
            wizard.health -= wizard.body.health // POINT
            if wizard.health <= 0:
                wizard.cause, wizard.blamed_spell = Cause.BLEED, NO_SPELL
                trouble(state, wizard)


@rule
def _land_wounds(state: State, wizard: Wizard) -> None:
    body = wizard.body
    absorbed = min(wizard.wounds * body.mana_shield // 100, wizard.mana * POINT // body.mana_shield_price)
    if absorbed:
        wizard.mana -= absorbed * body.mana_shield_price // POINT
        report(state, Happening.ABSORBED, wizard).amount = absorbed
    lost = wizard.wounds - absorbed
    wizard.health -= lost
    gain_mana(wizard, lost * body.mana_per_wound // 100)
    event = report(state, Happening.HURT, wizard)
    event.amount, event.other = lost, wizard.blame
    event.cause, event.spell = wizard.cause, wizard.blamed_spell
