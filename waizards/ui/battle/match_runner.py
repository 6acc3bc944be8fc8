"""Plays a costly match on threads, so that the window does not wait for it.

One tick of such a match can take longer than a frame. The engine releases the interpreter's lock while it
plays. Each thread has a copy of the match, so the window can read the original at any time.
"""

from collections.abc import Callable
from threading import Event as Flag

from waizards.jobs.thread_task import Result, ThreadTask
from waizards.sim.frames import Event
from waizards.sim.match import Match

Work = Callable[[Match], list[Event] | None]
Then = Callable[[list[Event]], None]

FORECAST_SECONDS = 0.1  # At a time, so that a match that is no longer on show stops using the processor.
PLAY_NICENESS, FORECAST_NICENESS = 5, 10  # On two cores, one of these threads shares a core with the window.


class _Task(ThreadTask[Result]):
    """This task has a flag, which is set once its result is no longer wanted."""

    def __init__(self, function: Callable[[], Result], unwanted: Flag, niceness: int) -> None:
        super().__init__(function, niceness)
        self.unwanted = unwanted


class MatchRunner:
    """A runner does one piece of work on a match at a time, and forecasts the match meanwhile."""

    def __init__(self) -> None:
        self._wanted: tuple[Work, Then] | None = None
        self._working: _Task[tuple[Match, list[Event]]] | None = None
        self._forecasting: _Task[Match] | None = None
        self._old_states: list[object] = []  # Freeing one takes a millisecond, so the next thread does it.

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def submit(self, match: Match, work: Work, then: Then) -> None:
        """Do that work in place of any other. `poll` calls `then` with its events once the match has it."""
        self.abandon_work()
        self._wanted = work, then
        self._start_work(match)

    def abandon_work(self) -> None:
        """Drop the work in hand. Call this before changing the match directly."""
        self._wanted = None
        if self._working:
            self._working.unwanted.set()

    def abandon_forecast(self) -> None:
        if self._forecasting:
            self._forecasting.unwanted.set()

    def poll(self, match: Match) -> None:
        """Bring what has been finished into the match, and start what comes next."""
        if (task := self._working) and task.future.done():
            self._working = None
            if self._wanted and not task.unwanted.is_set():
                (_, then), self._wanted = self._wanted, None
                played, events = task.future.result()
                self._old_states.append(match.catch_up_with(played))
                then(events)
        self._start_work(match)
        self._poll_forecast(match)

    def _start_work(self, match: Match) -> None:
        if self._working or not self._wanted:
            return
        (work, _), unwanted = self._wanted, Flag()

        def play() -> tuple[Match, list[Event]]:
            self._old_states.clear()
            copy = match.copy(unwanted)
            return copy, work(copy) or []

        self._working = _Task(play, unwanted, PLAY_NICENESS)

    def _poll_forecast(self, match: Match) -> None:
        task, self._forecasting = self._forecasting, None
        if task and not task.future.done():
            self._forecasting = task
            return
        if task and not task.unwanted.is_set():
            ahead, unwanted = task.future.result(), task.unwanted
            match.learn_from(ahead)
        elif not match.known_forecast:
            ahead = match.copy_to_look_ahead(unwanted := Flag())
        if not match.known_forecast:
            self._forecasting = _Task(lambda: ahead.look_ahead(FORECAST_SECONDS), unwanted, FORECAST_NICENESS)
