"""The first phase of a tick: wizards walk, slide and land."""

from waizards.engine.alarms import wake
from waizards.engine.casting import land
from waizards.engine.compiler import phase, rule
from waizards.engine.grid import has
from waizards.engine.rolls import called, enrol, trouble
from waizards.engine.state import State, Wizard
from waizards.engine.terms import Motion
from waizards.engine.units import PIXEL, SLIDE_SPEED
from waizards.engine.vitals import when_hurt

SLOWEST = PIXEL // 4


@phase
def move_wizards(state: State) -> None:
    for index in range(state.present.count):
        wizard = called(state, state.present, index)
        wizard.place.offset += wizard.speed
        if state.tick >= wizard.alarm:
            _stir(state, wizard)


@rule
def _stir(state: State, wizard: Wizard) -> None:
    wake(state, wizard)
    if wizard.motion == Motion.LEAPING:
        land(state, wizard)
    elif wizard.motion != Motion.RESTING:
        if wizard.place.offset >= wizard.speed:
            enrol(state.pressing, wizard)
        elif wizard.place.offset >= 0:
            _arrive(state, wizard)


@rule
def start_walking(state: State, wizard: Wizard) -> None:
    speed = when_hurt(wizard, wizard.body.speed, wizard.body.speed_when_hurt)
    if state.tick < wizard.slowed_until:
        speed = speed * (100 - wizard.slow) // 100
    wizard.motion, wizard.speed = Motion.WALKING, min(max(speed, SLOWEST), SLIDE_SPEED)


@rule
def _arrive(state: State, wizard: Wizard) -> None:
    wizard.place.offset = 0
    if wizard.motion == Motion.WALKING:
        wizard.tried = 0
    if not has(state.venue.floor, wizard.place.tile):
        wizard.slide_left = 0
        trouble(state, wizard)
    if wizard.slide_left == 0:
        wizard.motion, wizard.speed = Motion.RESTING, 0
