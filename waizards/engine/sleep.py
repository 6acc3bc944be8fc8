"""Keeps the calendar by which whatever only waits or glides is skipped until something is due for it.

The calendar is a ring with a slot for each of the coming ticks. A tick for which nothing has been noted is
skipped whole. It holds nothing that cannot be worked out again, so branches and snapshots ignore it.
"""

from waizards.engine.constants import CALENDAR_TICKS, HALFWAY, SLIDE_SPEED, SLOWEST, WALL_GAP
from waizards.engine.enums import Motion
from waizards.engine.grid import ahead, has, up_to_date
from waizards.engine.jit import compiled, divided, inlined, lowest_bit
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import add_to_list, wizard_in

NEVER = 1 << 62
AWAKE = NEVER  # As a wizard's `wake_at`.
WORD = 64  # Bits.


@compiled
def start_calendar(state: State) -> None:
    """Work out the calendar anew, and the top walking speed by which missiles know how long to sleep."""
    state.calendar.busy, state.top_walking_speed = 0, SLOWEST
    for wizard in state.wizards[: state.wizard_count]:
        speed = wizard.stats.speed + max(wizard.stats.speed_when_hurt, 0)
        if wizard.position.speed < SLIDE_SPEED or state.tick > state.sliding_until:
            speed = max(speed, wizard.position.speed)  # It may have set off before a reload.
        state.top_walking_speed = max(state.top_walking_speed, speed)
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


@inlined
def next_busy_tick(state: State) -> int:
    """Return the next tick that is marked, and take its mark away."""
    busy, slot = state.calendar.busy, _slot(state.tick + 1)
    tick = state.tick + 1 + lowest_bit((busy | busy << CALENDAR_TICKS) >> slot)
    state.calendar.busy = busy & ~(1 << _slot(tick))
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
    return 1 + divided(max(distance - 1, 0), speed)


@inlined
def wake_due_wizards(state: State) -> None:
    """Wake the wizards that are due on this tick, in the order of `state.present`."""
    for word in range(_word_count(state)):
        slots = state.calendar.due[word]
        places, slots[_slot(state.tick)] = slots[_slot(state.tick)], 0
        while places:
            wizard = wizard_in(state, state.present, word * WORD + lowest_bit(places))
            places &= places - 1
            if wizard.wake_at <= state.tick:
                _awaken(state, wizard)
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
            wizard.wake_at = _next_due(state, wizard)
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
    return state.tick + ticks_to_cover(milestone - position.offset, position.speed)
