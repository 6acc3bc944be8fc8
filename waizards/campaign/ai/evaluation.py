"""Presents the campaign to the search: what a seat's assets are worth, and which moves follow."""

from functools import lru_cache
from operator import mul

from waizards.campaign.ai.search import SearchMove, ShopMoves
from waizards.campaign.rules import economy
from waizards.campaign.rules.economy import Assets, Roster
from waizards.campaign.rules.state import Terms, Weights
from waizards.campaign.rules.unit_values import UNIT_VALUES, pairs, spare, split_roster
from waizards.campaign.rules.units import ROSTERS_KEPT, OwnedUnit

BATTLE_WEIGHT = 0.15  # What a board's board_value counts for in each battle passed on the way.
HOPELESS = 0.5  # A buy that looks this much worse than a skip is searched no further.
SAFE_LIFE = 30  # With less, gold and promises count for less, as there may be no time to use them.


def terms(assets: Assets) -> Terms:
    roster = _roster_terms(assets.roster, assets.board_size)
    return Terms(*roster, assets.gold, economy.interest(assets.gold))


@lru_cache(maxsize=ROSTERS_KEPT)
def _roster_terms(roster: Roster, size: int) -> tuple[float, float, float, float, float]:
    board, bench = split_roster(roster, size)
    worth = UNIT_VALUES.by_unit
    strength = sum([worth[unit] for unit in board])
    # A promise must be worth less than keeping it, or the last copy would never be bought. So a pair beside
    # two two-stars is no promise of a third, and a three-star still counts its spares.
    merged = sum([worth[two] for name in pairs(roster) if roster.count(two := OwnedUnit(name, 2)) < 2])
    starred = dict.fromkeys([unit.name for unit in roster if unit.stars > 1])
    spares = sum([worth[unit] for unit in roster if unit.name in starred])
    spares -= sum([worth[OwnedUnit(name, 2)] for name in starred])
    synergy = UNIT_VALUES.board_value(board) - strength
    return strength, synergy, merged, spares, sum([worth[unit] for unit in bench])


def to_sell(assets: Assets, name: str) -> OwnedUnit | None:
    """Return the unit that must be sold before that one can be bought, if any."""
    if economy.has_room(assets, name):
        return None
    return spare(assets.roster, assets.board_size, name)


def purchase(assets: Assets, name: str) -> Assets | None:
    """Buy that unit, selling one first if the bench is full. Return None if the gold is short."""
    if sold := to_sell(assets, name):
        assets = economy.sell(assets, sold)
    return economy.buy(assets, name) if economy.can_afford(assets, name) else None


def is_merge(before: Assets, after: Assets) -> bool:
    return len(after.roster) < len(before.roster)


class CampaignGame:
    def __init__(self, preferences: Weights, life: int = SAFE_LIFE, streak: int = 0) -> None:
        patience = 0.4 + 0.6 * min(life / SAFE_LIFE, 1)
        strength, synergy, *later = preferences.weights
        self.weights = Terms(strength, synergy, *(patience * weight for weight in later))
        self.likes, self.streak = preferences.likes, streak

    def evaluate(self, state: Assets) -> float:
        """Return the weighted sum of `terms`. It is taken in two parts for speed."""
        weights, roster = self.weights, _roster_terms(state.roster, state.board_size)
        money = weights.gold * state.gold + weights.interest * economy.interest(state.gold)
        return sum(map(mul, roster, weights), money)

    def moves_at(self, state: Assets) -> ShopMoves[Assets]:
        gain = 0.0
        if not state.picks:
            now = terms(state)
            gain, state = BATTLE_WEIGHT * (now.strength + now.synergy), economy.new_round(state, self.streak)
        skipped = economy.skip(state)
        least = self.evaluate(skipped) - HOPELESS

        def buys(assets: Assets, names: tuple[str, ...]) -> list[SearchMove[Assets]]:
            return [
                SearchMove(name, gain + self.likes.get(name, 0), after)
                for name in names
                if (after := purchase(assets, name))
                # A merge may leave a place empty, which looks bad only until the next buy.
                and (self.evaluate(after) + self.likes.get(name, 0) > least or is_merge(assets, after))
            ]

        names = economy.on_sale(state.round, state.relics)
        held = buys(state._replace(held=""), (state.held,)) if state.held else []
        draws = economy.OFFERS - bool(state.held)
        return ShopMoves([SearchMove("", gain, skipped), *held], buys(state, names), len(names), draws)
