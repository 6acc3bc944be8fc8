import numpy as np
import pytest

from waizards.analysis.statistics import ratings, win_rate


def test_wilsons_interval_matches_its_textbook_values():
    assert win_rate(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert win_rate(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert win_rate(20, 20) == pytest.approx((1, 0.8389, 1), abs=1e-4)


def test_ten_to_one_is_400_points():
    strong, weak = ratings(np.array([[0, 100_000.0], [10_000, 0]]))
    assert (strong.value, weak.value) == pytest.approx((1700, 1300), abs=0.1)


def test_a_ladder_of_clean_sweeps_gets_finite_ratings_in_order():
    values = [rating.value for rating in ratings(np.triu(np.full((30, 30), 1e6), 1))]
    assert np.isfinite(values).all()
    assert values == sorted(values, reverse=True)


def test_the_intervals_hold_the_true_rating_95_times_in_100():
    dice = np.random.default_rng(1)
    true = np.array([1300, 1450, 1550, 1700])
    chances = 1 / (1 + 10 ** ((true[None, :] - true[:, None]) / 400))
    held = []
    for _ in range(500):
        wins = np.triu(dice.binomial(100, chances), 1)
        rated = ratings(wins + np.tril(100.0 - wins.T, -1))
        held += [rating.low < value < rating.high for rating, value in zip(rated, true, strict=True)]
    assert np.mean(held) == pytest.approx(0.95, abs=0.02)
