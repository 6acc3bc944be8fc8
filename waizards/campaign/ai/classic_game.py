"""Advises on the classic game: buy one of three offers or skip, with no income, merging or unit limit."""

from collections.abc import Iterable, Sequence
from math import comb
from random import Random
from typing import NamedTuple

from waizards.campaign.ai.search import NextMove, Outlook, Search, SearchMove, ShopMoves
from waizards.campaign.rules.economy import OFFERS
from waizards.campaign.rules.units import UNITS, CatalogueItem
from waizards.errors import BadInput

STRENGTH_WEIGHT = 1.5
GOLD_WEIGHT = 1.0
LEAN_WEIGHT = 2.0
MOST_NODES = 30_000_000  # By `_size`. About half a minute.
CATALOGUE: tuple[CatalogueItem, ...] = tuple(UNITS.values())[:5]

ClassicState = tuple[int, int]
"""Gold, and how many more melee units than ranged ones are owned."""


class ClassicAdvice(NamedTuple):
    buys: str  # "" for a skip.
    score: float
    branches: list[NextMove[ClassicState]]  # At the next shop.


class ClassicGame:
    def __init__(self, catalogue: Sequence[CatalogueItem]) -> None:
        self.catalogue = catalogue

    def moves_at(self, state: ClassicState) -> ShopMoves[ClassicState]:
        skip = SearchMove("", 0.0, state)
        return ShopMoves([skip], self.buys(state, self.catalogue), len(self.catalogue), OFFERS)

    def evaluate(self, state: ClassicState) -> float:
        gold, lean = state
        return GOLD_WEIGHT * gold - LEAN_WEIGHT * abs(lean)

    @staticmethod
    def buys(state: ClassicState, items: Iterable[CatalogueItem]) -> list[SearchMove[ClassicState]]:
        gold, lean = state
        return [
            SearchMove(item.name, STRENGTH_WEIGHT * item.value, (gold - item.cost, lean + item.lean))
            for item in items
            if item.cost <= gold
        ]


def score_moves(
    catalogue: Sequence[CatalogueItem],
    gold: int,
    owned: Sequence[CatalogueItem],
    shop: Sequence[CatalogueItem],
    depth: int,
    outlook: Outlook = Outlook.EXPECTED,
    rng: Random | None = None,
) -> list[ClassicAdvice]:
    """Score the buys in the shop's order, then the skip. `depth` counts the shown shop."""
    if _size(catalogue, gold, depth) > MOST_NODES:
        kinds = len(catalogue)
        raise BadInput(f"a depth of {depth} is too deep for {kinds} units and {gold:,} gold; try less")
    search = Search(ClassicGame(catalogue), outlook, rng)
    start = gold, sum(item.lean for item in owned)
    strength = STRENGTH_WEIGHT * sum(item.value for item in owned)
    scored_moves = []
    for buys, gain, state in [*ClassicGame.buys(start, dict.fromkeys(shop)), SearchMove("", 0.0, start)]:
        so_far = strength + gain
        ahead = search.branches(state, depth - 1) if depth > 1 and not rng else []
        branches = [branch._replace(score=so_far + branch.score) for branch in ahead]
        scored_moves.append(ClassicAdvice(buys, so_far + search.value(state, depth - 1), branches))
    return scored_moves


def label(buys: str) -> str:
    return f"Buy {buys}" if buys else "Skip"


def best(scored_moves: Sequence[ClassicAdvice]) -> ClassicAdvice:
    """Return the first of the best moves. Rounding keeps the order of additions from breaking ties."""
    return max(scored_moves, key=lambda verdict: round(verdict.score, 9))


def _size(catalogue: Sequence[CatalogueItem], gold: int, depth: int) -> int:
    """Return a bound on the moves searched: at each ply, the sums spent times the leans times the units."""
    costs = {item.cost for item in catalogue}
    buys = (min(ply, gold // min(costs)) if min(costs) else ply for ply in range(1, depth))
    sums = ((count, min(gold + 1, count * max(costs) + 1, comb(count + len(costs), count))) for count in buys)
    return sum(spent * (2 * count + 1) for count, spent in sums) * len(catalogue)
