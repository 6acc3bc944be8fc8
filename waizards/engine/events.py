"""Telling a watcher what happens. Unwatched, events are written to one slot that nobody reads."""

from waizards.engine.compiler import rule
from waizards.engine.grid import column_of, position, row_of
from waizards.engine.inputs import NO_SPELL
from waizards.engine.state import Event, Place, State, Wizard
from waizards.engine.terms import NOBODY, Happening
from waizards.engine.units import MOST_EVENTS, TILE


@rule
def report_at(state: State, kind: Happening, wizard: int, place: Place) -> Event:
    """Returns the event, for the caller to fill in what is particular to its kind."""
    event = state.events[state.event_count]
    if state.watched:
        state.event_count = min(state.event_count + 1, MOST_EVENTS - 1)
        event.kind, event.tick, event.wizard = kind, state.tick, wizard
        event.x, event.y = position(place)
        event.direction = place.heading
        event.other, event.spell = NOBODY, NO_SPELL
        event.amount = event.cause = event.verb = 0
    return event


@rule
def report(state: State, kind: Happening, wizard: Wizard) -> Event:
    return report_at(state, kind, wizard.number, wizard.place)


@rule
def report_on_tile(state: State, kind: Happening, wizard: Wizard, tile: int) -> Event:
    event = report(state, kind, wizard)
    event.x, event.y = column_of(tile) * TILE, row_of(tile) * TILE
    return event
