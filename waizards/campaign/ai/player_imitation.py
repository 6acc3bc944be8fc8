"""Learns a player's preferences: the weights under which their picks are likeliest."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from waizards.campaign.ai.evaluation import purchase, terms
from waizards.campaign.rules import economy
from waizards.campaign.rules.state import Pick, Terms, Weights
from waizards.campaign.rules.units import UNITS

FEWEST_PICKS = 40
PRIOR_WEIGHT = 0.5  # How firmly each weight is drawn to the planner's.
STEPS = 30


def fit_weights(picks: Sequence[Pick]) -> Weights | None:
    """Fit a multinomial logit by Newton's method. Return None until enough picks were a real choice."""
    choices = [
        (pick, options) for pick in picks if len(options := _options(pick)) > 1 and pick.bought in options
    ]
    if len(choices) < FEWEST_PICKS:
        return None
    usual = np.array([*Weights().weights, *[0] * len(UNITS)], float)
    features = np.zeros((len(choices), economy.OFFERS + 1, len(usual)))
    is_open = np.zeros(features.shape[:2], bool)
    for row, (pick, options) in enumerate(choices):
        # As differences from the option chosen, which is then all zeros.
        features[row, : len(options)] = np.array(list(options.values())) - options[pick.bought]
        is_open[row, : len(options)] = True
    weights = usual.copy()
    for _ in range(STEPS):
        scores = np.where(is_open, features @ weights, -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        means = np.einsum("po,pof->pf", odds, features)
        spread = np.einsum("po,pof,pog->fg", odds, features, features, optimize=True) - means.T @ means
        slope = means.sum(axis=0) + PRIOR_WEIGHT * (weights - usual)
        step = np.linalg.solve(spread + PRIOR_WEIGHT * np.eye(len(usual)), slope)
        weights -= step / max(1, 2 * np.abs(step).max())
    fitted, count = weights.round(4).tolist(), len(Terms._fields)
    return Weights(Terms(*fitted[:count]), dict(zip(UNITS, fitted[count:], strict=True)))


def _options(pick: Pick) -> dict[str, NDArray[np.float64]]:
    """Return each option's features, by unit bought: the terms that it leaves, then a 1 for that unit."""
    holdings = {name: purchase(pick.assets, name) for name in pick.shop} | {"": economy.skip(pick.assets)}
    return {
        name: np.array([*terms(after), *(name == unit for unit in UNITS)], float)
        for name, after in holdings.items()
        if after
    }
