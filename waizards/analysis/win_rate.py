"""How well a script fights, and whether a change to it helped."""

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
ROUND = 400  # Wizards: 200 duels, or fewer matches of larger teams.
ENOUGH = 4000  # Matches.
LOSSES_KEPT = 20  # For each ring.

Points = NDArray[np.float64]
"""A row for each ring and a column for each match: 1 for a win, and a half for a draw."""


@dataclass(frozen=True)
class WinRateReport:
    """A draw counts as half a win."""

    matches: int
    rate: Estimate
    rates: tuple[float, ...]  # In each ring.
    change: Estimate | None  # From the saved version, over the same matches.
    fired: tuple[float, ...]  # For each block: how often in a match, for one wizard.
    decided: tuple[float, ...]
    losses: tuple[tuple[int, ...], ...]  # In each ring: numbers for `counted_match`.

    @property
    def hardest(self) -> int | None:
        """The ring with the lowest rate, of those in which a match was lost."""
        lost = [ring for ring, losses in enumerate(self.losses) if losses]
        return min(lost, key=self.rates.__getitem__, default=None)


def measure_win_rate(
    rings: Sequence[ScriptSlot], text: str, saved_text: str, enough: int = ENOUGH
) -> Iterator[WinRateReport]:
    """Yields ever surer verdicts on `text`. The rings share a spellbook and a pupil."""
    script = rings[0].read(text)
    rounds = _rounds(rings, script, SEED)
    points, saved_points = np.zeros((len(rings), 0)), np.zeros((len(rings), 0))
    counts = np.zeros((2, len(script.blocks)))
    saved_rounds = None
    while points.size < enough:
        is_first = not points.size
        outcomes, tally = play_counting_blocks(next(rounds), script)
        points = np.hstack([points, _points(rings, outcomes)])
        counts += np.array([tally.fired, tally.decided]) / len(rings[0].seats)
        if is_first:
            yield _verdict(points, counts, None)  # The first figure waits for nothing else.
            with suppress(ScriptError):
                saved = rings[0].read(saved_text)
                saved_rounds = play_rounds(rings, saved, SEED) if saved != script else None
        if saved_rounds:
            saved_points = np.hstack([saved_points, next(saved_rounds)])
        yield _verdict(points, counts, paired_change(points, saved_points) if saved_rounds else None)


def play_rounds(rings: Sequence[ScriptSlot], script: Script, seed: int) -> Iterator[Points]:
    """Yields the script's points in one short round after another, played from both sides of every ring."""
    return (_points(rings, play(bouts)) for bouts in _rounds(rings, script, seed))


def counted_match(ring: ScriptSlot, script: Script, number: int) -> Match:
    """Returns one of the matches that `measure_win_rate` counts in that ring, to be watched."""
    return Match(side_of(ring, number).seat(script), _seed_of_side(SEED, number % 2), number // 2)


def side_of(ring: ScriptSlot, number: int) -> ScriptSlot:
    """Returns the ring as it is in the match of that number. The sides take turns."""
    return ring.both_sides()[number % 2]


def _seed_of_side(seed: int, side: int) -> int:
    return 2 * seed + side


def _rounds(rings: Sequence[ScriptSlot], script: Script, seed: int) -> Iterator[list[MatchSeries]]:
    """Yields rounds without end. Each has two bouts of equal length for every ring, one from each side."""
    length = ceil(ROUND / sum(2 * ring.lineup.wizards for ring in rings))
    sides = [
        (turned.seat(script), _seed_of_side(seed, side))
        for ring in rings
        for side, turned in enumerate(ring.both_sides())
    ]
    for first in count(0, length):
        yield [MatchSeries(lineup, side_seed, length, first) for lineup, side_seed in sides]


def _points(rings: Sequence[ScriptSlot], outcomes: Sequence[SeriesResult]) -> Points:
    """Scores a round, with each ring's matches in the order of their numbers."""
    pairs = zip(rings, outcomes[::2], outcomes[1::2], strict=True)
    return np.array([np.ravel([side.points(ring.team) for side in sides], "F") for ring, *sides in pairs])


def _verdict(points: Points, counts: NDArray[np.float64], change: Estimate | None) -> WinRateReport:
    fired, decided = (counts / points.size).tolist()
    losses = tuple(tuple(np.flatnonzero(row == 0)[:LOSSES_KEPT].tolist()) for row in points)
    rate, rates = win_rate(float(points.sum()), points.size), tuple(points.mean(axis=1).tolist())
    return WinRateReport(points.size, rate, rates, change, tuple(fired), tuple(decided), losses)
