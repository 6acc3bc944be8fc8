"""Predicts a seat's final place from the whole table, by figures fitted to played campaigns.

Each seat has a standing, and the log-odds that one seat outlasts another are the difference of theirs. A
seat's expected place is 1 more than the number of rivals expected to outlast it.
"""

from collections.abc import Sequence
from math import log, tanh
from typing import NamedTuple

from msgspec import Struct

from waizards.campaign.ai.evaluation import Wealth
from waizards.campaign.ai.fitted_chance import extra_factor
from waizards.campaign.rules.economy import FIRST_LIFE
from waizards.campaign.rules.state import Policy, Seat, Terms
from waizards.campaign.rules.units import FOLDER
from waizards.storage.formats import Format

LATE_ROUND = 14  # From here on, only the late weights count.
SUREST = 0.995
WAGES_TO_COME = 20  # Added to every seat's wealth, so that a small lead in round 1 is not a large ratio.
LATE_BELOW_LIFE = 24  # With less, a seat counts as late in its run, in any round.
SIMPLE_POLICIES: tuple[Policy, ...] = ("classic", "greedy", "random")

# What the terms of wealth count for. They were chosen by playing, as the planner's were.
EARLY_WEIGHTS = Terms(1, 0.73, pairs=0.17, spares=0.04, bench=0.16, gold=0.63, interest=0.75, unmerged=-0.23)
LATE_WEIGHTS = Terms(1, 0.75, pairs=0.21, spares=0.07, bench=0.01, gold=0.35, interest=0.42, unmerged=-0.41)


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
    rank: float = 0  # For the hardships that no other term shows.
    evolved: float = 0


_GUESSED_EARLY = StandingTerms(1, 2.4, 3.5, 3, 0.12, 1.6, -1.5, -1.5, -2.2, rank=-0.1, evolved=0)
_GUESSED_LATE = StandingTerms(0.4, 2.4, 4, 3, 0.11, 0.9, -1, -1, -1.8, rank=-0.05, evolved=0)


class PlaceModel(Struct, frozen=True):
    """Holds the fitted figures. The defaults are the first guess, from which a fit starts."""

    growth: dict[str, float] = {}  # By relic: what it adds to the logarithm of wealth in three rounds.
    early: StandingTerms = _GUESSED_EARLY
    late: StandingTerms = _GUESSED_LATE
    survivors: tuple[float, ...] = (0.2, 0.4, 0.5, 0.7, 1.0)  # Equally likely shares of a winning board.

    def growth_of(self, seat: Seat) -> float:
        return sum(self.growth.get(name, 0) for name in seat.relics)

    def standing_terms(self, seat: Seat, life: float, log_wealth: float) -> StandingTerms:
        policies = [(seat.policy or "advisor") == policy for policy in ("advisor", *SIMPLE_POLICIES)]
        figures = log(life), life / FIRST_LIFE, log_wealth, self.growth_of(seat), life_saved(seat)
        return StandingTerms._make((*figures, *policies, seat.rank, seat.evolved))

    def standing_weights(self, round: int) -> StandingTerms:
        return StandingTerms(*_between(self.early, self.late, lateness(round)))


def wealth_for(seat: Seat) -> Wealth:
    """Return the advisor's measure of wealth."""
    share = max(lateness(seat.round), 1 - seat.life / LATE_BELOW_LIFE)
    return Wealth(Terms(*_between(EARLY_WEIGHTS, LATE_WEIGHTS, share)), seat.rules)


def log_wealth_of(seat: Seat) -> float:
    """Return the logarithm of the seat's wealth, with what its relics and tomes add to that."""
    return log(wealth_for(seat).of_assets(seat.assets) + WAGES_TO_COME) + log(extra_factor(seat))


def life_saved(seat: Seat) -> int:
    """Return the life that relics and a rank add to a win and take off a defeat, together."""
    return seat.rules.win_life - seat.rules.extra_loss


def lateness(round: int) -> float:
    return min(round / LATE_ROUND, 1)


def _between(early: Sequence[float], late: Sequence[float], share: float) -> list[float]:
    return [first + share * (last - first) for first, last in zip(early, late, strict=True)]


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def measured_log_odds(chance: float, fitted: float) -> float:
    """Return the log-odds of a chance. If it is all but sure, they are the `fitted` ones if further out."""
    edge = log(SUREST / (1 - SUREST))
    if chance >= SUREST:
        return max(edge, fitted)
    return min(-edge, fitted) if chance <= 1 - SUREST else log(chance / (1 - chance))


PLACES_FORMAT = Format("places", 1, PlaceModel)
PLACE_MODEL = PLACES_FORMAT.load(FOLDER / "places.json")
