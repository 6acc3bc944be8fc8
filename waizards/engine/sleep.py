"""Keeps the calendar by which whatever only waits or glides is skipped until something is due for it.

The calendar is a ring with a slot for each of the coming ticks. A tick for which nothing has been noted is
skipped whole. It holds nothing that cannot be worked out again, so branches and snapshots ignore it.
"""

from collections.abc import Callable
from enum import IntEnum, auto

import numpy as np

from waizards.engine.constants import CALENDAR_TICKS, HALFWAY, PIXEL, SLIDE_SPEED, SLOWEST, WALL_GAP
from waizards.engine.enums import Motion
from waizards.engine.grid import ahead, has, up_to_date
from waizards.engine.jit import compiled, divided, inlined, lowest_bit, not_inlined
from waizards.engine.spells.cooldowns import BASIC, spell_of
from waizards.engine.spells.shapes import furthest_reach
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import add_to_list, wizard_in
from waizards.spellbook.spells import FASTEST_MISSILE

NEVER = 1 << 62
AWAKE = NEVER  # As a wizard's `wake_at`.
WORD = 64  # Bits.
_FASTEST_CLOSING = FASTEST_MISSILE * PIXEL + SLIDE_SPEED  # A missile and a wizard, head on.
# Of each speed, in units of 2**-32. Multiplying is quicker than dividing, and as exact over any level.
_RECIPROCALS = (1 << 32) // np.arange(_FASTEST_CLOSING + 1).clip(1) + 1


class Milestone(IntEnum):
    """A milestone is what a sleeping wizard is woken for."""

    DECIDE = 0
    LAND = auto()  # From a leap.
    ARRIVE = auto()  # At the centre of its tile.
    LEAVE = auto()  # Its tile, unless something is in the way.


@not_inlined
def start_calendar(state: State) -> None:
    """Work out the calendar anew, with the limits over all wizards by which work is skipped."""
    state.calendar.busy, state.calendar.next_busy = 0, state.tick + 1
    state.top_walking_speed, state.poisoned_until, state.longest_reach = SLOWEST, 0, 0
    for wizard in state.wizards[: state.wizard_count]:
        speed = wizard.stats.speed + max(wizard.stats.speed_when_hurt, 0)
        if wizard.position.speed < SLIDE_SPEED or state.tick > state.sliding_until:
            speed = max(speed, wizard.position.speed)  # It may have set off before a reload.
        state.top_walking_speed = max(state.top_walking_speed, min(speed, SLIDE_SPEED))
        state.poisoned_until = max(state.poisoned_until, wizard.poisoned_until)
        state.longest_reach = max(state.longest_reach, furthest_reach(spell_of(state, wizard, BASIC)))
    note_all_wizards(state)
    wake_missiles(state)


@compiled
def note_all_wizards(state: State) -> None:
    """Note when each wizard is due. Whatever changes the order of `state.present` must call this."""
    for word in range(_word_count(state)):
        state.calendar.due[word].fill(0)
    for place in range(state.present.count):
        wizard = wizard_in(state, state.present, place)
        wizard.place = place
        state.present_tiles[place], state.present_teams[place] = wizard.position.tile, wizard.team
        if wizard.wake_at != AWAKE:
            _note_wizard(state, wizard)


@inlined
def mark_busy(state: State, tick: int) -> None:
    """See that a later tick is played. One beyond the ring must be marked again on each tick till then."""
    state.calendar.busy |= 1 << _slot(tick)
    if tick < state.calendar.next_busy:  # Not `min`, which would make the next tick wait for this one's sums.
        state.calendar.next_busy = tick


@inlined
def take_next_busy_tick(state: State) -> int:
    """Return the next tick that is marked, take its mark away, and find the one after it."""
    calendar, tick = state.calendar, state.calendar.next_busy
    calendar.busy &= ~(1 << _slot(tick))
    coming = (calendar.busy | calendar.busy << CALENDAR_TICKS) >> _slot(tick)
    calendar.next_busy = tick + lowest_bit(coming | 1 << CALENDAR_TICKS - 1)
    return tick


@inlined
def is_on_beat(state: State, period: int) -> bool:
    """Return whether this tick is a multiple of the period, and see that the next such is played."""
    last_beat = divided(state.tick, period) * period
    mark_busy(state, last_beat + period)
    return last_beat == state.tick


@inlined
def ticks_to_cover(distance: int, speed: int) -> int:
    """Return the ticks that it takes to go at least so far, which are never fewer than 1."""
    return 1 + (max(distance - 1, 0) * int(_RECIPROCALS[speed]) >> 32)


@inlined
def wake_due_wizards(state: State, move: Callable[[State, Wizard], None]) -> None:
    """Wake and move each wizard that is due on this tick, in the order of `state.present`."""
    for word in range(_word_count(state)):
        slots = state.calendar.due[word]
        places, slots[_slot(state.tick)] = slots[_slot(state.tick)], 0
        while places:
            wizard = wizard_in(state, state.present, word * WORD + lowest_bit(places))
            places &= places - 1
            if wizard.wake_at <= state.tick:
                _awaken(state, wizard)
                move(state, wizard)
            else:  # It was woken meanwhile, or is due on a later turn of the ring.
                _note_wizard(state, wizard)


@compiled
def wake(state: State, wizard: Wizard) -> None:
    """Wake a wizard for the rest of this tick. Whatever changes its motion from outside must call this."""
    if wizard.wake_at != AWAKE:
        _awaken(state, wizard)
    wake_missiles(state)


@compiled
def wake_missiles(state: State) -> None:
    """Have every missile look round again, as a wizard or a wall may be where it could not foresee."""
    for missile in state.missiles[: state.missile_count]:
        missile.wake_at = 0
    state.missiles_wake_at = 0
    mark_busy(state, state.tick + 1)


@inlined
def schedule_wake_ups(state: State) -> None:
    for index in range(state.awake.count):
        wizard = wizard_in(state, state.awake, index)
        wizard.wake_at = 0
        if not wizard.gone:
            wizard.wakes_to, wizard.wake_at = _next_milestone(state, wizard)
            _note_wizard(state, wizard)
    state.awake.count = 0


@inlined
def _awaken(state: State, wizard: Wizard) -> None:
    wizard.wake_at = AWAKE
    up_to_date(state, wizard.position)
    add_to_list(state.awake, wizard)


@inlined
def _note_wizard(state: State, wizard: Wizard) -> None:
    tick = max(wizard.wake_at, state.tick + 1)
    state.calendar.due[divided(wizard.place, WORD)][_slot(tick)] |= 1 << (wizard.place & WORD - 1)
    mark_busy(state, tick)


@inlined
def _slot(tick: int) -> int:
    """Return a tick's place in the calendar's ring."""
    return tick & CALENDAR_TICKS - 1


@inlined
def _word_count(state: State) -> int:
    """Return how many integers it takes to have a bit for each wizard."""
    return divided(state.wizard_count + WORD - 1, WORD)


@inlined
def _next_milestone(state: State, wizard: Wizard) -> tuple[Milestone, int]:
    """Return what the wizard must next be woken for, and on which tick."""
    position = wizard.position
    if wizard.motion == Motion.RESTING:
        return Milestone.DECIDE, wizard.next_decision
    if wizard.motion == Motion.LEAPING:
        return Milestone.LAND, wizard.leaping_until
    if position.offset < 0:
        return Milestone.ARRIVE, state.tick + ticks_to_cover(-position.offset, position.speed)
    if has(state.occupied, ahead(position)):
        return Milestone.LEAVE, state.tick + 1  # The other may set off this way at any moment.
    edge = WALL_GAP if has(state.level.walls, ahead(position)) else HALFWAY
    return Milestone.LEAVE, state.tick + ticks_to_cover(edge - position.offset, position.speed)
