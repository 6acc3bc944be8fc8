"""Records what happens for a viewer. Unwatched, events go to one slot that nobody reads."""

from waizards.engine.constants import MOST_EVENTS, TILE
from waizards.engine.enums import NOBODY, EventKind
from waizards.engine.grid import column_of, pixels_of, row_of
from waizards.engine.inputs import NO_SPELL
from waizards.engine.jit import compiled
from waizards.engine.state import PackedEvent, Position, State, Wizard


@compiled
def add_event_at(state: State, kind: EventKind, wizard: int, position: Position) -> PackedEvent:
    """Record an event, and return it for the caller to fill in what is particular to its kind."""
    event = state.output.events[state.event_count]
    if state.watched:
        state.event_count = min(state.event_count + 1, MOST_EVENTS - 1)
        event.kind, event.tick, event.wizard = kind, state.tick, wizard
        event.x, event.y = pixels_of(state, position)
        event.direction = position.heading
        event.other, event.spell = NOBODY, NO_SPELL
        event.amount = event.cause = event.verb = 0
    return event


@compiled
def add_event(state: State, kind: EventKind, wizard: Wizard) -> PackedEvent:
    return add_event_at(state, kind, wizard.number, wizard.position)


@compiled
def add_event_on_tile(state: State, kind: EventKind, wizard: Wizard, tile: int) -> PackedEvent:
    event = add_event(state, kind, wizard)
    event.x, event.y = column_of(tile) * TILE, row_of(tile) * TILE
    return event
