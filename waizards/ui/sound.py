"""Sound effects."""

from collections.abc import Iterable

from waizards.arena.frames import Event


class Sounds:
    def __init__(self, volume: float = 0.6) -> None:
        self.volume = volume  # From 0, which is silent, to 1.

    def play(self, name: str) -> None:
        """One of the interface's sounds: click, buy, sell, merge, win, lose or error."""

    def play_events(self, events: Iterable[Event]) -> None:
        """The sounds of what has just happened in a match."""
