"""Estimates a battle from the fitted values alone: of the units, and of extras such as relics and orders."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import exp, log
from statistics import fmean

from waizards.campaign.rules import board
from waizards.campaign.rules.bodies import relic_reach
from waizards.campaign.rules.bosses import BOSSES
from waizards.campaign.rules.orders import STOCK, first_orders, ready_minds
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.unit_values import UNIT_VALUES
from waizards.levels.level import Level

# Keys among the extras.
RANK = "rank"
EVOLVED = "evolved"
ANSWER = "answer"  # The order that answers the boss.
FOR_SCORE = "for score"  # Follows an order's name, on a map with shrines or orbs.
FORWARD = "forward"  # How near the front the units start, on such a map.
# These follow a map's name: how far forward each trait starts, how far from the middle row, and how far down.
PLACEMENT = MELEE_FORWARD, RANGED_FORWARD, APART, LOW = "melee forward", "ranged forward", "apart", "low"

Extras = dict[str, float]
"""How much a seat has of each extra: for most, the share of its board that is touched."""


def extra_name(first: str, second: str) -> str:
    """Return the key for two things together, such as a unit and its tome."""
    return f"{first} {second}"


def lasting_extras(seat: Seat) -> Extras:
    """Return what a seat takes into every battle: its relics, its tomes, and its rank or a boss's ways."""
    shares = _shares_by_kind(seat)
    amounts = {name: relic_reach(seat, name) for name in seat.relics}
    amounts |= {extra_name(unit, spell): shares.get(unit, 0) for unit, spell in seat.tomes}
    return amounts | ({seat.boss: 1} if seat.boss else {RANK: seat.rank})


def battle_extras(seat: Seat, opponent: Seat, level: Level) -> Extras:
    """Return what a seat's minds and its start bring to one battle. The player's own minds count as stock."""
    amounts: Extras = defaultdict(float)
    if seat.boss:  # Its habit is among its lasting extras, and it never plays for score.
        return amounts
    if level.mode(2).is_scored and seat.board:
        amounts[FORWARD] = fmean([slot % board.COLUMNS for slot in board.fielded(seat.slots)])
    for slot, fielded in (units := board.fielded(seat.slots)).items():
        row, column = slot // board.COLUMNS - board.ROWS // 2, slot % board.COLUMNS - board.COLUMNS // 2
        forward = MELEE_FORWARD if fielded.kind.trait == "Melee" else RANGED_FORWARD
        for name, amount in (forward, column), (APART, abs(row) - 1), (LOW, row):
            amounts[extra_name(level.name, name)] += amount / len(units)
    for unit, share in _shares_by_kind(seat).items():
        order = seat.order_of(unit)
        is_evolved = seat.evolved and not order
        for name in [EVOLVED] if is_evolved else _order_keys(unit, order or STOCK, level, opponent.boss):
            amounts[name] += share
        amounts[extra_name(level.name, EVOLVED if is_evolved else order or STOCK)] += share
    return amounts


def usual_order(unit: str, level: Level, boss: str = "") -> str:
    """Return the ready mind with which that kind of unit won most in fitted battles like that one."""
    return max(
        ready_minds(unit), key=lambda order: _worth(dict.fromkeys(_order_keys(unit, order, level, boss), 1))
    )


def extra_factor(seat: Seat) -> float:
    """Return the factor by which its lasting extras raise the value of the seat's board."""
    return exp(_worth(lasting_extras(seat)))


def fighting_value(seat: Seat) -> float:
    """Return the value of the seat's board with its lasting extras, whatever minds it runs."""
    return UNIT_VALUES.board_value(seat.board) * extra_factor(seat)


def fitted_log_odds(seat: Seat, opponent: Seat, level: Level) -> float:
    """Return the log-odds that the seat's board beats the opponent's."""
    ratio = (fighting_value(seat) + 1e-3) / (fighting_value(opponent) + 2e-3)  # An empty board never wins.
    lead = _worth(battle_extras(seat, opponent, level)) - _worth(battle_extras(opponent, seat, level))
    return UNIT_VALUES.steepness * (log(ratio) + lead)


def _order_keys(unit: str, order: str, level: Level, boss: str) -> list[str]:
    """Return the extras that add up to an order's worth. The first is shared, so that all units inform it."""
    keys = [order, extra_name(unit, order)]
    if level.mode(2).is_scored:
        keys.append(extra_name(order, FOR_SCORE))
    if boss and (unit, order) in first_orders(BOSSES[boss].orders):
        keys.append(ANSWER)
    return keys


def _shares_by_kind(seat: Seat) -> dict[str, float]:
    """Return each kind's share of the stars on the board, which is near its share of the strength."""
    stars = Counter([unit.name for unit in seat.board for _ in range(unit.stars)])
    return {name: count / stars.total() for name, count in stars.items()}


def _worth(amounts: Mapping[str, float]) -> float:
    return sum(UNIT_VALUES.extras.get(name, 0) * amount for name, amount in amounts.items())
