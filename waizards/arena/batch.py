"""Playing many matches with nobody watching."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from waizards.arena.docket import Docket
from waizards.arena.lineup import Lineup
from waizards.engine.records import Table, roomy
from waizards.engine.state import State
from waizards.engine.terms import NOBODY, TICKS_PER_SECOND
from waizards.engine.units import POINT
from waizards.jobs.executors import in_order
from waizards.script.tree import Script

Counts = NDArray[np.int64]

# A portion takes some tens of milliseconds: long enough to be worth sending, short enough to cancel.
WIZARDS_IN_A_PORTION = 1000
PORTIONS_IN_FLIGHT = 128

_local = threading.local()


@dataclass(frozen=True, slots=True)
class Bout:
    """Matches number `first` onward of a line-up. Each one's own seed comes from `seed` and its number."""

    lineup: Lineup
    seed: int
    matches: int = 1
    first: int = 0


@dataclass(frozen=True, slots=True)
class Outcome:
    """Of a bout. Arrays have a row for each match; `by_fighter` has a column for each fighter too."""

    results: Table
    fates: Table

    @property
    def matches(self) -> int:
        return len(self.results)

    @property
    def winners(self) -> Counts:
        """The winning team of each match, or NOBODY."""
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
    def draws(self) -> int:
        return self.wins(NOBODY)

    @property
    def wizard_seconds(self) -> float:
        return int(self.results["wizard_ticks"].sum()) / TICKS_PER_SECOND

    @property
    def digest(self) -> str:
        """Of each match's last tick, and each wizard's tile, health and mana then."""
        return hashlib.blake2b(self.results["digest"].astype("<i8").tobytes(), digest_size=8).hexdigest()

    def wins(self, team: int) -> int:
        return int(np.count_nonzero(self.winners == team))

    def points(self, team: int) -> NDArray[np.float64]:
        """For each match: 1 for a win and a half for a draw."""
        return np.asarray((self.winners == team) + (self.winners == NOBODY) / 2)

    def score(self, team: int) -> float:
        return float(self.points(team).mean())

    def by_fighter(self, figure: str) -> NDArray[np.float64]:
        """`health` left, damage `dealt` or `taken`, `kills`, or the tick when it `died` (else 0)."""
        scale = POINT if figure in ("health", "dealt", "taken") else 1
        return np.asarray(self.fates[figure].reshape(self.matches, -1) / scale, np.float64)


@dataclass(frozen=True, slots=True)
class Tally:
    """For each block of a script, how often it fired and how often it gave the action carried out."""

    fired: Counts
    decided: Counts


Play = Callable[[Sequence[Bout]], list[Outcome]]
"""`play`, or one that spreads the same work."""


def play(bouts: Sequence[Bout]) -> list[Outcome]:
    """On this thread, in one call of the engine."""
    return _outcomes(bouts, _played(bouts))


def play_alike(groups: Sequence[Sequence[Bout]]) -> list[Outcome]:
    """One outcome for each group of bouts, whose teams must be of the same sizes. Cheaper than `join`."""
    bouts = [bout for group in groups for bout in group]
    wholes = [replace(group[0], matches=sum(bout.matches for bout in group)) for group in groups]
    return _outcomes(wholes, _played(bouts))


def play_tallied(bouts: Sequence[Bout], script: Script) -> tuple[list[Outcome], Tally]:
    """Also counts the blocks of `script`, for all fighters that have that very object."""
    docket = _played(bouts)
    actions = docket.actions_of(script)
    return _outcomes(bouts, docket), Tally(actions["fired"], actions["decided"])


def play_on(
    executor: Executor, bouts: Sequence[Bout], progress: Callable[[int], None] = lambda matches: None
) -> list[Outcome]:
    """The same outcomes as `play`, from short portions. `progress` is told how many more matches are done."""
    parts: list[list[Outcome]] = [[] for _ in bouts]
    with closing(in_order(executor, _play_portion, _portions(bouts), PORTIONS_IN_FLIGHT)) as portions:
        for owner, outcome in chain.from_iterable(portions):
            parts[owner].append(outcome)
            progress(outcome.matches)
    return [join(outcomes) for outcomes in parts]


def join(outcomes: Sequence[Outcome]) -> Outcome:
    """Several outcomes of one line-up as one."""
    if len(outcomes) == 1:
        return outcomes[0]
    results, fates = [part.results for part in outcomes], [part.fates for part in outcomes]
    return Outcome(np.concatenate(results), np.concatenate(fates))


def _portions(bouts: Iterable[Bout]) -> Iterator[dict[int, Bout]]:
    """Short bouts are gathered, by their index. A long one is cut into pieces that each fill a portion."""
    portion: dict[int, Bout] = {}
    load = 0
    for index, bout in enumerate(bouts):
        wizards = bout.lineup.wizards
        stride = WIZARDS_IN_A_PORTION // wizards
        for done in range(0, bout.matches, stride):
            piece = replace(bout, first=bout.first + done, matches=min(stride, bout.matches - done))
            if load + piece.matches * wizards > WIZARDS_IN_A_PORTION:
                yield portion
                portion, load = {}, 0
            portion[index] = piece
            load += piece.matches * wizards
    if portion:
        yield portion


def _play_portion(portion: dict[int, Bout]) -> list[tuple[int, Outcome]]:
    return list(zip(portion, play(list(portion.values())), strict=True))


def _played(bouts: Sequence[Bout]) -> Docket:
    if not hasattr(_local, "state"):
        _local.state = roomy(State)
        _local.state["inspected"] = NOBODY
    docket = Docket()
    for bout in bouts:
        docket.book(bout.lineup, bout.seed, bout.first, bout.matches)
    docket.close()
    docket.play(_local.state)
    return docket


def _outcomes(bouts: Sequence[Bout], docket: Docket) -> list[Outcome]:
    outcomes = []
    played = fated = 0
    for bout in bouts:
        fates = bout.matches * bout.lineup.wizards
        results = docket.results[played : played + bout.matches]
        outcomes.append(Outcome(results, docket.fates[fated : fated + fates]))
        played, fated = played + bout.matches, fated + fates
    return outcomes
