"""Keeps the events that the feed and the timeline show: deaths, and what happens to objectives."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import attrgetter

from waizards.sim.frames import TICKS_PER_SECOND, Event, EventKind
from waizards.sim.match import Match
from waizards.sim.replays.recorded_frames import RecordedMatch

SCORING = EventKind.CAPTURED, EventKind.DELIVERED
KEPT = frozenset({EventKind.DIED, EventKind.PICKED_UP, EventKind.DROPPED, *SCORING})
WIZARD_TICKS_A_FRAME = 16 * TICKS_PER_SECOND


class Highlights:
    """Highlights are noted as they are shown.

    A match for score is also played ahead, a little each frame, because a seek reports no events and the
    match's report names only the deaths from which a wizard never returned.
    """

    def __init__(self, source: Match | RecordedMatch) -> None:
        self.events: list[Event] = []  # In order of time.
        self._source = source
        self.restart_from(0)

    def restart_from(self, tick: int) -> None:
        """Forget what comes after that tick, since a reload or an override has changed it."""
        self.events, source = self.until(tick), self._source
        self._overrides = source.overrides if isinstance(source, Match) else ()
        is_costly = isinstance(source, Match) and source.is_costly
        self._ahead = source.fresh_copy() if source.scene.mode.is_scored and not is_costly else None

    def note(self, events: Iterable[Event]) -> None:
        if kept := [event for event in events if event.kind in KEPT]:
            self.events = sorted(dict.fromkeys(self.events + kept), key=attrgetter("tick"))

    def look_ahead(self) -> bool:
        """Play a little further ahead, and return whether there is more to play."""
        if isinstance(self._source, Match) and self._source.overrides != self._overrides:
            self.restart_from(self._source.tick)
        if not self._ahead or self._ahead.over:
            return False
        self.note(self._ahead.advance(WIZARD_TICKS_A_FRAME // len(self._ahead.scene.players)))
        return True

    def until(self, tick: int) -> list[Event]:
        return self.events[: bisect_right(self.events, tick, key=attrgetter("tick"))]
