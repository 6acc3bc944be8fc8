"""The course of a campaign: shop, fight, next round, until one seat is left or the player is out."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from waizards.campaign.ai.policies import Chooser, chooser, go_shopping
from waizards.campaign.rules import board, economy
from waizards.campaign.rules.battles import decide
from waizards.campaign.rules.moves import dealt
from waizards.campaign.rules.state import PLAYER, Campaign, Pairing, Phase, Seat
from waizards.errors import BadInput
from waizards.sim.seeds import seeded_random

Shoppers = Callable[[int], Chooser | None]
"""By seat number: a way to shop in place of that seat's policy."""


def first_round(campaign: Campaign, shoppers: Shoppers = lambda number: None) -> Campaign:
    return _opened(campaign, list(map(dealt, campaign.seats)), shoppers)


def fight(campaign: Campaign) -> Campaign:
    """Decides all the round's battles, which takes a few milliseconds, and takes the losses."""
    if campaign.phase is not Phase.SHOP:
        raise BadInput("This round's battle has been fought.")
    battles = tuple(decide(campaign, pairing) for pairing in campaign.pairings)
    seats = list(campaign.seats)
    for battle in battles:
        for side, number in enumerate(battle.pairing.seats[: 1 if battle.pairing.copy else 2]):
            seat = seats[number]
            won, lost = battle.winner == side, battle.winner == 1 - side
            streak = max(seat.streak, 0) + 1 if won else min(seat.streak, 0) - 1 if lost else 0
            seats[number] = replace(seat, life=seat.life - battle.losses[side], streak=streak)
    return replace(
        campaign,
        phase=Phase.BATTLE,
        seats=_placed(campaign, seats),
        battles=campaign.battles + battles,
        battle_minds=campaign.minds,
    )


def next_round(campaign: Campaign, shoppers: Shoppers = lambda number: None) -> Campaign:
    """Pays every seat, and lets the rivals shop: a job for a worker. Or else it ends the campaign."""
    if campaign.phase is not Phase.BATTLE:
        raise BadInput("This round's battle is still to be fought.")
    if all(seat.place for seat in campaign.seats) or (campaign.player.place and not campaign.player.policy):
        return replace(campaign, phase=Phase.OVER)
    seats = [seat if seat.place else _paid(seat) for seat in campaign.seats]
    return _opened(replace(campaign, round=campaign.round + 1), seats, shoppers)


def _paid(seat: Seat) -> Seat:
    round, gold, picks, *_ = economy.new_round(seat.holding, seat.streak)
    slots = board.filled(seat.slots, economy.board_size(round))
    income = economy.income(seat.gold, seat.streak)
    return dealt(replace(seat, round=round, gold=gold, picks=picks, deals=0, slots=slots, income=income))


def _opened(campaign: Campaign, seats: list[Seat], shoppers: Shoppers) -> Campaign:
    for number, seat in enumerate(seats):
        if seat.policy and not seat.place:
            seats[number] = go_shopping(seat, shoppers(number) or chooser(seat.policy, campaign.echo))
    return replace(campaign, phase=Phase.SHOP, seats=tuple(seats), pairings=_pairings(campaign, seats))


def _pairings(campaign: Campaign, seats: Sequence[Seat]) -> tuple[Pairing, ...]:
    """Nobody meets the same seat twice running, where that can be helped."""
    roll = seeded_random(campaign.seed, "pairing", campaign.round)
    living = [number for number, seat in enumerate(seats) if not seat.place]
    last = {frozenset(pairing.seats) for pairing in campaign.pairings}

    def draw() -> tuple[Pairing, ...]:
        order = roll.sample(living, len(living))
        pairs = zip(order[::2], order[1::2], strict=False)
        odd = [Pairing((order[-1], order[0]), copy=True)] if len(order) % 2 else []
        return *(Pairing((b, a) if b == PLAYER else (a, b)) for a, b in pairs), *odd

    draws = (draw() for _ in range(8))
    return min(draws, key=lambda pairings: sum(frozenset(each.seats) in last for each in pairings))


def _placed(campaign: Campaign, seats: list[Seat]) -> tuple[Seat, ...]:
    """Of those who go out together, the one with more life left places higher; then the dice decide."""
    living = [number for number, seat in enumerate(seats) if not seat.place]
    seeded_random(campaign.seed, "places", campaign.round).shuffle(living)
    living.sort(key=lambda number: -seats[number].life)
    decided = sum(seats[number].life > 0 for number in living) <= 1
    for place, number in enumerate(living, 1):
        if decided or seats[number].life <= 0:
            seats[number] = replace(seats[number], place=place)
    return tuple(seats)
