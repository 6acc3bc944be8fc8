"""Measures how often a script wins, and whether a change to it helped."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from waizards.analysis.statistics import Estimate, paired_change, win_rate
from waizards.jobs.executors import threads
from waizards.script.syntax.parser import ScriptError
from waizards.script.syntax.tree import Script
from waizards.script.syntax.walking import all_blocks
from waizards.sim.batch import BlockCounts, MatchSeries, SeriesResult, play, play_counting_blocks
from waizards.sim.match import Match
from waizards.sim.packed_batch import compiled_script
from waizards.sim.script_slot import ScriptSlot

SEED = 1  # Always the same matches, so that a figure moves only when the script does.
WIZARDS_PER_ROUND = 400  # 200 duels, or fewer matches of larger teams.
ENOUGH_MATCHES = 4000
LOSSES_KEPT = 20  # For each slot.

Points = NDArray[np.float64]
"""Holds a row for each slot and a column for each match: 1 for a win, and a half for a draw."""


class MemberFigures(NamedTuple):
    """The figures say how one wizard that runs a member of a team file fares in an average match."""

    survival: float
    damage: float


@dataclass(frozen=True)
class WinRateReport:
    """A report sums up a script's matches so far. A draw counts as half a win."""

    matches: int
    rate: Estimate
    rates: tuple[float, ...]  # In each slot.
    change: Estimate | None  # From the saved version, over the same matches.
    fired: tuple[float, ...]  # For each of `all_blocks`: how often in a match, for one wizard that has it.
    decided: tuple[float, ...]  # A `when` has the sum of the blocks inside it.
    left_out: frozenset[int]  # The blocks of members for whom the team has no place.
    members: tuple[MemberFigures, ...]  # Of those members of a team file who play.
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
    tally, saved_points = _Tally(slots, script), np.zeros((len(slots), 0))
    saved_rounds = None
    while tally.points.size < enough:
        is_first = not tally.points.size
        play_round = _play_on_two_threads if is_first else play_counting_blocks
        tally.add(*play_round(next(rounds), script))
        if is_first:
            yield tally.report(None)  # The first figure waits for nothing else.
            with suppress(ScriptError):
                saved = slots[0].parse(saved_text)
                saved_rounds = play_rounds(slots, saved, SEED) if saved != script else None
        if saved_rounds:
            saved_points = np.hstack([saved_points, next(saved_rounds)])
        yield tally.report(paired_change(tally.points, saved_points) if saved_rounds else None)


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


def _play_on_two_threads(
    series: Sequence[MatchSeries], script: Script
) -> tuple[list[SeriesResult], BlockCounts]:
    """Return what `play_counting_blocks` does, but sooner."""
    for wizard in script.wizards:
        compiled_script(wizard)  # Or else both threads would.
    half = len(series) // 2
    with threads(1) as pool:
        other_half = pool.submit(play_counting_blocks, series[half:], script)
        outcomes, counts = play_counting_blocks(series[:half], script)
        the_rest, others = other_half.result()
    return outcomes + the_rest, BlockCounts(counts.fired + others.fired, counts.decided + others.decided)


def _points(slots: Sequence[ScriptSlot], outcomes: Sequence[SeriesResult]) -> Points:
    """Score a round, with each slot's matches in the order of their numbers."""
    pairs = zip(slots, outcomes[::2], outcomes[1::2], strict=True)
    return np.array([np.ravel([side.points(slot.team) for side in sides], "F") for slot, *sides in pairs])


class _Tally:
    """A tally adds up the rounds that a script has played, by match, by block and by member."""

    def __init__(self, slots: Sequence[ScriptSlot], script: Script) -> None:
        self.slots, self.script = slots, script
        self.paths = [path for path, _ in all_blocks(script)]
        self.points = np.zeros((len(slots), 0))
        self.fired, self.decided = np.zeros((2, len(self.paths)))
        # For each member: the wizards that have played it, those that survived, and their damage.
        self.played, self.survived, self.dealt = np.zeros((3, len(script.wizards)))

    def add(self, outcomes: Sequence[SeriesResult], counts: BlockCounts) -> None:
        self.points = np.hstack([self.points, _points(self.slots, outcomes)])
        self.fired += counts.fired
        self.decided += counts.decided
        for index, outcome in enumerate(outcomes):
            own = self.slots[index // 2].fighter_numbers
            members = np.arange(len(own)) % len(self.script.wizards)
            np.add.at(self.played, members, outcome.matches)
            np.add.at(self.survived, members, (outcome.by_fighter("deaths")[:, own] == 0).sum(axis=0))
            np.add.at(self.dealt, members, outcome.by_fighter("dealt")[:, own].sum(axis=0))

    def report(self, change: Estimate | None) -> WinRateReport:
        points, played, everyone = self.points, self.played.tolist(), self.played.sum()
        holders = np.array([everyone if path.member is None else played[path.member] for path in self.paths])
        fired, decided = ([self.fired, self._decided_with_inner_blocks()] / np.maximum(holders, 1)).tolist()
        members = zip(played, self.survived.tolist(), self.dealt.tolist(), strict=True)
        return WinRateReport(
            matches=points.size,
            rate=win_rate(float(points.sum()), points.size),
            rates=tuple(points.mean(axis=1).tolist()),
            change=change,
            fired=tuple(fired),
            decided=tuple(decided),
            left_out=frozenset(np.flatnonzero(holders == 0).tolist()),
            members=tuple(
                MemberFigures(survived / wizards, dealt / wizards)
                for wizards, survived, dealt in members
                if wizards and self.script.members
            ),
            losses=tuple(tuple(np.flatnonzero(row == 0)[:LOSSES_KEPT].tolist()) for row in points),
        )

    def _decided_with_inner_blocks(self) -> NDArray[np.float64]:
        totals = dict(zip(self.paths, self.decided.tolist(), strict=True))
        for path in reversed(self.paths):
            if outer := path.indexes[:-1]:
                totals[path._replace(indexes=outer)] += totals[path]
        return np.array(list(totals.values()))
