"""A match against the clock: paused, stepped, sped up or rewound."""

import math

from waizards.script.syntax.tree import Block
from waizards.sim.decision_trace import DecisionTrace
from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Event, EventKind
from waizards.sim.lineup import Lineup
from waizards.sim.match import Match
from waizards.sim.replays.recorded_frames import RecordedMatch
from waizards.spellbook.differences import rules_notice
from waizards.ui.battlefield.view import Battlefield

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)

Reel = Match | RecordedMatch


class Playback:
    """Keeps the match and its picture in step."""

    def __init__(self, reel: Reel) -> None:
        self.paused = False
        self.held = False  # By the timeline's knob.
        self.speed: float = 1
        self.stops: set[tuple[int, Block]] = set()  # Blocks that pause it by firing, each with its number.
        self.start(reel)

    def start(self, reel: Reel) -> None:
        self.reel = reel
        self.field = Battlefield(reel.stage)
        self.rules_notice = rules_notice(reel.spellbook)
        self.selected: int | None = None
        self._pupil = NOBODY
        self.deaths: list[Event] = []
        self.bleed_from = min(map(min, reel.stage.bleed_ticks))
        self.furthest = 0  # The latest tick that has been shown.
        self._jump()

    @property
    def match(self) -> Match:
        """For an owner that never shows a mere film."""
        assert isinstance(self.reel, Match)
        return self.reel

    @property
    def aftermath(self) -> float:
        """Seconds since the match ended, or 0."""
        return max(0, self.moment - self.reel.tick) / TICKS_PER_SECOND if self.reel.over else 0

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(0, SPEEDS.index(self.speed) + steps), len(SPEEDS) - 1)]

    def select(self, wizard: int | None) -> None:
        if wizard != self.selected and isinstance(self.reel, Match):
            self.reel.inspect(self._pupil if wizard is None else wizard)
        self.selected = wizard

    def mind(self, pupil: int) -> None:
        """In this match, that wizard's decisions are noted whenever none is selected."""
        self._pupil = pupil
        if self.selected is None:
            self.match.inspect(pupil)

    def run(self, seconds: float) -> list[Event]:
        """Lets that much real time pass, and returns what happened."""
        if self.paused:
            return []
        speed = 1 if self.reel.over else self.speed
        return self._play_to(self.moment + seconds * speed * TICKS_PER_SECOND)

    def step(self) -> list[Event]:
        self.paused = True
        return self._play_to(math.ceil(self.moment) + 1)

    def seek(self, tick: int) -> None:
        self.reel.seek(tick)
        self.deaths = [death for death in self.deaths if death.tick <= self.reel.tick]
        self._jump()

    def next_decision(self) -> None:
        """Of the selected wizard."""
        self.paused = True
        self._show(self.match.advance_until(lambda thought: True))
        self.moment = float(self.match.tick)

    def previous_decision(self) -> None:
        match, self.paused = self.match, True
        match.seek(match.tick - 1)
        while not (thought := match.thought()) and match.tick:  # A reload forgets the decision before it.
            match.seek(max(tick for tick in match.lineups if tick <= match.tick) - 1)
        self.seek(thought.tick if thought else 0)

    def reload(self, lineup: Lineup) -> None:
        self.match.reload(lineup)
        self.furthest = self.match.tick
        self._show([])

    def _play_to(self, moment: float) -> list[Event]:
        reel, goal, events = self.reel, math.ceil(moment), []
        self.moment = moment
        if goal <= reel.tick or reel.over:
            return []
        if self.stops and self.selected is not None and isinstance(reel, Match):
            events = reel.advance_until(self._stops_at, goal - reel.tick)
            if (thought := reel.thought()) and thought.tick == reel.tick and self._stops_at(thought):
                self.paused, moment, goal = True, reel.tick, reel.tick
        events += reel.advance(goal - reel.tick)
        self.moment = min(moment, reel.tick)
        self._show(events)
        return events

    def _stops_at(self, thought: DecisionTrace) -> bool:
        blocks, fired = thought.blocks, thought.fired
        return any(blocks[number : number + 1] == (block,) and fired[number] for number, block in self.stops)

    def _show(self, events: list[Event]) -> None:
        self.deaths += [event for event in events if event.kind is EventKind.DIED]
        self._catch_up()
        self.field.show(self.frame, events)

    def _jump(self) -> None:
        self._catch_up()
        self.moment = float(self.reel.tick)  # In ticks. It runs on past the end, so that effects play out.
        self.field.jump(self.frame)

    def _catch_up(self) -> None:
        self.frame, self.furthest = self.reel.frame(), max(self.furthest, self.reel.tick)
        if self.field.stage is not self.reel.stage:
            self.field.restage(self.reel.stage)
