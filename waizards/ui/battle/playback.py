"""A match against the clock: paused, stepped, sped up or rewound."""

import math

from waizards.arena.frames import TICKS_PER_SECOND, Event, Happening
from waizards.arena.lineup import Lineup
from waizards.arena.match import Match
from waizards.ui.battlefield.view import Battlefield

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)


class Playback:
    """Keeps the match and its picture in step."""

    def __init__(self, match: Match) -> None:
        self.paused = False
        self.speed: float = 1
        self.start(match)

    def start(self, match: Match) -> None:
        self.match = match
        self.field = Battlefield(match.stage)
        self.deaths: list[Event] = []
        self._jump()

    @property
    def aftermath(self) -> float:
        """Seconds since the match ended, or 0."""
        return max(0, self.moment - self.match.tick) / TICKS_PER_SECOND if self.match.over else 0

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(0, SPEEDS.index(self.speed) + steps), len(SPEEDS) - 1)]

    def run(self, seconds: float) -> list[Event]:
        """Lets that much real time pass, and returns what happened."""
        if self.paused:
            return []
        speed = 1 if self.match.over else self.speed
        return self._play_to(self.moment + seconds * speed * TICKS_PER_SECOND)

    def step(self) -> list[Event]:
        self.paused = True
        return self._play_to(math.ceil(self.moment) + 1)

    def seek(self, tick: int) -> None:
        self.match.seek(tick)
        self.deaths = [death for death in self.deaths if death.tick <= self.match.tick]
        self._jump()

    def reload(self, lineup: Lineup) -> None:
        self.match.reload(lineup)
        self._show([])

    def _play_to(self, moment: float) -> list[Event]:
        self.moment, ticks = moment, math.ceil(moment) - self.match.tick
        if ticks <= 0 or self.match.over:
            return []
        events = self.match.advance(ticks)
        self.moment = min(moment, self.match.tick)
        self.deaths += [event for event in events if event.kind is Happening.DIED]
        self._show(events)
        return events

    def _show(self, events: list[Event]) -> None:
        self._restage()
        self.frame = self.match.frame()
        self.field.show(self.frame, events)

    def _jump(self) -> None:
        self._restage()
        self.moment = float(self.match.tick)  # In ticks. It runs on past the end, so that effects play out.
        self.frame = self.match.frame()
        self.field.jump(self.frame)

    def _restage(self) -> None:
        if self.field.stage is not self.match.stage:
            self.field.restage(self.match.stage)
