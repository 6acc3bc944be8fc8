"""Measures how often a script wins, and whether a change to it helped."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from math import ceil

import numpy as np
from numpy.typing import NDArray

from waizards.analysis.statistics import Estimate, paired_change, win_rate
from waizards.script.syntax.parser import ScriptError
from waizards.script.syntax.tree import Script
from waizards.sim.batch import MatchSeries, SeriesResult, play, play_counting_blocks
from waizards.sim.match import Match
from waizards.sim.script_slot import ScriptSlot

SEED = 1  # Always the same matches, so that a figure moves only when the script does.
WIZARDS_PER_ROUND = 400  # 200 duels, or fewer matches of larger teams.
ENOUGH_MATCHES = 4000
LOSSES_KEPT = 20  # For each slot.

Points = NDArray[np.float64]
"""Holds a row for each slot and a column for each match: 1 for a win, and a half for a draw."""


@dataclass(frozen=True)
class WinRateReport:
    """A report sums up a script's matches so far. A draw counts as half a win."""

    matches: int
    rate: Estimate
    rates: tuple[float, ...]  # In each slot.
    change: Estimate | None  # From the saved version, over the same matches.
    fired: tuple[float, ...]  # For each block: how often in a match, for one wizard.
    decided: tuple[float, ...]
    losses: tuple[tuple[int, ...], ...]  # In each slot: numbers for `counted_match`.

    @property
    def hardest(self) -> int | None:
        """Return the index of the slot with the lowest rate, among those with a lost match."""
        lost = [slot for slot, losses in enumerate(self.losses) if losses]
        return min(lost, key=self.rates.__getitem__, default=None)


def measure_win_rate(
    slots: Sequence[ScriptSlot], text: str, saved_text: str, enough: int = ENOUGH_MATCHES
) -> Iterator[WinRateReport]:
    """Yield reports on `text` over more and more matches. The slots share a spellbook and a fighter."""
    script = slots[0].parse(text)
    rounds = _rounds(slots, script, SEED)
    points, saved_points = np.zeros((len(slots), 0)), np.zeros((len(slots), 0))
    counts = np.zeros((2, len(script.blocks)))
    saved_rounds = None
    while points.size < enough:
        is_first = not points.size
        outcomes, block_counts = play_counting_blocks(next(rounds), script)
        points = np.hstack([points, _points(slots, outcomes)])
        counts += np.array([block_counts.fired, block_counts.decided]) / len(slots[0].places)
        if is_first:
            yield _report(points, counts, None)  # The first figure waits for nothing else.
            with suppress(ScriptError):
                saved = slots[0].parse(saved_text)
                saved_rounds = play_rounds(slots, saved, SEED) if saved != script else None
        if saved_rounds:
            saved_points = np.hstack([saved_points, next(saved_rounds)])
        yield _report(points, counts, paired_change(points, saved_points) if saved_rounds else None)


def play_rounds(slots: Sequence[ScriptSlot], script: Script, seed: int) -> Iterator[Points]:
    """Yield the script's points in one short round after another, from both sides of every slot."""
    return (_points(slots, play(series)) for series in _rounds(slots, script, seed))


def counted_match(slot: ScriptSlot, script: Script, number: int) -> Match:
    """Return one of the matches that `measure_win_rate` counts in that slot, to be watched."""
    return Match(side_of(slot, number).lineup_with(script), _seed_of_side(SEED, number % 2), number // 2)


def side_of(slot: ScriptSlot, number: int) -> ScriptSlot:
    """Return the slot as it is in the match of that number. The sides take turns."""
    return slot.both_sides()[number % 2]


def _seed_of_side(seed: int, side: int) -> int:
    return 2 * seed + side


def _rounds(slots: Sequence[ScriptSlot], script: Script, seed: int) -> Iterator[list[MatchSeries]]:
    """Yield rounds without end. Each has two series of equal length per slot, one from each side."""
    length = ceil(WIZARDS_PER_ROUND / sum(2 * slot.lineup.wizards for slot in slots))
    sides = [
        (sided.lineup_with(script), _seed_of_side(seed, side))
        for slot in slots
        for side, sided in enumerate(slot.both_sides())
    ]
    for first in count(0, length):
        yield [MatchSeries(lineup, side_seed, length, first) for lineup, side_seed in sides]


def _points(slots: Sequence[ScriptSlot], outcomes: Sequence[SeriesResult]) -> Points:
    """Score a round, with each slot's matches in the order of their numbers."""
    pairs = zip(slots, outcomes[::2], outcomes[1::2], strict=True)
    return np.array([np.ravel([side.points(slot.team) for side in sides], "F") for slot, *sides in pairs])


def _report(points: Points, counts: NDArray[np.float64], change: Estimate | None) -> WinRateReport:
    fired, decided = (counts / points.size).tolist()
    losses = tuple(tuple(np.flatnonzero(row == 0)[:LOSSES_KEPT].tolist()) for row in points)
    rate, rates = win_rate(float(points.sum()), points.size), tuple(points.mean(axis=1).tolist())
    return WinRateReport(points.size, rate, rates, change, tuple(fired), tuple(decided), losses)
