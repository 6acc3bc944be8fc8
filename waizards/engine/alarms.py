"""Letting wizards sleep. One that only waits or walks is left alone until something is due."""

from waizards.engine.compiler import phase, rule
from waizards.engine.grid import ahead, has
from waizards.engine.rolls import called, enrol
from waizards.engine.state import State, Wizard
from waizards.engine.terms import Motion
from waizards.engine.units import HALFWAY, WALL_GAP

AWAKE = 1 << 62  # An alarm that never rings.


@rule
def wake(state: State, wizard: Wizard) -> None:
    """For the rest of this tick. Whatever changes a wizard's motion from outside must call this."""
    if wizard.alarm != AWAKE:
        wizard.alarm = AWAKE
        enrol(state.awake, wizard)


@phase
def set_alarms(state: State) -> None:
    for index in range(state.awake.count):
        wizard = called(state, state.awake, index)
        wizard.alarm = _next_due(state, wizard)
    state.awake.count = 0


@rule
def _next_due(state: State, wizard: Wizard) -> int:
    place = wizard.place
    if wizard.motion == Motion.RESTING:
        return wizard.next_decision
    if wizard.motion == Motion.LEAPING:
        return wizard.leaping_until
    if place.offset < 0:
        milestone = 0
    elif has(state.crowd, ahead(place)):
        return state.tick + 1  # The other may set off this way at any moment.
    else:
        milestone = WALL_GAP if has(state.venue.walls, ahead(place)) else HALFWAY
    return state.tick + (milestone - place.offset + wizard.speed - 1) // wizard.speed
