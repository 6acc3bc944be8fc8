"""Keeps copies of a match's state along its way, so that a seek never has far to play."""

import copy
import time

import numpy as np

from waizards.engine.records import RecordArray, dtype_of, lazily_zeroed
from waizards.engine.state import State, ViewerOutput

MOST_KEPT = 32
CLOSEST = 0.008  # Seconds of work between two. Most whole matches take less, and so keep none.
_OUTPUT_FROM: int = dtype_of(State).fields["output"][1]  # type: ignore[index]
_EVENTS_FROM: int = _OUTPUT_FROM + dtype_of(ViewerOutput).fields["events"][1]  # type: ignore[index]


class Snapshots:
    """Snapshots fall where the computer's speed puts them, but a seek always reaches the same state."""

    def __init__(self) -> None:
        # By tick, in order: the indexes and values of the words that are not 0.
        self._kept: dict[int, tuple[RecordArray, RecordArray]] = {}
        self._spacing, self._since = CLOSEST, 0.0

    def copy(self) -> "Snapshots":
        twin = copy.copy(self)
        twin._kept = dict(self._kept)
        return twin

    def start_timing(self) -> None:
        self._since = time.thread_time()

    def offer(self, states: RecordArray) -> None:
        """Keep a copy, if it took long enough to get here from the last."""
        if time.thread_time() - self._since < self._spacing:
            return
        used = np.flatnonzero(_words(states) != 0)
        self._kept[int(states["tick"][0])] = used, _words(states)[used]
        if len(self._kept) > MOST_KEPT:
            self._kept, self._spacing = dict(list(self._kept.items())[::2]), self._spacing * 2
        self.start_timing()

    def before(self, tick: int) -> int:
        """Return the tick of the latest snapshot that is not after that tick, or 0."""
        return max((kept for kept in self._kept if kept <= tick), default=0)

    def restore(self, tick: int, states: RecordArray) -> None:
        inspected = int(states["inspected"][0])
        words, (used, values) = _words(states), self._kept[tick]
        words[words != 0] = 0
        words[used] = values
        states["inspected"] = inspected

    def forget_from(self, tick: int) -> None:
        self._kept = {kept: state for kept, state in self._kept.items() if kept < tick}


def copy_of_state(states: RecordArray) -> RecordArray:
    """Return a copy of a state whose events have been taken. Their list, which comes last, is most of it."""
    twin = lazily_zeroed(State)
    words = _words(states, _EVENTS_FROM)
    used = np.flatnonzero(words != 0)  # Pages that are never written cost no memory.
    _words(twin, _EVENTS_FROM)[used] = words[used]
    return twin


def _words(states: RecordArray, end: int = _OUTPUT_FROM) -> RecordArray:
    """Return the state as plain integers, up to that byte or else to the output for a viewer."""
    return states.view(np.uint8)[:end].view(np.int64)
