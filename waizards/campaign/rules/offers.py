"""Deals a seat its offers of units, relics and tomes. Each follows from the seat's own seed."""

from msgspec.structs import replace

from waizards.campaign.rules import economy
from waizards.campaign.rules.relics import RELIC_ROUNDS, RELICS
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.tomes import FIRST_TOME_ROUND, TOMES
from waizards.sim.seeds import seeded_random


def dealt(seat: Seat) -> Seat:
    """Return the seat with its next shop, which is empty if it has no picks left."""
    shop = [""] * economy.OFFERS
    if seat.picks:
        rng = seeded_random(seat.seed, "shop", seat.round, seat.deals)
        shop = rng.choices(economy.on_sale(seat.round, seat.relics), k=len(shop))
    if seat.held is not None:
        shop[seat.held] = seat.shop[seat.held]
    return replace(seat, shop=tuple(shop), deals=seat.deals + bool(seat.picks))


def with_relic_offers(seat: Seat) -> Seat:
    """Return the seat with a choice of relics, if one is due. A choice that was put off is never lost."""
    if seat.relic_offers or len(seat.relics) >= sum(seat.round >= round for round in RELIC_ROUNDS):
        return seat
    new = [name for name in RELICS if name not in seat.relics]
    # Two relics that each narrow the shop could leave it empty.
    new = [name for name in new if not RELICS[name].shop or economy.on_sale(seat.round, (*seat.relics, name))]
    rng = seeded_random(seat.seed, "relics", len(seat.relics))
    return replace(seat, relic_offers=tuple(rng.sample(new, seat.rules.relic_choices)))


def with_tome_offer(seat: Seat) -> Seat:
    """Return the seat with the round's tome, which is for a unit on its board. A relic's round has none."""
    fielded = {unit.name for unit in seat.board}
    tomes = [tome for tome in TOMES if tome.unit in fielded and tome not in seat.tomes]
    if not tomes or seat.round < FIRST_TOME_ROUND or seat.round in RELIC_ROUNDS:
        return replace(seat, tome_offer=None)
    return replace(seat, tome_offer=seeded_random(seat.seed, "tome", seat.round).choice(tomes))
