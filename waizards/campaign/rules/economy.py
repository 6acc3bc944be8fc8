"""Defines gold, picks and merging, for both the campaign and the advisor's search."""

from functools import lru_cache
from typing import NamedTuple

from waizards.campaign.rules.effects import USUAL, ShopRules
from waizards.campaign.rules.relics import RELICS, shop_rules
from waizards.campaign.rules.units import COPIES_IN_A_MERGE, MOST_STARS, ROSTERS_KEPT, UNITS, OwnedUnit

FIRST_GOLD = 10
FIRST_LIFE = 40
GOLD_PER_INTEREST = 5
MOST_STREAK_GOLD = 3
OFFERS = 3
BENCH = 6
BOARD_GROWS = (2, 4, 6, 9, 12)  # The rounds in which it gains a place.
FIRST_BOARD = 3
UNLOCKS = {4: 2, 5: 4, 6: 6}  # By cost: the first round in which it is offered.

Roster = tuple[OwnedUnit, ...]
"""Board and bench together, sorted."""


class Assets(NamedTuple):
    """A seat shops with these. They are also the state of the advisor's search."""

    round: int
    gold: int
    picks: int
    roster: Roster
    held: str = ""
    relics: tuple[str, ...] = ()
    rank: int = 0

    @property
    def rules(self) -> ShopRules:
        return shop_rules(self.relics, self.rank)

    @property
    def board_size(self) -> int:
        return board_size(self.round, self.relics)


class Income(NamedTuple):
    wage: int
    prize: int
    interest: int
    streak: int
    relics: int = 0


def interest(gold: int, rules: ShopRules = USUAL) -> int:
    return min(gold // GOLD_PER_INTEREST, rules.most_interest)


def income(gold: int, streak: int, rules: ShopRules = USUAL, life: int = FIRST_LIFE) -> Income:
    """Return a round's pay. `streak` counts wins in a row, or losses below 0."""
    streak_gold = min(abs(streak) // 2, MOST_STREAK_GOLD)
    for_lost_life = rules.gold_per_lost_life and max(FIRST_LIFE - life, 0) // rules.gold_per_lost_life
    return Income(rules.wage, rules.prize * (streak > 0), interest(gold, rules), streak_gold, for_lost_life)


@lru_cache(maxsize=ROSTERS_KEPT)
def board_size(round: int, relics: tuple[str, ...] = ()) -> int:
    return FIRST_BOARD + sum(round >= grows for grows in BOARD_GROWS) + shop_rules(relics).places


@lru_cache(maxsize=ROSTERS_KEPT)
def on_sale(round: int, relics: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Return the units from which that round's offers are evenly drawn."""
    rules = shop_rules(relics)
    costs = [cost for cost in range(rules.least_cost, rules.most_cost + 1) if round >= UNLOCKS.get(cost, 1)]
    return tuple(name for name, unit in UNITS.items() if unit.cost in costs)


def price(assets: Assets, name: str) -> int:
    discount = assets.rules.copy_discount
    return UNITS[name].cost - (discount if discount and copies_owned(assets.roster, name) else 0)


def sale_price(unit: OwnedUnit, rules: ShopRules = USUAL) -> int:
    return max(unit.kind.cost * unit.copies - rules.sale_fee, 0)


def copies_owned(roster: Roster, name: str) -> int:
    """Return how many units of that kind the roster holds, counting all that went into a merged one."""
    return sum([unit.copies for unit in roster if unit.name == name])


@lru_cache(maxsize=ROSTERS_KEPT)
def joined(roster: Roster, name: str) -> Roster:
    """Return the roster with one more of that unit, after any merges."""
    unit = OwnedUnit(name)
    while would_merge(roster, unit):
        roster = tuple(other for other in roster if other != unit)
        unit = OwnedUnit(name, unit.stars + 1)
    return tuple(sorted((*roster, unit)))


def would_merge(roster: Roster, unit: OwnedUnit) -> bool:
    return unit.stars < MOST_STARS and roster.count(unit) == COPIES_IN_A_MERGE - 1


def has_room(assets: Assets, name: str) -> bool:
    room = assets.board_size + BENCH
    return len(assets.roster) < room or len(joined(assets.roster, name)) <= room


def can_afford(assets: Assets, name: str) -> bool:
    return price(assets, name) <= assets.gold


def buy(assets: Assets, name: str) -> Assets:
    round, gold, picks, roster, held, relics, rank = assets
    return Assets(round, gold - price(assets, name), picks - 1, joined(roster, name), held, relics, rank)


def skip(assets: Assets) -> Assets:
    round, gold, picks, roster, held, relics, rank = assets
    return Assets(round, gold + assets.rules.skip_gold, picks - 1, roster, held, relics, rank)


def buy_pick(assets: Assets) -> Assets:
    return assets._replace(gold=assets.gold - assets.rules.pick_price, picks=assets.picks + 1)


def sell(assets: Assets, unit: OwnedUnit) -> Assets:
    roster, at = assets.roster, assets.roster.index(unit)
    gold = assets.gold + sale_price(unit, assets.rules)
    return assets._replace(gold=gold, roster=roster[:at] + roster[at + 1 :])


def take_relic(assets: Assets, name: str) -> Assets:
    """Return the assets with that relic, its gold, and any pick that it adds to a round."""
    after = assets._replace(relics=(*assets.relics, name), gold=assets.gold + RELICS[name].gold)
    return after._replace(picks=assets.picks + max(after.rules.picks - assets.rules.picks, 0))


def new_round(assets: Assets, streak: int, life: int = FIRST_LIFE) -> Assets:
    gold = assets.gold + sum(income(assets.gold, streak, assets.rules, life))
    return assets._replace(round=assets.round + 1, gold=gold, picks=assets.rules.picks)


def changed_life(life: int, by: int) -> int:
    """Return a seat's life after a relic or a hardship, which neither puts it out nor overfills it."""
    return min(max(life + by, 1), max(life, FIRST_LIFE))
