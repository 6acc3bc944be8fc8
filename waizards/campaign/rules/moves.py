"""Defines what a seat can do between battles. The player and the rivals have the same moves."""

from dataclasses import dataclass

from msgspec.structs import replace

from waizards.campaign.rules import board, economy
from waizards.campaign.rules.economy import Assets
from waizards.campaign.rules.state import Campaign, Phase, Pick, Seat
from waizards.campaign.rules.units import UNITS, OwnedUnit
from waizards.errors import BadInput
from waizards.sim.seeds import seeded_random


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
    """Fields and places the units as a rival would."""


Move = Buy | Skip | Hold | BuyPick | Sell | Place | Arrange


def act(campaign: Campaign, *moves: Move) -> Campaign:
    """Make those moves for the player. An illegal one raises a `BadInput` that says why."""
    if campaign.phase is not Phase.SHOP:
        raise BadInput("The shop is shut until the next round.")
    seat, picks = campaign.player, campaign.picks
    for move in moves:
        before, seat = seat, play(seat, move)
        if isinstance(move, Buy | Skip):
            bought = before.shop[move.offer] if isinstance(move, Buy) else ""
            picks += (Pick(before.assets, before.shop, bought),)
    return replace(campaign, seats=(seat, *campaign.seats[1:]), picks=picks)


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


def has_better_on_bench(seat: Seat) -> bool:
    """Return whether `Arrange` would field other units."""
    return sorted(play(seat, Arrange()).board) != sorted(seat.board)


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
            if seat.gold < economy.PICK_PRICE:
                raise BadInput(f"Another pick costs {economy.PICK_PRICE} gold.")
            after = _with_assets(seat, economy.buy_pick(seat.assets))
            return after if seat.picks else dealt(after)
        case Sell(slot):
            after = _with_assets(seat, economy.sell(seat.assets, _unit_in(seat, slot)))
            emptied = board.with_slot(seat.slots, slot, None)
            return replace(after, slots=board.filled(emptied, seat.board_size))
        case Place(slot, to):
            return _place(seat, slot, to)
        case Arrange():
            return replace(seat, slots=board.arranged(seat.assets.roster, seat.board_size))


def dealt(seat: Seat) -> Seat:
    """Return the seat with its next shop, which is empty if it has no picks left."""
    shop = [""] * economy.OFFERS
    if seat.picks:
        rng = seeded_random(seat.seed, "shop", seat.round, seat.deals)
        shop = rng.choices(economy.on_sale(seat.round), k=len(shop))
    if seat.held is not None:
        shop[seat.held] = seat.shop[seat.held]
    return replace(seat, shop=tuple(shop), deals=seat.deals + bool(seat.picks))


def _buy(seat: Seat, offer: int) -> Seat:
    _need_pick(seat)
    name, assets = _offered(seat, offer), seat.assets
    if not economy.can_afford(assets, name):
        raise BadInput(f"{name} costs {UNITS[name].cost} gold, and you have {seat.gold}.")
    if not economy.has_room(assets, name):
        raise BadInput("The bench is full. Sell a unit to make room.")
    after = economy.buy(assets, name)
    merges = (len(assets.roster) + 1 - len(after.roster)) // 2
    slots = board.restocked(seat.slots, after.roster, seat.board_size)
    held = None if seat.held == offer else seat.held
    return dealt(replace(_with_assets(seat, after), slots=slots, held=held, merges=seat.merges + merges))


def _place(seat: Seat, slot: int, to: int) -> Seat:
    unit = _unit_in(seat, slot)
    if to not in range(len(seat.slots)):
        raise BadInput("Units stand on your spawns or on the bench.")
    swapped = board.with_slot(board.with_slot(seat.slots, slot, seat.slots[to]), to, unit)
    after = replace(seat, slots=board.filled(swapped, seat.board_size, resting=to))
    if len(after.board) > seat.board_size:
        raise BadInput(f"The board holds {seat.board_size} units this round. Drop it on one to swap them.")
    if len(after.board) < len(seat.board):
        raise BadInput("Nobody rests on the bench while the board has a free place.")
    return after


def _with_assets(seat: Seat, assets: Assets) -> Seat:
    return replace(seat, gold=assets.gold, picks=assets.picks)


def _need_pick(seat: Seat) -> None:
    if not seat.picks:
        raise BadInput(f"No picks are left. Another costs {economy.PICK_PRICE} gold.")


def _offered(seat: Seat, offer: int) -> str:
    if offer not in range(len(seat.shop)) or not seat.shop[offer]:
        raise BadInput("Nothing is on offer there.")
    return seat.shop[offer]


def _unit_in(seat: Seat, slot: int) -> OwnedUnit:
    if slot not in range(len(seat.slots)) or not (unit := seat.slots[slot]):
        raise BadInput("Nobody stands there.")
    return unit
