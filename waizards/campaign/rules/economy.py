"""Gold, picks and merging. The campaign plays by these functions, and the advisor looks ahead with them."""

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


class Holding(NamedTuple):
    """What a seat shops with."""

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
    """`streak` counts wins in a row, or losses below 0."""
    streak_gold = min(abs(streak) // 2, MOST_STREAK_GOLD)
    return Income(WAGE, PRIZE * (streak > 0), interest(gold), streak_gold)


@cache
def board_size(round: int) -> int:
    return FIRST_BOARD + sum(round >= grows for grows in BOARD_GROWS)


@cache
def on_sale(round: int) -> tuple[str, ...]:
    """Each offer is drawn evenly from these."""
    return tuple(name for name, unit in UNITS.items() if round >= UNLOCKS.get(unit.cost, 1))


def sale_price(piece: OwnedUnit) -> int:
    return max(piece.unit.cost * piece.copies - 1, 0)


@lru_cache(maxsize=ROSTERS_KEPT)
def joined(roster: Roster, name: str) -> Roster:
    """With one more of that unit, and whatever merges it sets off."""
    piece = OwnedUnit(name)
    while piece.stars < MOST_STARS and roster.count(piece) == COPIES_IN_A_MERGE - 1:
        roster = tuple(other for other in roster if other != piece)
        piece = OwnedUnit(name, piece.stars + 1)
    return tuple(sorted((*roster, piece)))


def has_room(holding: Holding, name: str) -> bool:
    room = board_size(holding.round) + BENCH
    return len(holding.roster) < room or len(joined(holding.roster, name)) <= room


def can_afford(holding: Holding, name: str) -> bool:
    return UNITS[name].cost <= holding.gold


def buy(holding: Holding, name: str) -> Holding:
    round, gold, picks, roster, held = holding
    return Holding(round, gold - UNITS[name].cost, picks - 1, joined(roster, name), held)


def skip(holding: Holding) -> Holding:
    round, gold, picks, roster, held = holding
    return Holding(round, gold, picks - 1, roster, held)


def buy_pick(holding: Holding) -> Holding:
    return holding._replace(gold=holding.gold - PICK_PRICE, picks=holding.picks + 1)


def sell(holding: Holding, piece: OwnedUnit) -> Holding:
    round, gold, picks, roster, held = holding
    at = roster.index(piece)
    return Holding(round, gold + sale_price(piece), picks, roster[:at] + roster[at + 1 :], held)


def new_round(holding: Holding, streak: int) -> Holding:
    gold = holding.gold + sum(income(holding.gold, streak))
    return holding._replace(round=holding.round + 1, gold=gold, picks=PICKS)
