"""Small campaigns for tests."""

from msgspec.structs import replace

from waizards.campaign.ai.policies import let_rivals_shop
from waizards.campaign.rules import board, economy
from waizards.campaign.rules.rivals import seat_seed
from waizards.campaign.rules.rounds import first_round, next_round
from waizards.campaign.rules.state import SEATS, Campaign, Phase, Seat
from waizards.campaign.rules.units import OwnedUnit


def pieces(text):
    """From such as "Knight Knight**", where the marks are stars."""
    return tuple(sorted(OwnedUnit(word.strip("*"), word.count("*") or 1) for word in text.split()))


def begin(seed=1, owned="", shop="", **player):
    """The player, with those units, offers and figures, among seven greedy rivals."""
    seats = tuple(Seat(f"Seat {at}", seat_seed(seed, at), "greedy" if at else None) for at in range(SEATS))
    campaign = let_rivals_shop(first_round(Campaign(seed, "Apprentice", seats, key=str(seed))))
    seat = replace(campaign.player, **player)
    slots = board.arranged(pieces(owned), economy.board_size(seat.round))
    seat = replace(seat, slots=slots, shop=tuple(shop.split()) or seat.shop)
    return replace(campaign, seats=(seat, *campaign.seats[1:]))


def with_player(campaign, **changes):
    return campaign.with_player(replace(campaign.player, **changes))


def in_round(campaign, round):
    """The campaign as that round opens, with no battle fought meanwhile and nobody's shopping done."""
    seats = tuple(replace(seat, round=round - 1) for seat in campaign.seats)
    return next_round(replace(campaign, seats=seats, round=round - 1, phase=Phase.BATTLE))


def placed(**units):
    """Slots from such as `s8="Knight**"`."""
    by_slot = {int(key[1:]): pieces(text)[0] for key, text in units.items()}
    return tuple(by_slot.get(slot) for slot in range(len(board.EMPTY)))
