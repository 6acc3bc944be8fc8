"""Plays a match in real time, and pauses, steps, speeds up or rewinds it."""

import math
from itertools import compress

from waizards.script.syntax.tree import Block
from waizards.script.syntax.walking import BlockPath
from waizards.sim.decision_trace import DecisionTrace
from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Event, EventKind
from waizards.sim.lineup import Lineup
from waizards.sim.match import Match
from waizards.sim.replays.recorded_frames import RecordedMatch
from waizards.spellbook.differences import rules_notice
from waizards.ui.battlefield.view import Battlefield

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)

MatchSource = Match | RecordedMatch
Breakpoint = tuple[BlockPath, Block]  # A block as written, so one in a routine stops wherever that is run.


class Playback:
    """A playback keeps a match, live or recorded, in step with its picture."""

    def __init__(self, source: MatchSource) -> None:
        self.paused = False
        self.held = False  # True while the player drags the timeline.
        self.speed: float = 1
        self.stops: set[Breakpoint] = set()
        self.start(source)

    def start(self, source: MatchSource) -> None:
        self.source = source
        self.field = Battlefield(source.scene)
        self.rules_notice = rules_notice(source.spellbook)
        self.selected: int | None = None
        self._traced = NOBODY
        self.deaths: list[Event] = []
        self.bleed_from = min(map(min, source.scene.bleed_ticks))
        self.furthest = 0  # The latest tick that has been shown.
        self._jump()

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

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(0, SPEEDS.index(self.speed) + steps), len(SPEEDS) - 1)]

    def select(self, wizard: int | None) -> None:
        if wizard != self.selected and isinstance(self.source, Match):
            self.source.inspect(self._traced if wizard is None else wizard)
        self.selected = wizard

    def trace_by_default(self, wizard: int) -> None:
        """Trace that wizard's decisions whenever none is selected, until another match starts."""
        self._traced = wizard
        if self.selected is None:
            self.match.inspect(wizard)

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
        self.source.seek(tick)
        self.deaths = [death for death in self.deaths if death.tick <= self.source.tick]
        self._jump()

    def next_decision(self) -> None:
        """Play up to the selected wizard's next decision, and pause."""
        self.paused = True
        self._show(self.match.advance_until(lambda decision: True))
        self.moment = float(self.match.tick)

    def previous_decision(self) -> None:
        match, self.paused = self.match, True
        match.seek(match.tick - 1)
        while (
            not (decision := match.last_decision()) and match.tick
        ):  # A reload forgets the decision before it.
            match.seek(max(tick for tick in match.lineups if tick <= match.tick) - 1)
        self.seek(decision.tick if decision else 0)

    def reload(self, lineup: Lineup) -> None:
        self.match.reload(lineup)
        self.furthest = self.match.tick
        self._show([])

    def _play_to(self, moment: float) -> list[Event]:
        source, goal, events = self.source, math.ceil(moment), []
        self.moment = moment
        if goal <= source.tick or source.over:
            return []
        if self.stops and self.selected is not None and isinstance(source, Match):
            events = source.advance_until(self._stops_at, goal - source.tick)
            if (
                (decision := source.last_decision())
                and decision.tick == source.tick
                and self._stops_at(decision)
            ):
                self.paused, moment, goal = True, source.tick, source.tick
        events += source.advance(goal - source.tick)
        self.moment = min(moment, source.tick)
        self._show(events)
        return events

    def _stops_at(self, decision: DecisionTrace) -> bool:
        fired = compress(decision.blocks, decision.fired)
        return any((each.path, each.block) == stop for each in fired for stop in self.stops)

    def _show(self, events: list[Event]) -> None:
        self.deaths += [event for event in events if event.kind is EventKind.DIED]
        self._catch_up()
        self.field.show(self.frame, events)

    def _jump(self) -> None:
        self._catch_up()
        self.moment = float(self.source.tick)  # In ticks. It runs on past the end, so that effects play out.
        self.field.jump(self.frame)

    def _catch_up(self) -> None:
        self.frame, self.furthest = self.source.frame(), max(self.furthest, self.source.tick)
        if self.field.scene is not self.source.scene:
            self.field.change_scene(self.source.scene)
