"""Shops for the computer's seats. They choose differently, but field, place and sell alike."""

from collections.abc import Callable
from functools import reduce
from random import Random

from msgspec.structs import replace

from waizards.campaign.ai import classic_game
from waizards.campaign.ai.advisor import PlanSearch, plain_plans
from waizards.campaign.rules import economy
from waizards.campaign.rules.moves import Arrange, BuyPick, Move, TakeRelic, play
from waizards.campaign.rules.state import Policy, Seat, Weights
from waizards.campaign.rules.units import UNITS, UnitKind
from waizards.sim.seeds import seeded_random

CLASSIC_DEPTH = 3
FAVOURITE_BONUS = 0.5  # What a unit of its favourite school is worth to a rival, over its true worth.

Moves = tuple[Move, ...]
Chooser = Callable[[Seat], Moves]
"""Gives a seat's next moves, or none when it is ready to fight."""


def go_shopping(seat: Seat, choose: Chooser) -> Seat:
    """Make a whole round's moves for a seat, and arrange its board."""
    while seat.relic_offers:
        seat = play(seat, TakeRelic(0))
    while moves := choose(seat):
        seat = reduce(play, moves, seat)
    return play(seat, Arrange())


def chooser(policy: Policy, echo: Weights | None = None) -> Chooser:
    if policy == "echo" and echo:
        # Its weights were fitted to what each pick leaves, so it looks no further than that.
        return lambda seat: advised(seat, echo, depth=1)
    return {"classic": _classic, "greedy": _greedy, "random": _random}.get(policy, advised)


def advised(seat: Seat, weights: Weights | None = None, depth: int = 0) -> Moves:
    likes = {name: FAVOURITE_BONUS for name, unit in UNITS.items() if seat.school in unit.schools}
    return PlanSearch(seat, weights or Weights(likes=likes), depth=depth).ranked()[0][1].moves


def _classic(seat: Seat) -> Moves:
    if not seat.picks:
        return ()
    plans = {plan.buys: plan.moves for plan in plain_plans(seat)}
    catalogue = [_as_seen(seat, name) for name in economy.on_sale(seat.round, seat.relics)]
    owned = [unit.kind for unit in seat.assets.roster]
    shop = [_as_seen(seat, name) for name in plans if name]
    moves = classic_game.score_moves(catalogue, seat.gold, owned, shop, CLASSIC_DEPTH, rng=_seeded_rng(seat))
    return plans[classic_game.best(moves).buys]


def _greedy(seat: Seat) -> Moves:
    if not seat.picks:
        return ()
    return max(plain_plans(seat), key=lambda plan: _as_seen(seat, plan.buys).value if plan.buys else 0).moves


def _random(seat: Seat) -> Moves:
    if seat.picks:
        return _seeded_rng(seat).choice(plain_plans(seat)).moves
    return (BuyPick(),) if seat.gold >= seat.rules.pick_price and _seeded_rng(seat).random() < 0.5 else ()


def _as_seen(seat: Seat, name: str) -> UnitKind:
    unit = UNITS[name]
    return replace(unit, value=unit.value + FAVOURITE_BONUS) if seat.school in unit.schools else unit


def _seeded_rng(seat: Seat) -> Random:
    return seeded_random(seat.seed, "whim", seat.round, seat.deals, seat.picks)
