"""Computes confidence intervals for win rates, and ratings from the results of many pairings."""

from math import log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Z_95 = 1.959964
AVERAGE_RATING = 1500
ELO_PER_LOG_ODDS = 400 / log(10)


class Estimate(NamedTuple):
    """An estimate holds a figure and its 95% interval."""

    value: float
    low: float
    high: float


def win_rate(wins: float, matches: int) -> Estimate:
    """Return the rate with Wilson's interval, which holds for few matches and for rates near 0 and 1."""
    if matches == 0:
        return Estimate(0.5, 0, 1)
    rate, correction = wins / matches, Z_95**2 / matches
    middle = (rate + correction / 2) / (1 + correction)
    margin = sqrt(correction * rate * (1 - rate) + correction**2 / 4) / (1 + correction)
    return Estimate(rate, 0 if wins == 0 else middle - margin, 1 if wins == matches else middle + margin)


def paired_change(after: NDArray[np.float64], before: NDArray[np.float64]) -> Estimate:
    """Return the gain in mean score. Both played the same matches, so their shared luck cancels out."""
    gains = after - before
    # One imagined gain and one loss keep the interval honest when few matches differ.
    margin = Z_95 * sqrt((float(gains.var()) * gains.size + 2) / (gains.size + 2) / gains.size)
    gain = float(gains.mean())
    return Estimate(gain, gain - margin, gain + margin)


def ratings(points: NDArray[np.float64]) -> list[Estimate]:
    """Return Bradley-Terry strengths on the Elo scale. `points[a, b]` is a's score against b."""
    count = len(points)
    # One imagined draw each, spread over the field, keeps an unbeaten script's rating finite.
    points = points + (1 - np.eye(count)) / (2 * (count - 1))
    played = points + points.T
    strengths = np.zeros(count)
    for _ in range(100):  # Newton's method; it takes about ten rounds.
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = played * chances * chances.T
        information = np.diag(weights.sum(axis=1)) - weights
        # Only differences can be measured, so the mean is held at 0.
        covariance = np.linalg.inv(information + 1 / count) - 1 / count
        step = covariance @ (points - played * chances).sum(axis=1)
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    values = AVERAGE_RATING + ELO_PER_LOG_ODDS * strengths
    margins = Z_95 * ELO_PER_LOG_ODDS * np.sqrt(np.diag(covariance))
    pairs = zip(values.tolist(), margins.tolist(), strict=True)
    return [Estimate(value, value - margin, value + margin) for value, margin in pairs]
