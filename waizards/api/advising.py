"""Says what to buy by the classic rules."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from waizards.api.arguments import (
    MOST_DEPTH,
    MOST_GOLD,
    BadArgument,
    PathLike,
    one_or_more,
    path_of,
    text_of,
    whole_number,
    wrong,
)
from waizards.api.results import Result, TextTable
from waizards.campaign.ai.classic_catalogue import load_catalogue
from waizards.campaign.ai.classic_game import CATALOGUE, ClassicAdvice, best, label, score_moves
from waizards.campaign.ai.search import Outlook
from waizards.campaign.rules.economy import OFFERS
from waizards.campaign.rules.units import find_name


class BranchEntry(TypedDict):
    move: str
    score: float
    chance: float


@dataclass(frozen=True)
class AdviceResult(Result):
    """This is the advisor's decision, with each move's score. `tree` is None unless it was asked for."""

    decision: str
    scores: dict[str, float]
    depth: int
    outlook: str
    elapsed_seconds: float = field(compare=False)
    tree: dict[str, list[BranchEntry]] | None

    def _summary(self) -> Iterator[str | TextTable]:
        rows = []
        for move, score in self.scores.items():
            rows.append([move, f"{score:.3f}"])
            for branch in self.tree[move] if self.tree else []:
                rows.append([f"  then {branch['move']}", f"{branch['score']:.3f}", f"{branch['chance']:.1%}"])
        yield TextTable(["move", "score", "of next shops"][: max(map(len, rows))], rows)
        yield from ("", f"Decision: {self.decision}")


def advise(
    *,
    gold: int,
    shop: str | Iterable[str],
    owned: str | Iterable[str] = (),
    depth: int = 3,
    outlook: Literal["expected", "worst"] = "expected",
    units: PathLike | None = None,
    tree: bool = False,
) -> AdviceResult:
    """Ask the advisor which unit of the shop to buy, as `waizards advise` does."""
    gold, depth = whole_number("gold", gold, 0, MOST_GOLD), whole_number("depth", depth, 1, MOST_DEPTH)
    if outlook not in [each.value for each in Outlook]:
        raise wrong("outlook", " or ".join(repr(each.value) for each in Outlook), outlook)
    catalogue = CATALOGUE if units is None else load_catalogue(path_of("units", units))
    items = {item.name: item for item in catalogue}
    offers, roster = (
        [items[find_name(text_of(argument, name), items)] for name in one_or_more(names)]
        for argument, names in (("shop", shop), ("owned", owned))
    )
    if not 1 <= len(offers) <= OFFERS:
        raise BadArgument(f"`shop` takes 1 to {OFFERS} units, not {len(offers)}")
    began = time.perf_counter()
    moves = score_moves(catalogue, gold, roster, offers, depth, Outlook(outlook))
    return AdviceResult(
        decision=label(best(moves).buys),
        scores={label(move.buys): round(move.score, 9) for move in moves},
        depth=depth,
        outlook=outlook,
        elapsed_seconds=time.perf_counter() - began,
        tree={label(move.buys): _branches(move) for move in moves} if tree else None,
    )


def _branches(move: ClassicAdvice) -> list[BranchEntry]:
    return [{"move": label(each.buys), "score": each.score, "chance": each.chance} for each in move.branches]
