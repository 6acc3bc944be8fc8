"""Plays the sounds of the interface and of a match, and limits how many play at once."""

import time
from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
import pygame

from waizards.sim.frames import Cause, Event, EventKind
from waizards.ui.art.sound_synthesis import RATE, RECIPES
from waizards.ui.art.spell_styles import style_of

VOICES = 6  # For a match. The interface has one more, so that a battle never drowns it.
SOONEST_REPEAT = 0.09  # Seconds.
LOUDEST = 0.5  # Of what the device can play, leaving room for several at once.

BY_KIND = {
    EventKind.LANDED: "boom",
    EventKind.BURST: "shatter",
    EventKind.ABSORBED: "ward",
    EventKind.VANISHED: "warp",
    EventKind.BOUNCED: "warp",
    EventKind.BURNED: "flame",
    EventKind.PARRIED: "parry",
    EventKind.DODGED: "sweep",
    EventKind.CAPTURED: "capture",
    EventKind.PICKED_UP: "pick_up",
    EventKind.DROPPED: "drop",
    EventKind.DELIVERED: "deliver",
    EventKind.RETURNED: "return",
}
PRIORITY_SOUNDS = ("capture", "deliver", "death", "fall", "boom", "beam")


def sound_of(event: Event) -> str | None:
    match event.kind:
        case EventKind.CAST:
            return style_of(event.spell).effect
        case EventKind.HURT:
            return None if event.cause is Cause.POISON else "hit"
        case EventKind.DIED | EventKind.CRUMBLED:
            return "fall" if event.cause is Cause.FALL else "death"
    return BY_KIND.get(event.kind)


def make_all_samples() -> None:
    """Synthesize every sound ahead of need, since the longest takes half a frame."""
    for name in RECIPES:
        _samples(name)


@cache
def _samples(name: str) -> bytes:
    return (RECIPES[name]() * LOUDEST * np.iinfo(np.int16).max).astype(np.int16).tobytes()


class Sounds:
    """The audio device is opened on first use. Without one, nothing is heard."""

    def __init__(self, volume: float = 0.6) -> None:
        self.volume = volume  # From 0, which is silent, to 1.
        self._made: dict[str, pygame.mixer.Sound] = {}
        self._last_played: dict[str, float] = {}

    def play(self, name: str) -> None:
        """Play one of the interface's sounds: click, buy, sell, merge, win, lose or error."""
        if self.volume > 0 and self._channels:
            self._start(name, self._channels[0], self.volume)

    def play_events(self, events: Iterable[Event]) -> None:
        """Play the sounds of a match's latest events."""
        if self.volume <= 0 or not self._channels:
            return
        now = time.monotonic()
        names = {name for name in map(sound_of, events) if name}
        free = [channel for channel in self._channels[1:] if not channel.get_busy()]
        for name in sorted(names, key=lambda name: (name not in PRIORITY_SOUNDS, name)):
            if free and now >= self._last_played.get(name, 0) + SOONEST_REPEAT:
                self._last_played[name] = now
                crowding = 1 - len(free) / VOICES
                self._start(name, free.pop(), self.volume * (1 - crowding / 2))

    @cached_property
    def _channels(self) -> list[pygame.mixer.Channel]:
        try:
            # SDL converts to whatever the device wants, so the samples can be made in one format.
            pygame.mixer.init(RATE, -16, channels=1, buffer=512, allowedchanges=0)
        except pygame.error:
            return []
        return [pygame.mixer.Channel(number) for number in range(VOICES + 1)]

    def _start(self, name: str, channel: pygame.mixer.Channel, volume: float) -> None:
        if name not in self._made:
            self._made[name] = pygame.mixer.Sound(buffer=_samples(name))
        channel.play(self._made[name])
        channel.set_volume(volume)
