"""Opens rounds, pairs the seats and takes their losses, until one is left or the player is out."""

from msgspec.structs import replace

from waizards.campaign.rules import board, economy
from waizards.campaign.rules.battles import decide
from waizards.campaign.rules.offers import dealt, with_relic_offers, with_tome_offer
from waizards.campaign.rules.pairings import draw_pairings
from waizards.campaign.rules.relics import RANKS
from waizards.campaign.rules.state import Battle, Campaign, Phase, Seat
from waizards.errors import BadInput
from waizards.sim.seeds import seeded_random


def first_round(campaign: Campaign) -> Campaign:
    """Open a campaign. Each seat starts with what its rank leaves it."""
    return _opened(campaign, [dealt(_with_hardships(seat)) for seat in campaign.seats])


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
        for side, number in enumerate(battle.pairing.at_stake):
            seats[number] = _after_battle(seats[number], battle, side)
    return replace(
        campaign,
        phase=Phase.BATTLE,
        seats=_placed(campaign, seats),
        battles=campaign.battles + battles,
        battle_minds=campaign.minds,
        battle_seats=campaign.seats,
        unarranged=None,
    )


def next_round(campaign: Campaign) -> Campaign:
    """Pay every seat and deal its shop, or else end the campaign. Nobody has shopped yet."""
    if campaign.phase is not Phase.BATTLE:
        raise BadInput("This round's battle is still to be fought.")
    if all(seat.place for seat in campaign.seats) or (campaign.player.place and not campaign.player.policy):
        return replace(campaign, phase=Phase.OVER)
    seats = [seat if seat.place else _paid(seat) for seat in campaign.seats]
    return _opened(replace(campaign, round=campaign.round + 1), seats)


def _with_hardships(seat: Seat) -> Seat:
    hardships = RANKS[: seat.rank]
    life = economy.changed_life(seat.life, sum(each.life for each in hardships))
    gold = seat.gold + sum(each.gold for each in hardships)
    return replace(seat, life=life, gold=gold, picks=seat.rules.picks)


def _after_battle(seat: Seat, battle: Battle, side: int) -> Seat:
    if battle.winner != side:
        streak = 0 if battle.winner is None else min(seat.streak, 0) - 1
        return replace(seat, life=seat.life - battle.losses[side], streak=streak)
    life = economy.changed_life(seat.life, seat.rules.win_life)
    gold = seat.gold + seat.rules.boss_prize * bool(battle.pairing.boss)
    return replace(seat, life=life, gold=gold, streak=max(seat.streak, 0) + 1)


def _paid(seat: Seat) -> Seat:
    assets = economy.new_round(seat.assets, seat.streak, seat.life)
    income = economy.income(seat.gold, seat.streak, seat.rules, seat.life)
    seat = replace(seat, round=assets.round, gold=assets.gold, picks=assets.picks, deals=0, income=income)
    seat = replace(seat, slots=board.filled(seat.slots, seat.board_size))
    return dealt(with_relic_offers(with_tome_offer(seat)))


def _opened(campaign: Campaign, seats: list[Seat]) -> Campaign:
    campaign = replace(campaign, phase=Phase.SHOP, seats=tuple(seats), battle_seats=())
    return replace(campaign, pairings=draw_pairings(campaign))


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
