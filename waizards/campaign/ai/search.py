"""Searches a shopping game: a seat chooses, then chance or an adversary deals the next shop.

A shop's offers are drawn evenly and independently, so the best of them follows from the value of each
single offer, sorted. That makes both outlooks exact without ever listing the shops.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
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


class SearchMove(NamedTuple, Generic[State]):
    """Describes a move. Its lasting gain is kept out of the state, so that more states are equal."""

    buys: str  # "" for a skip.
    gain: float
    state: State


class ShopMoves(NamedTuple, Generic[State]):
    """Lists the moves at a shop not yet seen."""

    sure: Sequence[SearchMove[State]]  # Open whatever is dealt.
    offers: Sequence[SearchMove[State]]  # Open if that unit is dealt.
    kinds: int  # How many units may be dealt, counting those not worth a move.
    draws: int
    may_stop: bool = False  # Whether the seat may keep what it has and not see this shop.


class Game(Protocol[State]):
    def moves_at(self, state: State) -> ShopMoves[State]: ...

    def evaluate(self, state: State) -> float: ...


class NextMove(NamedTuple, Generic[State]):
    """Describes a move at the next shop, for display in a tree."""

    buys: str
    score: float
    chance: float  # That it is the best on offer.
    state: State


class Search(Generic[State]):
    """Values states by looking ahead. Given `rng`, it samples one shop at each node, whatever the outlook."""

    def __init__(
        self, game: Game[State], outlook: Outlook = Outlook.EXPECTED, rng: Random | None = None
    ) -> None:
        self.game, self.outlook, self.rng = game, outlook, rng
        self.nodes = 0
        self._moves: dict[State, ShopMoves[State]] = {}
        self._values: dict[tuple[State, int], float] = {}

    def value(self, state: State, depth: int) -> float:
        """Return the value of a state with that many shops still to come."""
        value = self._values.get((state, depth))
        if value is None:
            value = self._ahead(state, depth) if depth else self.game.evaluate(state)
            self._values[state, depth] = value
        return value

    def branches(self, state: State, depth: int) -> list[NextMove[State]]:
        """Return the useful moves at the next shop, the best first. Their mean is the expected value."""
        moves_at = self._moves_at(state)

        def scored(move: SearchMove[State]) -> NextMove[State]:
            return NextMove(move.buys, move.gain + self.value(move.state, depth - 1), 0, move.state)

        floor = max(map(scored, moves_at.sure), key=lambda branch: branch.score)
        better = [branch for branch in map(scored, moves_at.offers) if branch.score > floor.score]
        ranked = [*sorted(better, key=lambda branch: -branch.score), floor]
        chances = _chances(len(better), moves_at.kinds, moves_at.draws)
        return [each._replace(chance=odds) for each, odds in zip(ranked, chances, strict=True) if odds]

    def stops_at(self, state: State, depth: int) -> bool:
        """Return whether the best play sees no further shop."""
        if not depth or not self._moves_at(state).sure:
            return True
        return self._moves_at(state).may_stop and self.value(state, depth) == self.value(state, 0)

    def leaves(self, state: State, depth: int, chance: float = 1) -> Iterator[tuple[State, float]]:
        """Yield the states in which the best play ends, each with its chance under the outlook."""
        if self.stops_at(state, depth):
            yield state, chance
        elif self.outlook is Outlook.WORST:
            yield from self.leaves(self.branches(state, depth)[-1].state, depth - 1, chance)
        else:
            for branch in self.branches(state, depth):
                yield from self.leaves(branch.state, depth - 1, chance * branch.chance)

    def _ahead(self, state: State, depth: int) -> float:
        moves = self._moves_at(state)
        if not moves.may_stop:
            return self._shop_value(moves, depth)
        kept = self.value(state, 0)
        return max(kept, self._shop_value(moves, depth)) if moves.sure else kept

    def _shop_value(self, moves: ShopMoves[State], depth: int) -> float:
        sure, offers, kinds, draws, _ = moves
        if self.rng:
            offers = [offers[at] for at in self.rng.choices(range(kinds), k=draws) if at < len(offers)]
        self.nodes += len(sure) + kinds  # Those that were dropped took time too.
        floor = max([gain + self.value(after, depth - 1) for _, gain, after in sure])
        scores = [gain + self.value(after, depth - 1) for _, gain, after in offers]
        ranked = [*sorted([score for score in scores if score > floor], reverse=True), floor]
        if self.rng:
            return ranked[0]
        if self.outlook is Outlook.WORST:
            return ranked[:kinds][-1]
        return float(sum(map(mul, ranked, _chances(len(ranked) - 1, kinds, draws))))

    def _moves_at(self, state: State) -> ShopMoves[State]:
        if state not in self._moves:
            self._moves[state] = self.game.moves_at(state)
        return self._moves[state]


def deepen(look: Callable[[int], int], budget: int) -> int:
    """Call `look` with ever greater depths until it reports that many nodes spent, and return the last."""
    return next((depth for depth in range(1, DEEPEST) if look(depth) >= budget), DEEPEST)


@cache
def _chances(better: int, kinds: int, draws: int) -> tuple[float, ...]:
    """Return the chance that each of the `better` best units is the best drawn, then that none is drawn."""
    none_above = [((kinds - rank) / kinds) ** draws for rank in range(better + 1)]
    return (*(above - below for above, below in pairwise(none_above)), none_above[-1])
