"""Shops for the computer's seats."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from random import Random

from msgspec.structs import replace

from waizards.campaign.ai import classic_game
from waizards.campaign.ai.advisor_search import RIVAL, AdvisorSearch
from waizards.campaign.ai.fitted_chance import usual_order
from waizards.campaign.ai.place_model import PLACE_MODEL, SIMPLE_POLICIES, PlaceModel
from waizards.campaign.ai.planner import PlanSearch, plain_plans, relic_to_take, wants_tome
from waizards.campaign.ai.plans import FIGHT
from waizards.campaign.ai.trial_battles import result_of
from waizards.campaign.rules import economy
from waizards.campaign.rules.battles import level_of
from waizards.campaign.rules.moves import Arrange, BuyPick, BuyTome, Move, TakeRelic, play
from waizards.campaign.rules.state import Campaign, Phase, Policy, Seat, Weights
from waizards.campaign.rules.units import UNITS, UnitKind
from waizards.levels.level import Level
from waizards.sim.seeds import seeded_random

CLASSIC_DEPTH = 3
SIMPLE_SEATS_ORDER_FROM = 5  # A round. Until then, a newcomer can do without orders too.
FAVOURITE_BONUS = 0.5  # What a unit of its favourite school is worth to a rival, over its true worth.

Moves = tuple[Move, ...]
Chooser = Callable[[Seat], Moves]
"""Gives a seat's next moves, or none when it is ready to fight."""


def let_rivals_shop(campaign: Campaign, model: PlaceModel = PLACE_MODEL) -> Campaign:
    """Do a round's shopping for every computer seat. Advisors shop last, as the player does."""
    if campaign.phase is not Phase.SHOP:
        return campaign
    shoppers = {
        number: seat.policy for number, seat in enumerate(campaign.seats) if seat.policy and not seat.place
    }
    advisors = [number for number, policy in shoppers.items() if policy == "advisor"]
    seats = list(campaign.seats)
    for number, policy in shoppers.items():
        # So that no advisor gains by its place in the order, each expects the others to shop as planners.
        if advisors != [number]:
            shopped = go_shopping(seats[number], chooser(policy, campaign.echo))
            seats[number] = with_usual_orders(shopped, level_of(campaign))
    expected = tuple(seats)
    for number in advisors:
        seen = (*expected[:number], campaign.seats[number], *expected[number + 1 :])
        *_, seats[number] = advised_shopping(replace(campaign, seats=seen), number, model)
    return replace(campaign, seats=tuple(seats))


def advised_shopping(campaign: Campaign, number: int, model: PlaceModel = PLACE_MODEL) -> Iterator[Seat]:
    """Yield a seat as it is before each piece of advice that it follows, and last as it will fight."""
    search, seat, label = AdvisorSearch(campaign, number, model=model), campaign.seats[number], ""
    while label != FIGHT:
        yield seat
        plan = result_of(search.rank(seat, RIVAL)).best_first[0].plan
        seat, label = plan.seat, plan.label
    yield seat


def go_shopping(seat: Seat, choose: Chooser) -> Seat:
    """Make a whole round's moves for a seat, and arrange its board by the fitted values."""
    while moves := choose(seat):
        seat = reduce(play, moves, seat)
    return play(seat, Arrange())


def with_usual_orders(seat: Seat, level: Level) -> Seat:
    """Return a computer's seat with the orders that usually do best on such a map, if it gives orders."""
    if seat.evolved or (seat.policy in SIMPLE_POLICIES and seat.round < SIMPLE_SEATS_ORDER_FROM):
        return seat
    kinds = sorted({unit.name for unit in seat.board})
    return replace(seat, orders=tuple((name, usual_order(name, level)) for name in kinds))


def chooser(policy: Policy, echo: Weights | None = None) -> Chooser:
    """Return how a seat of that policy chooses without a look at the table. An advisor does as a planner."""
    if policy == "echo" and echo:
        # Its weights were fitted to what each pick leaves, so it looks no further than that.
        return partial(planned, weights=echo, depth=1)
    if simple := {"classic": _classic, "greedy": _greedy, "random": _random}.get(policy):
        return lambda seat: (any_relic(seat),) if seat.relic_offers else simple(seat)
    return planned


def planned(seat: Seat, weights: Weights | None = None, depth: int = 0) -> Moves:
    if seat.relic_offers:
        return (relic_to_take(seat),)
    likes = {name: FAVOURITE_BONUS for name, unit in UNITS.items() if seat.school in unit.schools}
    weights = weights or Weights(likes=likes)
    if not seat.picks and wants_tome(seat, weights):
        return (BuyTome(),)
    return PlanSearch(seat, weights, depth).best().moves


def any_relic(seat: Seat) -> TakeRelic:
    return TakeRelic(_seeded_rng(seat).randrange(len(seat.relic_offers)))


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
