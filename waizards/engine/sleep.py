"""Lets a wizard that only waits or walks be skipped until something is due for it."""

from waizards.engine.constants import HALFWAY, WALL_GAP
from waizards.engine.enums import Motion
from waizards.engine.grid import ahead, has
from waizards.engine.jit import compiled, inlined
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import add_to_list, wizard_in

AWAKE = 1 << 62  # A tick that never comes.


@compiled
def wake(state: State, wizard: Wizard) -> None:
    """Wake a wizard for the rest of this tick. Whatever changes its motion from outside must call this."""
    if wizard.wake_at != AWAKE:
        wizard.wake_at = AWAKE
        add_to_list(state.awake, wizard)


@inlined
def schedule_wake_ups(state: State) -> None:
    for index in range(state.awake.count):
        wizard = wizard_in(state, state.awake, index)
        wizard.wake_at = _next_due(state, wizard)
    state.awake.count = 0


@compiled
def _next_due(state: State, wizard: Wizard) -> int:
    position = wizard.position
    if wizard.motion == Motion.RESTING:
        return wizard.next_decision
    if wizard.motion == Motion.LEAPING:
        return wizard.leaping_until
    if position.offset < 0:
        milestone = 0
    elif has(state.occupied, ahead(position)):
        return state.tick + 1  # The other may set off this way at any moment.
    else:
        milestone = WALL_GAP if has(state.level.walls, ahead(position)) else HALFWAY
    return state.tick + (milestone - position.offset + wizard.speed - 1) // wizard.speed
