"""The classic game: buy one of three offers or skip, with no income, no merging and no limit to a roster."""

from collections.abc import Iterable, Sequence
from math import comb
from random import Random
from typing import NamedTuple

from waizards.campaign.ai.search import Branch, Edge, Fork, Outlook, Search
from waizards.campaign.rules.economy import OFFERS
from waizards.campaign.rules.units import UNITS, CatalogueItem
from waizards.errors import BadInput

STRENGTH_WEIGHT = 1.5
GOLD_WEIGHT = 1.0
LEAN_WEIGHT = 2.0
MOST_NODES = 30_000_000  # By `_size`. About half a minute.
CATALOGUE: tuple[CatalogueItem, ...] = tuple(UNITS.values())[:5]

Purse = tuple[int, int]
"""Gold, and how many more melee units than ranged ones are owned."""


class ClassicAdvice(NamedTuple):
    buys: str  # "" for a skip.
    score: float
    branches: list[Branch]  # At the next shop.


class ClassicGame:
    def __init__(self, catalogue: Sequence[CatalogueItem]) -> None:
        self.catalogue = catalogue

    def fork(self, state: Purse) -> Fork[Purse]:
        return Fork([Edge("", 0.0, state)], self.buys(state, self.catalogue), len(self.catalogue), OFFERS)

    def evaluate(self, state: Purse) -> float:
        gold, lean = state
        return GOLD_WEIGHT * gold - LEAN_WEIGHT * abs(lean)

    @staticmethod
    def buys(state: Purse, wares: Iterable[CatalogueItem]) -> list[Edge[Purse]]:
        gold, lean = state
        return [
            Edge(ware.name, STRENGTH_WEIGHT * ware.value, (gold - ware.cost, lean + ware.lean))
            for ware in wares
            if ware.cost <= gold
        ]


def weigh(
    catalogue: Sequence[CatalogueItem],
    gold: int,
    owned: Sequence[CatalogueItem],
    shop: Sequence[CatalogueItem],
    depth: int,
    outlook: Outlook = Outlook.EXPECTED,
    dice: Random | None = None,
) -> list[ClassicAdvice]:
    """Every legal move: the buys in the shop's order, then the skip. `depth` counts the shown shop."""
    if _size(catalogue, gold, depth) > MOST_NODES:
        raise BadInput(
            f"a depth of {depth} is too deep for {len(catalogue)} units and {gold:,} gold; try less"
        )
    search = Search(ClassicGame(catalogue), outlook, dice)
    purse = gold, sum(ware.lean for ware in owned)
    strength = STRENGTH_WEIGHT * sum(ware.value for ware in owned)
    verdicts = []
    for buys, gain, state in [*ClassicGame.buys(purse, dict.fromkeys(shop)), Edge("", 0.0, purse)]:
        so_far = strength + gain
        ahead = search.branches(state, depth - 1) if depth > 1 and not dice else []
        branches = [branch._replace(score=so_far + branch.score) for branch in ahead]
        verdicts.append(ClassicAdvice(buys, so_far + search.value(state, depth - 1), branches))
    return verdicts


def label(buys: str) -> str:
    return f"Buy {buys}" if buys else "Skip"


def best(verdicts: Sequence[ClassicAdvice]) -> ClassicAdvice:
    """The first of equals, so a buy before a skip. Rounding keeps the order of additions out of it."""
    return max(verdicts, key=lambda verdict: round(verdict.score, 9))


def _size(catalogue: Sequence[CatalogueItem], gold: int, depth: int) -> int:
    """A bound on the moves searched: at each ply, the sums spent times the leans times the units."""
    costs = {ware.cost for ware in catalogue}
    buys = (min(ply, gold // min(costs)) if min(costs) else ply for ply in range(1, depth))
    sums = ((count, min(gold + 1, count * max(costs) + 1, comb(count + len(costs), count))) for count in buys)
    return sum(spent * (2 * count + 1) for count, spent in sums) * len(catalogue)
