"""The search that serves both games: a seat chooses, then chance or an adversary deals the next shop.

A shop's offers are drawn evenly and independently, so the best of them follows from the value of each
single offer, sorted. That makes both outlooks exact without ever listing the shops.
"""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from functools import cache
from itertools import pairwise
from operator import mul
from random import Random
from typing import Generic, NamedTuple, Protocol, TypeVar

State = TypeVar("State", bound=Hashable)

DEEPEST = 8


class Outlook(Enum):
    EXPECTED = "expected"  # The mean over all shops.
    WORST = "worst"  # Their minimum: minimax proper.


class Edge(NamedTuple, Generic[State]):
    """A move. What it gains for good is kept out of the state, so that more states are equal."""

    buys: str  # "" for a skip.
    gain: float
    state: State


class Fork(NamedTuple, Generic[State]):
    """The moves at a shop not yet seen."""

    sure: Sequence[Edge[State]]  # Open whatever is dealt.
    offers: Sequence[Edge[State]]  # Open if that unit is dealt.
    kinds: int  # How many units may be dealt, counting those not worth an edge.
    draws: int


class Game(Protocol[State]):
    def fork(self, state: State) -> Fork[State]: ...

    def evaluate(self, state: State) -> float: ...


class Branch(NamedTuple):
    """A move at the next shop, as a tree shows it."""

    buys: str
    score: float
    chance: float  # That it is the best on offer.


class Search(Generic[State]):
    """Given dice, it looks at one sampled shop at each node instead, whatever the outlook."""

    def __init__(
        self, game: Game[State], outlook: Outlook = Outlook.EXPECTED, dice: Random | None = None
    ) -> None:
        self.game, self.outlook, self.dice = game, outlook, dice
        self.nodes = 0
        self._forks: dict[State, Fork[State]] = {}
        self._values: dict[tuple[State, int], float] = {}

    def value(self, state: State, depth: int) -> float:
        """With that many shops still to come."""
        value = self._values.get((state, depth))
        if value is None:
            value = self._values[state, depth] = (
                self._ahead(state, depth) if depth else self.game.evaluate(state)
            )
        return value

    def deepen(self, look: Callable[[int], object], budget: int) -> int:
        """Calls `look` with ever greater depths until that many nodes are spent, and tells the last."""
        depth = 0
        while depth < DEEPEST and (depth == 0 or self.nodes < budget):
            depth += 1
            look(depth)
        return depth

    def branches(self, state: State, depth: int) -> list[Branch]:
        """The moves that would be made at the next shop, the best first. Their mean is the expected value."""
        fork = self._fork(state)

        def scored(edge: Edge[State]) -> Branch:
            return Branch(edge.buys, edge.gain + self.value(edge.state, depth - 1), 0)

        floor = max(map(scored, fork.sure), key=lambda branch: branch.score)
        better = [branch for branch in map(scored, fork.offers) if branch.score > floor.score]
        ranked = [*sorted(better, key=lambda branch: -branch.score), floor]
        chances = _chances(len(better), fork.kinds, fork.draws)
        return [each._replace(chance=odds) for each, odds in zip(ranked, chances, strict=True) if odds]

    def _ahead(self, state: State, depth: int) -> float:
        sure, offers, kinds, draws = self._fork(state)
        if self.dice:
            offers = [offers[at] for at in self.dice.choices(range(kinds), k=draws) if at < len(offers)]
        self.nodes += len(sure) + kinds  # Those that were dropped took time too.
        floor = max([gain + self.value(after, depth - 1) for _, gain, after in sure])
        scores = [gain + self.value(after, depth - 1) for _, gain, after in offers]
        ranked = [*sorted([score for score in scores if score > floor], reverse=True), floor]
        if self.dice:
            return ranked[0]
        if self.outlook is Outlook.WORST:
            return ranked[:kinds][-1]
        return float(sum(map(mul, ranked, _chances(len(ranked) - 1, kinds, draws))))

    def _fork(self, state: State) -> Fork[State]:
        if state not in self._forks:
            self._forks[state] = self.game.fork(state)
        return self._forks[state]


@cache
def _chances(better: int, kinds: int, draws: int) -> tuple[float, ...]:
    """That each of the `better` best units is the best drawn, and last that none of them is drawn."""
    none_above = [((kinds - rank) / kinds) ** draws for rank in range(better + 1)]
    return (*(above - below for above, below in pairwise(none_above)), none_above[-1])
