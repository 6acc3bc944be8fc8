"""Predicts a seat's final place from the whole table, by figures fitted to played campaigns.

Each seat has a standing, and the log-odds that one seat outlasts another are the difference of theirs. A
seat's expected place is 1 more than the number of rivals expected to outlast it.
"""

from math import log, tanh
from typing import NamedTuple

from msgspec import Struct

from waizards.campaign.ai.evaluation import Wealth, extra_factor
from waizards.campaign.rules.economy import FIRST_LIFE
from waizards.campaign.rules.state import Seat, Terms
from waizards.campaign.rules.units import FOLDER
from waizards.storage.formats import Format

LATE_ROUND = 14  # From here on, only the weights `late` count.
SUREST = 0.995
WAGES_TO_COME = 20  # Added to every seat's wealth, so that a small lead in round 1 is not a large ratio.


class StandingTerms(NamedTuple):
    """Holds one number for each thing that makes a seat last, as it is after a battle."""

    log_life: float
    life: float  # As a share of the life that it began with.
    log_wealth: float
    growth: float  # What its relics add to the growth of its wealth.
    life_saved: float  # In each battle, by its relics and rank.
    # How it shops, where a planner has 0 for all. The player is expected to follow the advice.
    advisor: float
    classic: float
    greedy: float
    random: float


_GUESSED_WEIGHTS = Terms(strength=1, synergy=1, pairs=0.13, spares=0.12, bench=0.13, gold=0.65, interest=0.9)
_GUESSED_EARLY = StandingTerms(0.7, 1, 3.5, 3, 0.1, 1.5, -2, -2, -3)
_GUESSED_LATE = StandingTerms(0.4, 1.7, 5.5, 3, 0.1, 1.5, -2, -2, -3)


class PlaceModel(Struct, frozen=True):
    """Holds the fitted figures. The defaults are the first guess, from which a fit starts."""

    weights: Terms = _GUESSED_WEIGHTS  # A seat's wealth is the weighted sum of its terms.
    growth: dict[str, float] = {}  # By relic: what it adds to the logarithm of wealth in three rounds.
    early: StandingTerms = _GUESSED_EARLY
    late: StandingTerms = _GUESSED_LATE
    survivors: tuple[float, ...] = (0.2, 0.4, 0.5, 0.7, 1.0)  # Equally likely shares of a winning board.

    def log_wealth(self, seat: Seat) -> float:
        wealth = Wealth(self.weights, seat).of_assets(seat.assets)
        return log(wealth * extra_factor(seat) + WAGES_TO_COME)

    def growth_of(self, seat: Seat) -> float:
        return sum(self.growth.get(name, 0) for name in seat.relics)

    def standing_terms(self, seat: Seat, life: float, log_wealth: float) -> StandingTerms:
        policies = [(seat.policy or "advisor") == policy for policy in StandingTerms._fields[-4:]]
        saved = life_saved(seat)
        return StandingTerms(log(life), life / FIRST_LIFE, log_wealth, self.growth_of(seat), saved, *policies)

    def standing_weights(self, round: int) -> StandingTerms:
        share = lateness(round)
        return StandingTerms(*(a + share * (b - a) for a, b in zip(self.early, self.late, strict=True)))


def life_saved(seat: Seat) -> int:
    """Return the life that relics and a rank add to a win and take off a defeat, together."""
    return seat.rules.win_life - seat.rules.extra_loss


def lateness(round: int) -> float:
    return min(round / LATE_ROUND, 1)


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def logit(chance: float) -> float:
    """Return the log-odds. No chance is taken as sure, so that a stronger board always counts."""
    chance = min(max(chance, 1 - SUREST), SUREST)
    return log(chance / (1 - chance))


PLACES_FORMAT = Format("places", 1, PlaceModel)
PLACE_MODEL = PLACES_FORMAT.load(FOLDER / "places.json")
