"""Defines gold, picks and merging, for both the campaign and the advisor's search."""

from functools import cache, lru_cache
from typing import NamedTuple

from waizards.campaign.rules.units import COPIES_IN_A_MERGE, MOST_STARS, ROSTERS_KEPT, UNITS, OwnedUnit

FIRST_GOLD = 10
WAGE = 6
PRIZE = 1
GOLD_PER_INTEREST = 5
MOST_INTEREST = 4
MOST_STREAK_GOLD = 3
PICKS = 4
PICK_PRICE = 1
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


class Income(NamedTuple):
    wage: int
    prize: int
    interest: int
    streak: int


def interest(gold: int) -> int:
    return min(gold // GOLD_PER_INTEREST, MOST_INTEREST)


def income(gold: int, streak: int) -> Income:
    """Return a round's pay. `streak` counts wins in a row, or losses below 0."""
    streak_gold = min(abs(streak) // 2, MOST_STREAK_GOLD)
    return Income(WAGE, PRIZE * (streak > 0), interest(gold), streak_gold)


@cache
def board_size(round: int) -> int:
    return FIRST_BOARD + sum(round >= grows for grows in BOARD_GROWS)


@cache
def on_sale(round: int) -> tuple[str, ...]:
    """Return the units from which that round's offers are evenly drawn."""
    return tuple(name for name, unit in UNITS.items() if round >= UNLOCKS.get(unit.cost, 1))


def sale_price(unit: OwnedUnit) -> int:
    return max(unit.kind.cost * unit.copies - 1, 0)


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
    room = board_size(assets.round) + BENCH
    return len(assets.roster) < room or len(joined(assets.roster, name)) <= room


def can_afford(assets: Assets, name: str) -> bool:
    return UNITS[name].cost <= assets.gold


def buy(assets: Assets, name: str) -> Assets:
    round, gold, picks, roster, held = assets
    return Assets(round, gold - UNITS[name].cost, picks - 1, joined(roster, name), held)


def skip(assets: Assets) -> Assets:
    round, gold, picks, roster, held = assets
    return Assets(round, gold, picks - 1, roster, held)


def buy_pick(assets: Assets) -> Assets:
    return assets._replace(gold=assets.gold - PICK_PRICE, picks=assets.picks + 1)


def sell(assets: Assets, unit: OwnedUnit) -> Assets:
    round, gold, picks, roster, held = assets
    at = roster.index(unit)
    return Assets(round, gold + sale_price(unit), picks, roster[:at] + roster[at + 1 :], held)


def new_round(assets: Assets, streak: int) -> Assets:
    gold = assets.gold + sum(income(assets.gold, streak))
    return assets._replace(round=assets.round + 1, gold=gold, picks=PICKS)
