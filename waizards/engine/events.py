"""Records what happens for a viewer. Unwatched, events go to one slot that nobody reads."""

from waizards.engine.constants import MOST_EVENTS, TILE
from waizards.engine.enums import NOBODY, EventKind
from waizards.engine.grid import column_of, pixels_of, row_of
from waizards.engine.inputs import NO_SPELL
from waizards.engine.jit import compiled, inlined, not_inlined
from waizards.engine.state import PackedEvent, Position, State, Wizard


@inlined
def add_event_at(state: State, kind: EventKind, wizard: int, position: Position) -> PackedEvent:
    """Record an event, and return it for the caller to fill in what is particular to its kind."""
    event = state.output.events[state.event_count]
    if state.watched:
        _keep(state, event, kind, wizard, position)
    return event


@not_inlined
def _keep(state: State, event: PackedEvent, kind: EventKind, wizard: int, position: Position) -> None:
    state.event_count = min(state.event_count + 1, MOST_EVENTS - 1)
    event.kind, event.tick, event.wizard = kind, state.tick, wizard
    event.x, event.y = pixels_of(state, position)
    event.direction = position.heading
    event.other, event.spell = NOBODY, NO_SPELL
    event.amount = event.cause = event.verb = 0


@compiled
def add_event(state: State, kind: EventKind, wizard: Wizard) -> PackedEvent:
    return add_event_at(state, kind, wizard.number, wizard.position)


@compiled
def add_event_on_tile(state: State, kind: EventKind, wizard: Wizard, tile: int) -> PackedEvent:
    event = add_event(state, kind, wizard)
    event.x, event.y = column_of(tile) * TILE, row_of(tile) * TILE
    return event
