"""Defines what a seat can do between battles. The player and the rivals have the same moves."""

from dataclasses import dataclass

from msgspec.structs import replace

from waizards.campaign.rules import board, economy
from waizards.campaign.rules.board import Slots
from waizards.campaign.rules.economy import Assets
from waizards.campaign.rules.offers import dealt, with_relic_offers
from waizards.campaign.rules.orders import OWN, ready_minds
from waizards.campaign.rules.relics import RELICS
from waizards.campaign.rules.state import Campaign, Phase, Pick, Seat
from waizards.campaign.rules.units import UNITS, OwnedUnit
from waizards.errors import BadInput, quoted


@dataclass(frozen=True)
class Buy:
    offer: int


@dataclass(frozen=True)
class Skip:
    """Spends a pick on new offers."""


@dataclass(frozen=True)
class Hold:
    """Keeps an offer in the shop until it is bought. None lets it go."""

    offer: int | None


@dataclass(frozen=True)
class BuyPick:
    """Buys one more pick for this round."""


@dataclass(frozen=True)
class Sell:
    slot: int


@dataclass(frozen=True)
class Place:
    """Moves a unit to a slot, swapping with whoever is there."""

    slot: int
    to: int


@dataclass(frozen=True)
class Arrange:
    """Puts the seat's units in those slots or, without any, fields and places them by their values."""

    slots: Slots | None = None


@dataclass(frozen=True)
class TakeRelic:
    offer: int


@dataclass(frozen=True)
class BuyTome:
    """Buys the round's tome. It takes no pick."""


@dataclass(frozen=True)
class GiveOrder:
    """Makes a kind of unit run one of its orders, `STOCK` or `OWN`. It is free."""

    unit: str
    order: str


Move = Buy | Skip | Hold | BuyPick | Sell | Place | Arrange | TakeRelic | BuyTome | GiveOrder


def act(campaign: Campaign, *moves: Move) -> Campaign:
    """Make those moves for the player. An illegal one raises a `BadInput` that says why."""
    if campaign.phase is not Phase.SHOP:
        raise BadInput("The shop is shut until the next round.")
    seat, picks, unarranged = campaign.player, campaign.picks, campaign.unarranged
    for move in moves:
        if isinstance(move, GiveOrder) and move.order == OWN and move.unit not in campaign.minds:
            raise BadInput(f"You have written no mind for the {move.unit} yet.")
        before, seat = seat, play(seat, move)
        if isinstance(move, Buy | Skip):
            bought = before.shop[move.offer] if isinstance(move, Buy) else ""
            picks += (Pick(before.assets, before.shop, bought),)
        if (seat.slots, seat.board_size) != (before.slots, before.board_size):
            unarranged = before.slots if isinstance(move, Arrange) else None
    return replace(campaign.with_player(seat), picks=picks, unarranged=unarranged)


def buy_onto(campaign: Campaign, offer: int, slot: int) -> Campaign:
    """Buy an offer and put the unit in that slot, unless it merges or may not stand there."""
    after = act(campaign, Buy(offer))
    bought = OwnedUnit(campaign.player.shop[offer])
    slots = zip(campaign.player.slots, after.player.slots, strict=True)
    for landed in [at for at, (was, now) in enumerate(slots) if now == bought != was]:
        if not refusal(after, Place(landed, slot)):
            return act(after, Place(landed, slot))
    return after


def refusal(campaign: Campaign, move: Move) -> str:
    """Return why the player cannot make that move, or an empty string."""
    try:
        act(campaign, move)
    except BadInput as error:
        return str(error)
    return ""


def play(seat: Seat, move: Move) -> Seat:
    match move:
        case Buy(offer):
            return _buy(seat, offer)
        case Skip():
            _need_pick(seat)
            return dealt(_with_assets(seat, economy.skip(seat.assets)))
        case Hold(offer):
            if offer is not None:
                _offered(seat, offer)
            return replace(seat, held=offer) if seat.picks else dealt(replace(seat, held=offer))
        case BuyPick():
            if seat.gold < seat.rules.pick_price:
                raise BadInput(f"Another pick costs {seat.rules.pick_price} gold.")
            after = _with_assets(seat, economy.buy_pick(seat.assets))
            return after if seat.picks else dealt(after)
        case Sell(slot):
            after = _with_assets(seat, economy.sell(seat.assets, _unit_in(seat, slot)))
            emptied = board.with_slot(seat.slots, slot, None)
            return replace(after, slots=board.filled(emptied, seat.board_size))
        case Place(slot, to):
            return _place(seat, slot, to)
        case Arrange(slots):
            return _arrange(seat, slots)
        case TakeRelic(offer):
            return _take_relic(seat, offer)
        case BuyTome():
            return _buy_tome(seat)
        case GiveOrder(unit, order):
            return _give_order(seat, unit, order)


def released_by(seat: Seat, hold: Hold) -> str:
    """Return the held unit that this move would let go, or an empty string."""
    return "" if hold.offer == seat.held else seat.assets.held


def _buy(seat: Seat, offer: int) -> Seat:
    _need_pick(seat)
    name, assets = _offered(seat, offer), seat.assets
    if not economy.can_afford(assets, name):
        raise BadInput(f"{name} costs {economy.price(assets, name)} gold, and you have {seat.gold}.")
    if not economy.has_room(assets, name):
        raise BadInput("The bench is full. Sell a unit to make room.")
    after = economy.buy(assets, name)
    merges = (len(assets.roster) + 1 - len(after.roster)) // 2
    slots = board.restocked(seat.slots, after.roster, seat.board_size)
    held = None if seat.held == offer else seat.held
    return dealt(replace(_with_assets(seat, after), slots=slots, held=held, merges=seat.merges + merges))


def _place(seat: Seat, slot: int, to: int) -> Seat:
    _unit_in(seat, slot)
    if to not in range(len(seat.slots)):
        raise BadInput("Units stand on your spawns or on the bench.")
    swapped = board.swapped(seat.slots, slot, to)
    after = replace(seat, slots=board.filled(swapped, seat.board_size, resting=to))
    if len(after.board) > seat.board_size:
        raise BadInput(f"The board holds {seat.board_size} units this round. Drop it on one to swap them.")
    if len(after.board) < len(seat.board):
        raise BadInput("Nobody rests on the bench while the board has a free place.")
    return after


def _arrange(seat: Seat, slots: Slots | None) -> Seat:
    if slots is None:
        slots = board.arranged(seat.assets.roster, seat.board_size)
    elif not board.is_sound(slots, seat.board_size) or board.roster_of(slots) != board.roster_of(seat.slots):
        raise BadInput(f"An arrangement must place your own units, {len(seat.board)} of them on the board.")
    return replace(seat, slots=slots)


def _take_relic(seat: Seat, offer: int) -> Seat:
    if offer not in range(len(seat.relic_offers)):
        raise BadInput("No relic is on offer there.")
    name = seat.relic_offers[offer]
    after = _with_assets(seat, economy.take_relic(seat.assets, name))
    slots = board.filled(seat.slots, after.board_size)
    life = economy.changed_life(seat.life, RELICS[name].life)
    after = with_relic_offers(replace(after, slots=slots, life=life, relic_offers=()))
    return after if seat.picks else dealt(after)


def _buy_tome(seat: Seat) -> Seat:
    price = seat.rules.tome_price
    if not seat.tome_offer:
        raise BadInput("No tome is on offer.")
    if seat.gold < price:
        raise BadInput(f"The tome costs {price} gold, and you have {seat.gold}.")
    return replace(seat, gold=seat.gold - price, tomes=(*seat.tomes, seat.tome_offer), tome_offer=None)


def _give_order(seat: Seat, unit: str, order: str) -> Seat:
    if unit not in UNITS or order not in (OWN, *ready_minds(unit)):
        raise BadInput(f"{quoted(unit)} has no order {quoted(order)}.")
    # A unit with no order runs the player's own mind, if there is one.
    orders = (dict(seat.orders) | {unit: order}).items()
    return replace(seat, orders=tuple(sorted(entry for entry in orders if entry[1] != OWN)))


def _with_assets(seat: Seat, assets: Assets) -> Seat:
    return replace(seat, gold=assets.gold, picks=assets.picks, relics=assets.relics)


def _need_pick(seat: Seat) -> None:
    if not seat.picks:
        raise BadInput(f"No picks are left. Another costs {seat.rules.pick_price} gold.")


def _offered(seat: Seat, offer: int) -> str:
    if offer not in range(len(seat.shop)) or not seat.shop[offer]:
        raise BadInput("Nothing is on offer there.")
    return seat.shop[offer]


def _unit_in(seat: Seat, slot: int) -> OwnedUnit:
    if slot not in range(len(seat.slots)) or not (unit := seat.slots[slot]):
        raise BadInput("Nobody stands there.")
    return unit
