"""Opens rounds, pairs the seats and takes their losses, until one is left or the player is out."""

from collections.abc import Sequence

from msgspec.structs import replace

from waizards.campaign.rules import board, economy
from waizards.campaign.rules.battles import decide
from waizards.campaign.rules.moves import dealt
from waizards.campaign.rules.state import PLAYER, Campaign, Pairing, Phase, Seat
from waizards.errors import BadInput
from waizards.sim.seeds import seeded_random


def first_round(campaign: Campaign) -> Campaign:
    return _opened(campaign, list(map(dealt, campaign.seats)))


def is_ready_to_fight(seat: Seat) -> bool:
    """Return False while the board is empty and a pick could still fill it."""
    return bool(seat.board or not seat.picks)


def fight(campaign: Campaign) -> Campaign:
    """Decide all the round's battles, which takes a few milliseconds, and take the losses."""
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
    placed, battles = _placed(campaign, seats), campaign.battles + battles
    return replace(campaign, phase=Phase.BATTLE, seats=placed, battles=battles, battle_minds=campaign.minds)


def next_round(campaign: Campaign) -> Campaign:
    """Pay every seat and deal its shop, or else end the campaign. Nobody has shopped yet."""
    if campaign.phase is not Phase.BATTLE:
        raise BadInput("This round's battle is still to be fought.")
    if all(seat.place for seat in campaign.seats) or (campaign.player.place and not campaign.player.policy):
        return replace(campaign, phase=Phase.OVER)
    seats = [seat if seat.place else _paid(seat) for seat in campaign.seats]
    return _opened(replace(campaign, round=campaign.round + 1), seats)


def _paid(seat: Seat) -> Seat:
    round, gold, picks, *_ = economy.new_round(seat.assets, seat.streak)
    slots = board.filled(seat.slots, economy.board_size(round))
    income = economy.income(seat.gold, seat.streak)
    return dealt(replace(seat, round=round, gold=gold, picks=picks, deals=0, slots=slots, income=income))


def _opened(campaign: Campaign, seats: list[Seat]) -> Campaign:
    return replace(campaign, phase=Phase.SHOP, seats=tuple(seats), pairings=_pairings(campaign, seats))


def _pairings(campaign: Campaign, seats: Sequence[Seat]) -> tuple[Pairing, ...]:
    """Pair the living seats, avoiding last round's pairs where possible."""
    rng = seeded_random(campaign.seed, "pairing", campaign.round)
    living = [number for number, seat in enumerate(seats) if not seat.place]
    last = {frozenset(pairing.seats) for pairing in campaign.pairings}

    def draw() -> tuple[Pairing, ...]:
        order = rng.sample(living, len(living))
        pairs = zip(order[::2], order[1::2], strict=False)
        odd = [Pairing((order[-1], order[0]), copy=True)] if len(order) % 2 else []
        return *(Pairing((b, a) if b == PLAYER else (a, b)) for a, b in pairs), *odd

    draws = (draw() for _ in range(8))
    return min(draws, key=lambda pairings: sum(frozenset(each.seats) in last for each in pairings))


def _placed(campaign: Campaign, seats: list[Seat]) -> tuple[Seat, ...]:
    """Give final places. Of seats that go out together, more life places higher; ties are drawn by lot."""
    living = [number for number, seat in enumerate(seats) if not seat.place]
    seeded_random(campaign.seed, "places", campaign.round).shuffle(living)
    living.sort(key=lambda number: -seats[number].life)
    decided = sum(seats[number].life > 0 for number in living) <= 1
    for place, number in enumerate(living, 1):
        if decided or seats[number].life <= 0:
            seats[number] = replace(seats[number], place=place)
    return tuple(seats)
