"""Lists what the advisor may do now, with the sales and holds that go with each choice."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import NamedTuple

from waizards.campaign.ai.board_search import shaped_for_relics
from waizards.campaign.ai.classic_game import label
from waizards.campaign.ai.fitted_chance import usual_order
from waizards.campaign.ai.planner import sale_of
from waizards.campaign.ai.round_game import RoundGame
from waizards.campaign.ai.trial_battles import TrialBattles
from waizards.campaign.rules import economy
from waizards.campaign.rules.economy import Assets
from waizards.campaign.rules.effects import Group
from waizards.campaign.rules.moves import (
    Arrange,
    Buy,
    BuyPick,
    BuyTome,
    GiveOrder,
    Hold,
    Move,
    Skip,
    TakeRelic,
    play,
)
from waizards.campaign.rules.orders import STOCK
from waizards.campaign.rules.relics import RELICS
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.unit_values import spare
from waizards.campaign.rules.units import MOST_STARS, OwnedUnit

FIGHT = "Fight"
BUY_A_PICK = "Buy a pick"
GROUPS_BY_PLACE: tuple[Group, ...] = ("front", "back", "alone", "flanked")

Purchase = Callable[[Assets], Assets | None]
"""Gives the assets after it, or None if they do not allow it."""


class Plan(NamedTuple):
    """Holds one way to take an option, and the seat that it leaves."""

    label: str
    moves: tuple[Move, ...]
    seat: Seat  # Its shop is still hidden from the player, so nothing may read it.
    offers: tuple[int, ...] = ()
    sold: tuple[OwnedUnit, ...] = ()

    def then(self, *moves: Move) -> "Plan":
        return self._replace(moves=self.moves + moves, seat=reduce(play, moves, self.seat))


def plans_from(start: Plan, game: RoundGame, trials: TrialBattles) -> list[Plan]:
    """Return the plans that go on from that one. Of plans that are worth the same, the first is preferred."""
    seat = start.seat
    if seat.relic_offers:
        return [_with_relic(start, offer) for offer in range(len(seat.relic_offers))]
    return list(_at_a_shop(start, game, trials) if seat.picks else _after_the_picks(start, game))


def _with_relic(start: Plan, offer: int) -> Plan:
    """Return the plan that takes a relic. If it works by where units stand, they are placed for it."""
    name = start.seat.relic_offers[offer]
    plan = start._replace(label=f"Take {name}", offers=(offer,)).then(TakeRelic(offer))
    if not any(effect.who in GROUPS_BY_PLACE for effect in RELICS[name].effects):
        return plan
    slots = shaped_for_relics(plan.seat).slots
    return plan if slots == plan.seat.slots else plan.then(Arrange(slots))


def _at_a_shop(start: Plan, game: RoundGame, trials: TrialBattles) -> Iterator[Plan]:
    seat = start.seat
    yield from _with_holds(start._replace(label=label("")), Skip(), economy.skip(seat.assets), game)
    for name in dict.fromkeys(seat.shop):
        offers = tuple(offer for offer, unit in enumerate(seat.shop) if unit == name)
        buy = partial(_bought, name)
        if paid := _paid_for(start._replace(label=label(name), offers=offers), buy, game, name):
            is_new = not (seat.order_of(name) or economy.copies_owned(seat.assets.roster, name))
            order = usual_order(name, trials.level, game.table.opponent.boss)
            if is_new and order != STOCK and not trials.has_own_mind(seat, name):
                paid = paid.then(GiveOrder(name, order))
            yield from _with_holds(paid, Buy(offers[0]), economy.buy(paid.seat.assets, name), game)


def _after_the_picks(start: Plan, game: RoundGame) -> Iterator[Plan]:
    """Yield the fight, a further pick and the tome, which stays on offer and so is best decided last."""
    seat, rules, fight = start.seat, start.seat.rules, start._replace(label=FIGHT)
    yield fight

    def with_more_interest(assets: Assets) -> Assets | None:
        earns_more = economy.interest(assets.gold, rules) > economy.interest(seat.gold, rules)
        return assets if earns_more and len(assets.roster) >= len(seat.board) else None

    if paid := _paid_for(fight, with_more_interest, game):
        yield paid
    if paid := _paid_for(start._replace(label=BUY_A_PICK), partial(_spent, rules.pick_price), game):
        yield paid.then(BuyPick())
    if tome := seat.tome_offer:
        buying = start._replace(label=f"Buy the {tome.unit}'s tome")
        if paid := _paid_for(buying, partial(_spent, rules.tome_price), game, tome.unit):
            yield paid.then(BuyTome())


def _bought(name: str, assets: Assets) -> Assets | None:
    allowed = economy.can_afford(assets, name) and economy.has_room(assets, name)
    return economy.buy(assets, name) if allowed else None


def _spent(price: int, assets: Assets) -> Assets | None:
    return assets._replace(gold=assets.gold - price) if assets.gold >= price else None


def _paid_for(plan: Plan, purchase: Purchase, game: RoundGame, wanted: str = "") -> Plan | None:
    """Return the plan with the best sales that allow the purchase: of one unit, or of several spares."""
    assets = plan.seat.assets
    if purchase(assets):
        return plan
    ways: list[tuple[OwnedUnit, ...]] = [(unit,) for unit in dict.fromkeys(assets.roster)]
    spares, left = [], assets
    while len(left.roster) > assets.board_size and not purchase(left):
        spares.append(spare(left.roster, assets.board_size, wanted))
        left = economy.sell(left, spares[-1])
    # A merged unit took many picks to make, which its price does not bring back. So it is a last resort.
    most_stars = MOST_STARS if game.fatal or len(assets.roster) == assets.board_size + economy.BENCH else 1
    scores = {
        sold: game.evaluate(after)
        for sold in (*ways, tuple(spares))
        if all(unit.name != wanted and unit.stars <= most_stars for unit in sold)
        and (after := purchase(reduce(economy.sell, sold, assets)))
    }
    if not scores:
        return None
    plan = plan._replace(sold=max(scores, key=scores.__getitem__))
    return reduce(lambda so_far, unit: so_far.then(sale_of(so_far.seat, unit)), plan.sold, plan)


def _with_holds(plan: Plan, pick: Buy | Skip, after: Assets, game: RoundGame) -> Iterator[Plan]:
    """Yield the plan with that pick and nothing held, and again holding the best offer, if any is good."""
    seat = plan.seat
    left = [offer for offer in range(economy.OFFERS) if Buy(offer) != pick]
    worth = {offer: game.worth_of_holding(after, seat.shop[offer]) for offer in left}

    def is_put_off(offer: int) -> bool:
        # A unit that is best bought now may wait for one other buy. Each search would put it off once more.
        return (pick == Skip() or offer == seat.held) and _is_due(seat, offer, worth[offer], game)

    good = [offer for offer in left if worth[offer] > 0 and not is_put_off(offer)]
    best = max(good, key=lambda offer: (worth[offer], offer == seat.held), default=None)
    for held in dict.fromkeys([None, best]):
        yield plan.then(*(() if held == seat.held else (Hold(held),)), pick)


def _is_due(seat: Seat, offer: int, held_worth: float, game: RoundGame) -> bool:
    """Return whether buying an offer now is worth more than holding it until the next round."""
    assets = seat.assets._replace(held="")
    bought = _bought(seat.shop[offer], assets)
    return bought is not None and game.evaluate(bought) > game.evaluate(assets, bonus=held_worth)
