"""The fifth phase of a tick: the troubled die, fall, escape or are knocked back."""

from waizards.engine.compiler import phase, rule
from waizards.engine.events import report
from waizards.engine.grid import has, leave_tile
from waizards.engine.inputs import NO_SPELL
from waizards.engine.reflexes import blink, escape_fall, knock_back
from waizards.engine.rolls import called, strike_off
from waizards.engine.state import State, Wizard
from waizards.engine.terms import NOBODY, Cause, Happening, Motion


@phase
def settle_fates(state: State) -> None:
    for index in range(state.troubled.count):
        wizard = called(state, state.troubled, index)
        _settle(state, wizard)
        wizard.troubled = False
        wizard.wounds = wizard.shove_x = wizard.shove_y = 0
    state.troubled.count = 0
    if state.liches:
        for index in range(state.present.count - 1, -1, -1):
            wizard = called(state, state.present, index)
            if wizard.dead and state.tick >= wizard.lich_until:
                _crumble(state, wizard, Cause.NONE)


@rule
def _settle(state: State, wizard: Wizard) -> None:
    if wizard.motion == Motion.RESTING and not has(state.venue.floor, wizard.place.tile):
        _fall(state, wizard)
    elif wizard.health <= 0 and not wizard.dead:
        _die(state, wizard, wizard.body.undeath)
    elif not (wizard.wounds and blink(state, wizard)):
        knock_back(state, wizard)


@rule
def _fall(state: State, wizard: Wizard) -> None:
    if wizard.dead:
        _crumble(state, wizard, Cause.FALL)
    elif wizard.health <= 0 or not escape_fall(state, wizard):
        wizard.cause, wizard.blamed_spell = Cause.FALL, NO_SPELL
        _die(state, wizard, 0)


@rule
def _die(state: State, wizard: Wizard, undeath: int) -> None:
    wizard.dead, wizard.health = True, 0
    wizard.fate.died, wizard.fate.cause, wizard.fate.spell = state.tick, wizard.cause, wizard.blamed_spell
    if wizard.blame != NOBODY:
        state.wizards[wizard.blame].fate.kills += 1
    event = report(state, Happening.DIED, wizard)
    event.cause, event.spell, event.other = wizard.cause, wizard.blamed_spell, wizard.blame
    state.living -= 1
    state.team_living[wizard.team] -= 1
    if state.team_living[wizard.team] == 0:
        state.teams_left -= 1
    if undeath:
        wizard.lich_until = state.tick + undeath
        state.liches += 1
    else:
        _remove(state, wizard)


@rule
def _crumble(state: State, lich: Wizard, cause: Cause) -> None:
    report(state, Happening.CRUMBLED, lich).cause = cause
    state.liches -= 1
    _remove(state, lich)


@rule
def _remove(state: State, wizard: Wizard) -> None:
    wizard.gone = True
    leave_tile(state, wizard)
    strike_off(state.present, wizard)
