"""Plays many matches with nobody watching."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from waizards.engine.constants import POINT
from waizards.engine.enums import NOBODY, TICKS_PER_SECOND
from waizards.engine.records import RecordArray, lazily_zeroed
from waizards.engine.state import State
from waizards.jobs.executors import in_order
from waizards.script.syntax.tree import Script
from waizards.script.syntax.walking import all_blocks
from waizards.sim.lineup import Lineup
from waizards.sim.packed_batch import PackedBatch

Counts = NDArray[np.int64]

# A portion takes some tens of milliseconds: long enough to be worth sending, short enough to cancel.
WIZARDS_IN_A_PORTION = 1000
PORTIONS_IN_FLIGHT = 128

_local = threading.local()


@dataclass(frozen=True, slots=True)
class MatchSeries:
    """A series is matches number `first` onward of a line-up. `seed` and its number fix each one."""

    lineup: Lineup
    seed: int
    matches: int = 1
    first: int = 0


@dataclass(frozen=True, slots=True)
class SeriesResult:
    """A result holds what came of a series. Its arrays have a row for each match."""

    results: RecordArray
    wizard_results: RecordArray

    @property
    def matches(self) -> int:
        return len(self.results)

    @property
    def winners(self) -> Counts:
        """Return the winning team of each match, or NOBODY."""
        return self.results["winner"]

    @property
    def ticks(self) -> Counts:
        return self.results["ticks"]

    @property
    def seconds(self) -> NDArray[np.float64]:
        return self.ticks / TICKS_PER_SECOND

    @property
    def survivors(self) -> Counts:
        return self.results["survivors"]

    @property
    def scores(self) -> Counts:
        """Return the first two teams' scores in each match. In elimination they are 0."""
        return self.results["scores"]

    @property
    def draws(self) -> int:
        return self.wins(NOBODY)

    @property
    def wizard_seconds(self) -> float:
        return int(self.results["wizard_ticks"].sum()) / TICKS_PER_SECOND

    @property
    def digest(self) -> str:
        """Return a hash of each match's last tick, and of each wizard's tile, health and mana then."""
        return hashlib.blake2b(self.results["digest"].astype("<i8").tobytes(), digest_size=8).hexdigest()

    def wins(self, team: int) -> int:
        return int(np.count_nonzero(self.winners == team))

    def points(self, team: int) -> NDArray[np.float64]:
        """Return the team's points in each match: 1 for a win and a half for a draw."""
        return np.asarray((self.winners == team) + (self.winners == NOBODY) / 2)

    def score(self, team: int) -> float:
        return float(self.points(team).mean())

    def by_fighter(self, figure: str) -> NDArray[np.float64]:
        """Return a field of the engine's `WizardResult`, with a column for each fighter."""
        scale = POINT if figure in ("health", "dealt", "taken", "healed", "regained") else 1
        return np.asarray(self.wizard_results[figure].reshape(self.matches, -1) / scale, np.float64)

    def health_left(self, fighters: NDArray[np.bool_]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return the health that those fighters had left in each match, and the whole that they had."""
        left = self.by_fighter("health").clip(0) @ fighters
        return left, (left + self.by_fighter("taken") @ fighters).clip(1)  # One may fall into a pit unhurt.


@dataclass(frozen=True, slots=True)
class BlockCounts:
    """Counts say how often each of a script's `all_blocks` fired, and gave the action carried out."""

    fired: Counts
    decided: Counts


Play = Callable[[Sequence[MatchSeries]], list[SeriesResult]]
"""This is `play`, or a function that spreads the same work."""


def play(series: Sequence[MatchSeries]) -> list[SeriesResult]:
    """Play on this thread, in one call of the engine."""
    return _outcomes(series, _played(series))


def play_groups(groups: Sequence[Sequence[MatchSeries]]) -> list[SeriesResult]:
    """Return one result for each group of series, whose teams must be of the same sizes."""
    series = [one for group in groups for one in group]
    wholes = [replace(group[0], matches=sum(one.matches for one in group)) for group in groups]
    return _outcomes(wholes, _played(series))


def play_counting_blocks(
    series: Sequence[MatchSeries], script: Script
) -> tuple[list[SeriesResult], BlockCounts]:
    """Play, and count the blocks of `script` for all fighters that have that very object or its members."""
    batch = _played(series)
    index_of = {path: index for index, (path, _) in enumerate(all_blocks(script))}
    counts = BlockCounts(*np.zeros((2, len(index_of)), np.int64))
    for member, wizard in enumerate(script.wizards):
        if batch.runs(wizard) and (program := batch.program_of(wizard)).blocks:
            own = (index_of.get(each.path._replace(member=member)) for each in program.blocks)
            written = [
                index_of[each.path] if at is None else at
                for each, at in zip(program.blocks, own, strict=True)
            ]
            code = batch.code_of(wizard)
            np.add.at(counts.fired, np.take(written, code["block"]), code["fired"])
            np.add.at(counts.decided, np.take(written, code["block"]), code["decided"])
    return _outcomes(series, batch), counts


def play_on(
    executor: Executor, series: Sequence[MatchSeries], progress: Callable[[int], None] = lambda matches: None
) -> list[SeriesResult]:
    """Return the same results as `play`, from short portions. `progress` is told of matches done."""
    parts: list[list[SeriesResult]] = [[] for _ in series]
    with closing(in_order(executor, _play_portion, _portions(series), PORTIONS_IN_FLIGHT)) as portions:
        for owner, outcome in chain.from_iterable(portions):
            parts[owner].append(outcome)
            progress(outcome.matches)
    return [join(outcomes) for outcomes in parts]


def play_branches(batch: PackedBatch, origin: RecordArray) -> SeriesResult:
    """Play a batch of branches from that state."""
    _play_on_this_thread(batch, origin)
    return SeriesResult(batch.results, batch.wizard_results)


def join(outcomes: Sequence[SeriesResult]) -> SeriesResult:
    """Return several results of one line-up as one."""
    if len(outcomes) == 1:
        return outcomes[0]
    results, wizard_results = [part.results for part in outcomes], [part.wizard_results for part in outcomes]
    return SeriesResult(np.concatenate(results), np.concatenate(wizard_results))


def _portions(series: Iterable[MatchSeries]) -> Iterator[dict[int, MatchSeries]]:
    """Yield portions: short series gathered by their index, and a long one cut into pieces."""
    portion: dict[int, MatchSeries] = {}
    load = 0
    for index, one in enumerate(series):
        wizards = one.lineup.wizards
        stride = WIZARDS_IN_A_PORTION // wizards
        for done in range(0, one.matches, stride):
            piece = replace(one, first=one.first + done, matches=min(stride, one.matches - done))
            if load + piece.matches * wizards > WIZARDS_IN_A_PORTION:
                yield portion
                portion, load = {}, 0
            portion[index] = piece
            load += piece.matches * wizards
    if portion:
        yield portion


def _play_portion(portion: dict[int, MatchSeries]) -> list[tuple[int, SeriesResult]]:
    return list(zip(portion, play(list(portion.values())), strict=True))


def _played(series: Sequence[MatchSeries]) -> PackedBatch:
    batch = PackedBatch()
    for one in series:
        batch.add(one.lineup, one.seed, one.first, one.matches)
    batch.close()
    _play_on_this_thread(batch)
    return batch


def _play_on_this_thread(batch: PackedBatch, origin: RecordArray | None = None) -> None:
    state, _local.state = getattr(_local, "state", None), None  # One that raised cannot be used again.
    if state is None:
        state = lazily_zeroed(State)
        state["inspected"] = NOBODY
    batch.play(state, origin)
    _local.state = state


def _outcomes(series: Sequence[MatchSeries], batch: PackedBatch) -> list[SeriesResult]:
    outcomes = []
    played = read = 0
    for one in series:
        wizards = one.matches * one.lineup.wizards
        results = batch.results[played : played + one.matches]
        outcomes.append(SeriesResult(results, batch.wizard_results[read : read + wizards]))
        played, read = played + one.matches, read + wizards
    return outcomes
