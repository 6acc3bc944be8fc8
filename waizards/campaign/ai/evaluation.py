"""Measures a seat's assets for the planner and the advisor, and lists what each buy would make of them."""

from functools import cache, lru_cache
from operator import mul
from typing import NamedTuple

from waizards.campaign.rules import economy
from waizards.campaign.rules.economy import Assets, Roster
from waizards.campaign.rules.effects import ShopRules
from waizards.campaign.rules.state import Terms
from waizards.campaign.rules.unit_values import UNIT_VALUES, pairs, spare, split_roster
from waizards.campaign.rules.units import ROSTERS_KEPT, OwnedUnit

BATTLE_WEIGHT = 0.15  # What a board's value counts for in each battle passed on the way.
SURPLUS_SHARE = 0.4  # What gold counts for beyond the most that earns interest, and the price of a unit.
USUAL_PRICE = 4
AMPLE_GOLD = 1000

RosterTerms = tuple[float, float, float, float, float, float]
"""The fields of `Terms` other than gold and interest."""


class Deal(NamedTuple):
    """Describes a buy, with the sale that makes room for it, whatever gold the seat has."""

    cost: int
    roster: Roster
    terms: RosterTerms
    merges: bool


def terms(assets: Assets) -> Terms:
    strength, synergy, merged, spares, bench, unmerged = roster_terms(assets.roster, assets.board_size)
    gold, interest = _gold_terms(assets.gold, assets.rules)
    return Terms(strength, synergy, merged, spares, bench, gold, interest, unmerged)


def _gold_terms(gold: int, rules: ShopRules) -> tuple[float, float]:
    useful = min(gold, rules.most_interest * economy.GOLD_PER_INTEREST + USUAL_PRICE)
    return useful + SURPLUS_SHARE * (gold - useful), economy.interest(gold, rules)


@lru_cache(maxsize=ROSTERS_KEPT)
def roster_terms(roster: Roster, size: int) -> RosterTerms:
    board, bench = split_roster(roster, size)
    worth = UNIT_VALUES.by_unit.__getitem__
    strength = sum(map(worth, board))
    # A promise must be worth less than keeping it, or the last copy would never be bought. So a pair beside
    # two two-stars is no promise of a third, and a three-star still counts its spares.
    merged = sum([worth(two) for name in pairs(roster) if roster.count(two := OwnedUnit(name, 2)) < 2])
    starred = {name: worth(OwnedUnit(name, 2)) for name, stars in roster if stars > 1}
    spares = sum([worth(unit) for unit in roster if unit.name in starred]) - sum(starred.values())
    unmerged = sum([worth(unit) for unit in board if unit.stars == 1])
    synergy = UNIT_VALUES.board_value(board) - strength
    return strength, synergy, merged, spares, sum(map(worth, bench)), unmerged


def board_term(roster: RosterTerms) -> float:
    """Return the value of the roster's best board: its strength and its synergy."""
    return roster[0] + roster[1]


class Wealth:
    """Adds up the terms of a seat's possible assets, each with its weight."""

    def __init__(self, weights: Terms, rules: ShopRules) -> None:
        self.weights, self._rules = weights, rules
        self._roster_weights = (*weights[:5], weights.unmerged)
        self._by_gold: dict[int, float] = {}

    def of(self, roster: RosterTerms, gold: int) -> float:
        if gold not in self._by_gold:
            useful, interest = _gold_terms(gold, self._rules)
            self._by_gold[gold] = self.weights.gold * useful + self.weights.interest * interest
        return sum(map(mul, roster, self._roster_weights), self._by_gold[gold])

    def of_assets(self, assets: Assets) -> float:
        return self.of(roster_terms(assets.roster, assets.board_size), assets.gold)


def to_sell(assets: Assets, name: str) -> OwnedUnit | None:
    """Return the unit that must be sold before that one can be bought, if any."""
    return None if economy.has_room(assets, name) else spare(assets.roster, assets.board_size, name)


def purchase(assets: Assets, name: str) -> Assets | None:
    """Buy that unit, selling one first if the bench is full. Return None if the gold is short."""
    if sold := to_sell(assets, name):
        assets = economy.sell(assets, sold)
    return economy.buy(assets, name) if economy.can_afford(assets, name) else None


def deals(assets: Assets) -> dict[str, Deal]:
    """Return a deal for each unit on sale, unless it would sit on the bench with none of its kind."""
    round, _, _, roster, _, relics, rank = assets
    return _deals(Assets(_first_round_like(round), AMPLE_GOLD, 1, roster, "", relics, rank))


@cache
def _first_round_like(round: int) -> int:
    """Return the first round with the same board and offers, so that the rounds between share their deals."""
    return max(each for each in (1, *economy.BOARD_GROWS, *economy.UNLOCKS.values()) if each <= round)


@lru_cache(maxsize=ROSTERS_KEPT)
def _deals(rich: Assets) -> dict[str, Deal]:
    roster, size = rich.roster, rich.board_size
    owned, weakest = {unit.name for unit in roster}, split_roster(roster, size).board[size - 1 :]

    def is_fielded(new: OwnedUnit) -> bool:
        values = UNIT_VALUES.among((*roster, new))
        return not weakest or values[new] > values[weakest[0]]

    names = economy.on_sale(rich.round, rich.relics)
    return {name: _deal(rich, name) for name in names if name in owned or is_fielded(OwnedUnit(name))}


def deal(assets: Assets, name: str) -> Deal:
    """Return the deal for any one unit."""
    return _deal(assets._replace(gold=AMPLE_GOLD), name)


def _deal(rich: Assets, name: str) -> Deal:
    after = purchase(rich, name)
    assert after
    merges = len(after.roster) < len(rich.roster)
    return Deal(AMPLE_GOLD - after.gold, after.roster, roster_terms(after.roster, after.board_size), merges)


def after_deal(assets: Assets, made: Deal) -> Assets:
    round, gold, picks, _, held, relics, rank = assets
    return Assets(round, gold - made.cost, picks - 1, made.roster, held, relics, rank)
