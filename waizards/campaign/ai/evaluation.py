"""The campaign as the search sees it: what a holding is worth, and where it can go."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from msgspec import Struct, field

from waizards.campaign.ai.search import Edge, Fork
from waizards.campaign.rules import economy
from waizards.campaign.rules.economy import Holding, Roster
from waizards.campaign.rules.unit_values import WORTH, pairs, spare, split_roster
from waizards.campaign.rules.units import ROSTERS_KEPT, OwnedUnit

BATTLE_WEIGHT = 0.15  # What a board's might counts for in each battle passed on the way.
HOPELESS = 0.5  # A buy that looks this much worse than a skip is searched no further.
SAFE_LIFE = 30  # With less, gold and promises count for less, as there may be no time to use them.


class Terms(NamedTuple):
    """The classic three, with what gold and the bench promise for later."""

    strength: float
    synergy: float
    pairs: float  # The worth of the two-star units that are one buy away.
    spares: float  # The worth of each unit beyond its first two-star copy: the way to three stars.
    bench: float
    gold: float
    interest: float


class Weights(Struct, frozen=True):
    weights: Terms = Terms(strength=1, synergy=1, pairs=0.17, spares=0.2, bench=0.2, gold=0.8, interest=1.0)
    likes: dict[str, float] = field(default_factory=dict)  # By unit: added for buying it.


def terms(holding: Holding) -> Terms:
    roster = _roster_terms(holding.roster, economy.board_size(holding.round))
    return Terms(*roster, holding.gold, economy.interest(holding.gold))


@lru_cache(maxsize=ROSTERS_KEPT)
def _roster_terms(roster: Roster, size: int) -> tuple[float, float, float, float, float]:
    board, bench = split_roster(roster, size)
    worth = WORTH.pieces
    strength = sum([worth[piece] for piece in board])
    # A promise must be worth less than keeping it, or the last copy would never be bought. So a pair beside
    # two two-stars is no promise of a third, and a three-star still counts its spares.
    merged = sum([worth[two] for name in pairs(roster) if roster.count(two := OwnedUnit(name, 2)) < 2])
    starred = dict.fromkeys([piece.name for piece in roster if piece.stars > 1])
    spares = sum([worth[piece] for piece in roster if piece.name in starred])
    spares -= sum([worth[OwnedUnit(name, 2)] for name in starred])
    return strength, WORTH.might(board) - strength, merged, spares, sum([worth[piece] for piece in bench])


def to_sell(holding: Holding, name: str) -> OwnedUnit | None:
    """Who must go before that unit can be bought."""
    if economy.has_room(holding, name):
        return None
    return spare(holding.roster, economy.board_size(holding.round), name)


def purchase(holding: Holding, name: str) -> Holding | None:
    """After buying that unit, and selling one first if the bench is full. None if the gold is short."""
    if sold := to_sell(holding, name):
        holding = economy.sell(holding, sold)
    return economy.buy(holding, name) if economy.can_afford(holding, name) else None


def is_merge(before: Holding, after: Holding) -> bool:
    return len(after.roster) < len(before.roster)


class CampaignGame:
    def __init__(self, taste: Weights, life: int = SAFE_LIFE, streak: int = 0) -> None:
        patience = 0.4 + 0.6 * min(life / SAFE_LIFE, 1)
        strength, synergy, *later = taste.weights
        self.weights = Terms(strength, synergy, *(patience * weight for weight in later))
        self.likes, self.streak = taste.likes, streak

    def evaluate(self, state: Holding) -> float:
        """The weighted sum of `terms`, taken in two parts as this is where the search spends its time."""
        weights, roster = self.weights, _roster_terms(state.roster, economy.board_size(state.round))
        purse = weights.gold * state.gold + weights.interest * economy.interest(state.gold)
        return sum(map(mul, roster, weights), purse)

    def fork(self, state: Holding) -> Fork[Holding]:
        gain = 0.0
        if not state.picks:
            now = terms(state)
            gain, state = BATTLE_WEIGHT * (now.strength + now.synergy), economy.new_round(state, self.streak)
        skipped = economy.skip(state)
        least = self.evaluate(skipped) - HOPELESS

        def buys(holding: Holding, names: tuple[str, ...]) -> list[Edge[Holding]]:
            return [
                Edge(name, gain + self.likes.get(name, 0), after)
                for name in names
                if (after := purchase(holding, name))
                # A merge may leave a place empty, which looks bad only until the next buy.
                and (self.evaluate(after) + self.likes.get(name, 0) > least or is_merge(holding, after))
            ]

        names = economy.on_sale(state.round)
        held = buys(state._replace(held=""), (state.held,)) if state.held else []
        draws = economy.OFFERS - bool(state.held)
        return Fork([Edge("", gain, skipped), *held], buys(state, names), len(names), draws)
