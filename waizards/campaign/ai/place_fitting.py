"""Fits the advisor's model of the final place to campaigns between computer seats.

The seats in these campaigns use the first guess, not the stored model, and take relics at random. So a seed
reproduces the fit, and a relic is not credited with the luck of those who choose it.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import exp, log
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from waizards.campaign.ai.evaluation import BATTLE_WEIGHT
from waizards.campaign.ai.fitted_chance import fighting_value
from waizards.campaign.ai.place_model import (
    SIMPLE_POLICIES,
    PlaceModel,
    StandingTerms,
    lateness,
    log_wealth_of,
)
from waizards.campaign.ai.policies import any_relic, let_rivals_shop
from waizards.campaign.rules.economy import FIRST_LIFE
from waizards.campaign.rules.moves import play
from waizards.campaign.rules.relics import MOST_RANK, RELICS
from waizards.campaign.rules.rivals import DIFFICULTIES, Difficulty
from waizards.campaign.rules.state import SEATS, Campaign, Seat
from waizards.sim.seeds import seeded_random

GUESS = PlaceModel()
PLANNERS = Difficulty("Every rival is a planner.", tuple("planner" for _ in range(SEATS - 1)))
HORIZON = 3  # A relic's growth is judged by its owner's boards and wealth this many rounds later.
# How far from the guess each figure may be expected to lie.
GROWTH_SPREAD = 0.03
STANDING_SPREAD = StandingTerms(0.5, 1.5, 0.3, 2, 0.1, 0.3, 1, 1, 1, rank=0.08, evolved=0.5)
WEALTH_NOISE = 0.2  # Of a row of the growth fit, allowing for the overlap between one seat's rows.
PAIR_WEIGHT = 0.1  # Of a pair of seats in one round: the same two are seen again and again.
STEPS = 8
# The others add the same to every battle, and battles measure that far better than campaigns do.
GROWING_RELICS = [
    name
    for name, relic in RELICS.items()
    if relic.shop
    or relic.gold
    or any((effect.who, effect.per) != ("all", "once") for effect in relic.effects)
]

Floats = NDArray[np.float64]


class PlayedCampaign(NamedTuple):
    shopped: list[tuple[Seat, ...]]  # The seats as each round's battles began.
    end: Campaign


def fitting_table(seed: int, number: int) -> tuple[Difficulty, int]:
    """Return the advisor's rivals and rank in one campaign of a fit. In half, all rivals are planners."""
    rng = seeded_random(seed, "table", number)
    rivals = rng.choice(list(DIFFICULTIES.values())) if number % 2 else PLANNERS
    return rivals, rng.choice((0, rng.randint(1, MOST_RANK)))


def shop_by_the_guess(campaign: Campaign) -> Campaign:
    seats = list(campaign.seats)
    for number, seat in enumerate(seats):
        while seats[number].relic_offers and not seat.place:
            seats[number] = play(seats[number], any_relic(seats[number]))
    return let_rivals_shop(replace(campaign, seats=tuple(seats)), GUESS)


def fit_place_model(played: Sequence[PlayedCampaign]) -> PlaceModel:
    return _with_standings(_with_survivors(_with_growth(GUESS, played), played), played)


def outlasting_called(model: PlaceModel, played: Sequence[PlayedCampaign]) -> float:
    """Return how often, of two living seats, the one with the higher standing outlasted the other."""
    return float((_outlastings(model, played) @ [*model.early, *model.late] > 0).mean())


def _with_growth(model: PlaceModel, played: Sequence[PlayedCampaign]) -> PlaceModel:
    """Fit what each relic adds to the boards and wealth that follow, beyond what today's wealth foretells."""
    rounds, rows, targets = max(len(each.shopped) for each in played), [], []
    for first, *later in _stretches(played):
        relics = [name in first.relics for name in GROWING_RELICS]
        in_round = [first.round == round for round in range(1, rounds + 1)]
        others = [first.life / FIRST_LIFE, first.policy == "advisor", first.rank, *in_round]
        rows.append([log_wealth_of(first), *relics, *others])
        targets.append(log(exp(log_wealth_of(later[-1])) + BATTLE_WEIGHT * sum(map(fighting_value, later))))
    table, of_relics = np.array(rows, float), slice(1, 1 + len(GROWING_RELICS))
    spreads = np.full(table.shape[1], 10.0)
    spreads[of_relics] = GROWTH_SPREAD
    slopes = np.linalg.solve(table.T @ table + np.diag((WEALTH_NOISE / spreads) ** 2), table.T @ targets)
    growth = _rounded(slopes[of_relics] / slopes[0])  # In the unit of today's wealth.
    return replace(model, growth=dict(zip(GROWING_RELICS, growth, strict=True)))


def _stretches(played: Sequence[PlayedCampaign]) -> Iterator[tuple[Seat, ...]]:
    """Yield each seat that plans, as it was in a round and in those up to the horizon."""
    for each in played:
        for history in zip(*each.shopped, strict=True):
            living = [seat for seat in history if not seat.place and seat.policy not in SIMPLE_POLICIES]
            yield from (tuple(living[at : at + HORIZON + 1]) for at in range(len(living) - HORIZON))


def _with_survivors(model: PlaceModel, played: Sequence[PlayedCampaign]) -> PlaceModel:
    shares = [
        battle.survivors / len(each.shopped[battle.round - 1][battle.pairing.seats[battle.winner]].board)
        for each in played
        for battle in each.end.battles
        if battle.winner is not None and not battle.pairing.boss
    ]
    middles = (np.arange(len(model.survivors)) + 0.5) / len(model.survivors)
    return replace(model, survivors=tuple(_rounded(np.quantile(shares, middles))))


def _with_standings(model: PlaceModel, played: Sequence[PlayedCampaign]) -> PlaceModel:
    """Fit who outlasts whom by logistic regression, with Newton's method."""
    leads, guess = _outlastings(model, played), np.array([*model.early, *model.late], float)
    weights, prior = guess.copy(), 1 / np.array(STANDING_SPREAD * 2) ** 2
    for _ in range(STEPS):
        chances = (1 + np.tanh(leads @ weights / 2)) / 2
        curvature = PAIR_WEIGHT * (leads.T * chances * (1 - chances)) @ leads + np.diag(prior)
        weights += np.linalg.solve(
            curvature, PAIR_WEIGHT * leads.T @ (1 - chances) - prior * (weights - guess)
        )
    early, late = (StandingTerms(*_rounded(half)) for half in np.split(weights, 2))
    return replace(model, early=early, late=late)


def _outlastings(model: PlaceModel, played: Sequence[PlayedCampaign]) -> Floats:
    """Return a row for each two seats that lived through a round: the lead of the one that placed higher."""
    rows = []
    for each in played:
        for round, (before, after) in enumerate(pairwise(each.shopped), 1):
            standings = [
                np.array(model.standing_terms(before[at], after[at].life, log_wealth_of(before[at])), float)
                for at in each.end.standings
                if not after[at].place
            ]
            shares = [1 - lateness(round), lateness(round)]
            rows += [np.outer(shares, higher - lower).ravel() for higher, lower in combinations(standings, 2)]
    return np.array(rows)


def _rounded(figures: Floats) -> list[float]:
    return [round(float(figure), 3) for figure in figures]
