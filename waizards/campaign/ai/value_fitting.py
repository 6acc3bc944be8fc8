"""Fits what units, stars and schools are worth to battles between random boards.

The model: the odds of a win are the ratio of the two boards' values, raised to a power.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from waizards.campaign.practice_battles import LAST_USUAL_ROUND, likely_seat
from waizards.campaign.rules.battles import face_off, levels
from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.unit_values import UnitValues
from waizards.campaign.rules.units import SCHOOLS, UNITS, OwnedUnit
from waizards.sim.batch import MatchSeries, Play
from waizards.sim.seeds import seeded_random

MATCHES = 2  # For each pair of boards.
STEPS = 5
PRIOR_WEIGHT = 2.0  # How firmly each figure is drawn to the first guess, which matters only with few battles.

BoardPairs = Sequence[tuple[Sequence[OwnedUnit], ...]]
Parameters = NDArray[np.float64]
"""Logarithms of the power, each unit's worth and the stars' factors; then the shares of the bonuses."""


class FitResult(NamedTuple):
    worth: UnitValues
    called: float  # Of battles not fitted to, the share that the mightier board won; a draw counts half.


def trial_pairs(pairs: int) -> int:
    """Return how many further pairs of boards are played to judge a fit to that many."""
    return max(pairs // 10, 100)


def fit_unit_values(pairs: int, seed: int, play: Play, fought_by: BattleFigures) -> FitResult:
    """Fit the worths to that many pairs of boards, and judge them on others."""
    rng, boards, series = seeded_random(seed, "fit"), [], []
    for number in range(pairs + trial_pairs(pairs)):
        round = rng.randint(1, LAST_USUAL_ROUND)
        left, right = likely_seat(rng, round), likely_seat(rng, round)
        lineup = face_off(left, right, rng.choice(levels()), fought_by)
        assert lineup
        boards.append((left.board, right.board))
        series.append(MatchSeries(lineup, seed, MATCHES, number * MATCHES))
    scores = np.array([outcome.score(0) for outcome in play(series)])
    parameters, unseen = _likeliest(boards[:pairs], scores[:pairs]), scores[pairs:]
    called = np.where(_log_odds(parameters, boards[pairs:]) > 0, unseen, 1 - unseen).mean()
    # Only ratios can be measured, so the units are scaled to the mean of their classic values.
    units = parameters[1 : 1 + len(UNITS)]
    units += np.log(sum(unit.value for unit in UNITS.values()) / np.exp(units).sum())
    return FitResult(_worth(parameters, lambda figure: float(np.round(figure, 3))), float(called))


def _likeliest(boards: BoardPairs, scores: NDArray[np.float64]) -> Parameters:
    """Fit by Gauss-Newton steps. Slopes are taken numerically, so as to fit the advisor's own formula."""
    logarithms = np.log([8, *(unit.cost + 2 for unit in UNITS.values()), 2, 4])
    guess = np.array([*logarithms, *[0.1] * (2 * len(SCHOOLS) + 1)])
    parameters, nudges, prior = guess.copy(), 1e-5 * np.eye(len(guess)), PRIOR_WEIGHT * np.eye(len(guess))
    for _ in range(STEPS):
        log_odds = _log_odds(parameters, boards)
        slopes = np.array([(_log_odds(parameters + by, boards) - log_odds) / by.sum() for by in nudges])
        chances = (1 + np.tanh(log_odds / 2)) / 2
        curvature = MATCHES * (slopes * chances * (1 - chances)) @ slopes.T + prior
        gradient = MATCHES * slopes @ (scores - chances) - PRIOR_WEIGHT * (parameters - guess)
        step = np.linalg.solve(curvature, gradient)
        parameters += step / max(1, 3 * np.abs(step).max())
        parameters[3 + len(UNITS) :] = parameters[3 + len(UNITS) :].clip(0)  # No bonus does harm.
    return parameters


def _log_odds(parameters: Parameters, boards: BoardPairs) -> NDArray[np.float64]:
    value = _worth(parameters).board_value
    return np.asarray(np.exp(parameters[0]) * np.log([value(left) / value(right) for left, right in boards]))


def _worth(parameters: Parameters, tidy: Callable[[float], float] = float) -> UnitValues:
    *units, two, three = map(tidy, np.exp(parameters[1 : 3 + len(UNITS)]))
    *shares, balance = map(tidy, parameters[3 + len(UNITS) :])
    schools = dict(zip(SCHOOLS, zip(shares[::2], shares[1::2], strict=True), strict=True))
    return UnitValues(dict(zip(UNITS, units, strict=True)), (1, two, three), schools, balance)
