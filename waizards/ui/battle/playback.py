"""Plays a match in real time, and pauses, steps, speeds up or rewinds it."""

import math
import time
from collections.abc import Callable, Collection
from functools import partial
from itertools import compress
from typing import Any

from waizards.script.syntax.tree import Block
from waizards.script.syntax.walking import BlockPath
from waizards.sim.decision_trace import DecisionTrace
from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Event, EventKind
from waizards.sim.lineup import Lineup
from waizards.sim.match import Match
from waizards.sim.match_report import MatchReport
from waizards.sim.replays.recorded_frames import RecordedMatch
from waizards.spellbook.differences import rules_notice
from waizards.ui.battle.highlights import Highlights
from waizards.ui.battle.match_runner import MatchRunner, Then
from waizards.ui.battlefield.view import Battlefield

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
NOTICEABLE_SECONDS = 0.25

MatchSource = Match | RecordedMatch
Breakpoint = tuple[BlockPath, Block]  # A block as written, so one in a routine stops wherever that is run.


class Playback:
    """A playback keeps a match, live or recorded, in step with its picture.

    With `may_use_threads`, a costly match is played in the background, and `poll` must be called every frame.
    """

    def __init__(self, source: MatchSource, may_use_threads: bool = False) -> None:
        self._may_use_threads, self._runner = may_use_threads, MatchRunner()
        self._sought: int | None = None
        self._asked_at = 0.0
        self.paused = False
        self.held = False  # True while the player drags the timeline.
        self.speed: float = 1
        self.stops: set[Breakpoint] = set()
        self.start(source)

    def start(self, source: MatchSource) -> None:
        self._runner.abandon_work()
        self._runner.abandon_forecast()
        self.source = source
        self._unheard: list[Event] = []  # Played, but not yet returned by `run` or `step`.
        self.field = Battlefield(source.scene)
        self.rules_notice = rules_notice(source.spellbook)
        self.selected: int | None = None
        self._traced = NOBODY
        self.highlights = Highlights(source)
        self.bleed_from = min(map(min, source.scene.bleed_ticks))
        self.furthest = 0  # The latest tick that has been shown.
        self._jump()

    def switch_to(self, match: Match) -> None:
        """Show another course of the same match, in which the same wizard is traced by default."""
        traced = self._traced
        self.start(match)
        self.trace_by_default(traced)

    @property
    def match(self) -> Match:
        """Return the live match. The source must not be a recording."""
        assert isinstance(self.source, Match)
        return self.source

    @property
    def seconds_since_end(self) -> float:
        """Return the seconds since the match ended, or 0."""
        return max(0, self.moment - self.source.tick) / TICKS_PER_SECOND if self.source.over else 0

    @property
    def target(self) -> int | None:
        """Return the wizard that the selected one's latest decision was about, if any."""
        live = self.selected is not None and isinstance(self.source, Match)
        decision = self.match.last_decision() if live else None
        return decision.target if decision and decision.target != NOBODY else None

    @property
    def forecast(self) -> MatchReport | None:
        """Return how the match will have gone, unless that is still being worked out."""
        return self.match.known_forecast if self._in_background else self.source.forecast()

    @property
    def is_busy(self) -> bool:
        """Return whether a costly match has yet to get where it was sent."""
        return self._runner.busy

    @property
    def is_lagging(self) -> bool:
        """Return whether the match has kept the picture waiting for long enough to notice."""
        return self._runner.busy and time.monotonic() - self._asked_at > NOTICEABLE_SECONDS

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(0, SPEEDS.index(self.speed) + steps), len(SPEEDS) - 1)]

    def select(self, wizard: int | None) -> None:
        if wizard != self.selected and isinstance(self.source, Match):
            self._inspect(self._traced if wizard is None else wizard)
        self.selected = wizard

    def trace_by_default(self, wizard: int) -> None:
        """Trace that wizard's decisions whenever none is selected, until another match starts."""
        self._traced = wizard
        if self.selected is None:
            self._inspect(wizard)

    def poll(self) -> bool:
        """Show what has been played in the background, and return whether more is to come."""
        if not self._in_background:
            return self.highlights.look_ahead()
        self._runner.poll(self.match)
        return self._runner.busy or not self.match.known_forecast

    def run(self, seconds: float) -> list[Event]:
        """Let that much real time pass, and return what happened."""
        if self.paused:
            return []
        speed = 1 if self.source.over else self.speed
        return self._play_to(self.moment + seconds * speed * TICKS_PER_SECOND)

    def step(self) -> list[Event]:
        self.paused = True
        return self._play_to(math.ceil(self.moment) + 1)

    def seek(self, tick: int) -> None:
        if not (self._runner.busy and tick == self._sought):
            self._do(lambda source: source.seek(tick), self._show_jump)
            self._sought = tick

    def next_decision(self) -> None:
        """Play up to the selected wizard's next decision, and pause."""

        def show(events: list[Event]) -> None:
            self._show(events)
            self.moment = float(self.source.tick)

        self.paused = True
        if not self._runner.busy:
            self._do(lambda match: match.advance_until(lambda decision: True), show)

    def previous_decision(self) -> None:
        self.paused = True
        self._do(_seek_previous_decision, self._show_jump)

    def reload(self, lineup: Lineup) -> None:
        self._runner.abandon_work()
        self._runner.abandon_forecast()
        self.match.begin_reload(lineup)
        self.furthest = self.match.tick
        self.highlights.restart_from(self.match.tick)
        self._show([])
        self._do(lambda match: match.seek(match.tick), self._show)

    @property
    def _in_background(self) -> bool:
        return self._may_use_threads and isinstance(self.source, Match) and self.source.is_costly

    def _do(self, work: Callable[[Any], list[Event] | None], then: Then) -> None:
        """Do that work on the source and call `then`. For a costly match, both happen later."""
        self._sought = None
        if self._in_background:
            self._asked_at = time.monotonic()
            self._runner.submit(self.match, work, then)
        else:
            then(work(self.source) or [])

    def _inspect(self, wizard: int) -> None:
        unfinished_seek = self._sought if self._runner.busy else None
        self._runner.abandon_work()
        self.match.begin_inspecting(wizard)
        if unfinished_seek is None:
            self._do(lambda match: match.seek(match.tick), lambda events: self._catch_up())
        else:
            self.seek(unfinished_seek)

    def _play_to(self, moment: float) -> list[Event]:
        if self._runner.busy:
            return []
        ticks = math.ceil(moment) - self.source.tick
        if ticks <= 0 or self.source.over:
            self.moment = moment
            return []
        live = self.selected is not None and isinstance(self.source, Match)
        stops = frozenset(self.stops if live else ())

        def play(match: Match) -> list[Event]:
            goal = match.tick + ticks
            events = match.advance_until(partial(_stops_at, stops), ticks) if stops else []
            return events if _has_stopped(stops, match) else events + match.advance(goal - match.tick)

        def show(events: list[Event]) -> None:
            self.moment = min(moment, self.source.tick)
            if stops and _has_stopped(stops, self.match):
                self.paused, self.moment = True, self.source.tick
            self._show(events)
            self._unheard = events

        if self._in_background:
            ticks = min(ticks, self.match.ticks_at_a_time)
        self._do(play, show)
        events, self._unheard = self._unheard, []
        return events

    def _show_jump(self, events: list[Event]) -> None:
        self._jump()

    def _show(self, events: list[Event]) -> None:
        self.highlights.note(events)
        self._catch_up()
        self.field.show(self.frame, events)
        self._show_win_on_score()

    def _jump(self) -> None:
        self._catch_up()
        self.moment = float(self.source.tick)  # In ticks. It runs on past the end, so that effects play out.
        earlier = self.highlights.until(self.source.tick)
        self.field.jump(self.frame, (event for event in earlier if event.kind is EventKind.DIED))
        self._show_win_on_score()

    def _show_win_on_score(self) -> None:
        if self.source.over and self.source.scene.mode.is_scored:
            self.field.finish({self.source.forecast().winner})

    def _catch_up(self) -> None:
        self.frame, self.furthest = self.source.frame(), max(self.furthest, self.source.tick)
        if self.field.scene is not self.source.scene:
            self.field.change_scene(self.source.scene)


def _seek_previous_decision(match: Match) -> None:
    match.seek(match.tick - 1)
    while not (decision := match.last_decision()) and match.tick:  # A reload forgets the decision before it.
        match.seek(max(tick for tick in match.lineups if tick <= match.tick) - 1)
    match.seek(decision.tick if decision else 0)


def _has_stopped(stops: Collection[Breakpoint], match: Match) -> bool:
    """Return whether the inspected wizard has come to one of the breakpoints on this very tick."""
    decision = match.last_decision() if stops else None
    return decision is not None and decision.tick == match.tick and _stops_at(stops, decision)


def _stops_at(stops: Collection[Breakpoint], decision: DecisionTrace) -> bool:
    fired = compress(decision.blocks, decision.fired)
    return any((each.path, each.block) == stop for each in fired for stop in stops)
