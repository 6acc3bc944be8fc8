"""Works out how a round's battles may leave the seats, for the advisor to place one among them."""

from math import exp
from operator import mul
from statistics import fmean
from typing import NamedTuple

from waizards.campaign.ai.fitted_chance import fitted_log_odds
from waizards.campaign.ai.place_model import PlaceModel, log_wealth_of, logistic
from waizards.campaign.rules import economy
from waizards.campaign.rules.battles import level_of, life_lost
from waizards.campaign.rules.state import Campaign, Seat


class Defeat(NamedTuple):
    """Describes what losing the next battle would do to a seat."""

    fatal: float  # The chance that it ends the run.
    life: float  # What is left on average if it does not.


Rivals = list[tuple[float, float]]
"""For each way in which a rival may live through this round: its chance, and e to the rival's standing."""


class Table:
    """Holds how the other seats may stand after this round's battles, seen from one seat."""

    def __init__(self, campaign: Campaign, number: int, model: PlaceModel) -> None:
        self.model, self.weights = model, model.standing_weights(campaign.round)
        self.opponent, self.level = opponent_of(campaign, number), level_of(campaign)
        own, pairing = campaign.seats[number], campaign.pairing_of(number)
        self.if_won: Rivals = []
        self.if_lost: Rivals = []
        self.last_place = 1.0  # The seat's, if it goes out in this round.
        for other, rival in enumerate(campaign.seats):
            if other == number or rival.place:
                continue
            if other in pairing.seats and not pairing.copy:
                enemy, chances = own, (0.0, 1.0)  # The rival's, if the seat wins and if it loses.
            else:
                enemy = opponent_of(campaign, other)
                chances = (logistic(fitted_log_odds(rival, enemy, self.level)),) * 2
            defeat, wealth = self.defeat(rival, enemy.board_size), log_wealth_of(rival)
            won, lost = (
                exp(self.standing(rival, life, wealth)) for life in (life_if_won(rival), defeat.life)
            )
            for rivals, chance in zip((self.if_won, self.if_lost), chances, strict=True):
                ways = (chance, won), ((1 - chance) * (1 - defeat.fatal), lost)
                rivals += [way for way in ways if way[0]]
            # A rival that goes out in the same round places higher half the time.
            self.last_place += 1 - (1 - chances[1]) * defeat.fatal / 2

    def defeat(self, seat: Seat, enemies: int) -> Defeat:
        survivors = [max(round(share * enemies), 1) for share in self.model.survivors]
        lives = [life for count in survivors if (life := seat.life - life_lost(seat, count)) > 0]
        return Defeat(1 - len(lives) / len(survivors), fmean(lives or [1]))

    def standing(self, seat: Seat, life: float, log_wealth: float) -> float:
        return float(sum(map(mul, self.weights, self.model.standing_terms(seat, life, log_wealth))))


def opponent_of(campaign: Campaign, number: int) -> Seat:
    pairing = campaign.pairing_of(number)
    left, right = campaign.sides(pairing)
    return right if pairing.seats[0] == number else left


def life_if_won(seat: Seat) -> int:
    return economy.changed_life(seat.life, seat.rules.win_life)
