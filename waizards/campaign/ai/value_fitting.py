"""Fits what units, bonuses, relics, tomes, orders and bosses are worth to battles between random boards.

The model: the odds of a win are the ratio of the two boards' values, raised to a power.
"""

from collections.abc import Callable, Sequence
from itertools import starmap
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from waizards.campaign.ai.board_shapes import SHAPES
from waizards.campaign.ai.fitted_chance import (
    ANSWER,
    EVOLVED,
    FOR_SCORE,
    FORWARD,
    PLACEMENT,
    RANK,
    battle_extras,
    extra_name,
    lasting_extras,
)
from waizards.campaign.practice_battles import LAST_USUAL_ROUND, likely_seat
from waizards.campaign.rules import board, economy
from waizards.campaign.rules.battles import face_off
from waizards.campaign.rules.bosses import BOSSES, boss_in
from waizards.campaign.rules.economy import FIRST_LIFE
from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.maps import level_in, levels
from waizards.campaign.rules.orders import ORDERS, ready_minds
from waizards.campaign.rules.relics import MOST_RANK, RELIC_ROUNDS, RELICS
from waizards.campaign.rules.state import Seat, boss_seat
from waizards.campaign.rules.tomes import FIRST_TOME_ROUND, TOMES
from waizards.campaign.rules.unit_values import UnitValues
from waizards.campaign.rules.units import SCHOOLS, UNITS, OwnedUnit
from waizards.sim.batch import MatchSeries, Play
from waizards.sim.seeds import seeded_random

MATCHES = 2  # For each pair of boards.
STEPS = 5
PRIOR_WEIGHT = 2.0  # How firmly each figure is drawn to the first guess, which matters only with few battles.
EXTRA_PRIOR_WEIGHT = 20.0  # The same for the extras, which are seen more seldom.
UNIT_MIND_PRIOR_WEIGHT = 300.0  # For one unit's order, which differs little from that order at large.
MAP_PRIOR_WEIGHT = 1000.0  # For what an order or a placement adds on one map.
BATTLE_RELICS = [name for name, relic in RELICS.items() if relic.effects]
_UNIT_MINDS = [(unit, mind) for unit in UNITS for mind in ready_minds(unit)]
_MINDS = list(dict.fromkeys(mind for _, mind in _UNIT_MINDS))
_ON_MAPS = [(level.name, name) for level in levels() for name in (*_MINDS, EVOLVED, *PLACEMENT)]
_PAIRS = [*TOMES, *_UNIT_MINDS, *_ON_MAPS, *((mind, FOR_SCORE) for mind in _MINDS)]
EXTRAS = [*BATTLE_RELICS, *_MINDS, *starmap(extra_name, _PAIRS), *BOSSES, ANSWER, EVOLVED, FORWARD, RANK]

Floats = NDArray[np.float64]
Parameters = Floats
"""Logarithms of the power, each unit's worth and the stars' factors; the bonuses' shares; the extras."""


class BoardPairs(NamedTuple):
    boards: Sequence[tuple[Sequence[OwnedUnit], ...]]
    extras: Floats  # A row for each pair: how much more of each extra the left side has.


class FitResult(NamedTuple):
    worth: UnitValues
    called: float  # Of battles not fitted to, the share that the favourite won; a draw counts half.


def trial_pairs(pairs: int) -> int:
    """Return how many further pairs of boards are played to judge a fit to that many."""
    return max(pairs // 10, 100)


def fit_unit_values(pairs: int, seed: int, play: Play, fought_by: BattleFigures) -> FitResult:
    """Fit the worths to that many pairs of boards, and judge them on others."""
    rng, boards, leads, series = seeded_random(seed, "fit"), [], [], []
    for number in range(pairs + trial_pairs(pairs)):
        round, dealt = rng.randint(1, LAST_USUAL_ROUND), rng.getrandbits(48)
        left, boss = _random_seat(rng, round), boss_in(dealt, round)
        right = boss_seat(boss, left, round) if boss else _random_seat(rng, round)
        level = level_in(dealt, round)
        lineup = face_off(left, right, level, fought_by)
        assert lineup
        boards.append((left.board, right.board))
        own, other = (
            lasting_extras(seat) | battle_extras(seat, opponent, level)
            for seat, opponent in ((left, right), (right, left))
        )
        leads.append([own.get(name, 0) - other.get(name, 0) for name in EXTRAS])
        series.append(MatchSeries(lineup, seed, MATCHES, number * MATCHES))
    scores = np.array([outcome.score(0) for outcome in play(series)])
    seen, unseen = (
        BoardPairs(boards[part], np.array(leads[part])) for part in (np.s_[:pairs], np.s_[pairs:])
    )
    parameters = _likeliest(seen, scores[:pairs])
    called = np.where(_log_odds(parameters, unseen) > 0, scores[pairs:], 1 - scores[pairs:]).mean()
    # Only ratios can be measured, so the units are scaled to the mean of their classic values.
    units = parameters[1 : 1 + len(UNITS)]
    units += np.log(sum(unit.value for unit in UNITS.values()) / np.exp(units).sum())
    return FitResult(_worth(parameters, lambda figure: float(np.round(figure, 3))), float(called))


def _random_seat(rng: Random, round: int) -> Seat:
    """Return a seat that is typical of that round, with any formation, extras, bench, gold and life."""
    usual = likely_seat(rng, round)
    # Sorted first, or else the values that are stored would bear on the fit.
    units = rng.sample(sorted(usual.board), len(usual.board))
    slots = [*rng.choice(SHAPES).spawns_for(units), *board.EMPTY[board.BENCH_SLOTS.start :]]
    for slot in board.BENCH_SLOTS[: rng.randint(0, economy.BENCH)]:
        slots[slot] = OwnedUnit(rng.choice(list(UNITS)))
    teachable = [tome for tome in TOMES if any(unit.name == tome.unit for unit in usual.board)]
    orders = tuple((unit, rng.choice(ORDERS[unit]).name) for unit in UNITS)
    orders, evolved = rng.choices([(orders, False), ((), False), ((), True)], (8, 1, 1))[0]
    return replace(
        usual,
        slots=tuple(slots),
        relics=tuple(rng.sample(BATTLE_RELICS, rng.randint(0, sum(round >= each for each in RELIC_ROUNDS)))),
        tomes=tuple(rng.sample(teachable, rng.randint(0, 2) * (round >= FIRST_TOME_ROUND))),
        orders=orders,
        evolved=evolved,
        rank=rng.randint(0, MOST_RANK) if rng.random() < 0.1 else 0,
        gold=rng.randint(0, 24),
        life=rng.randint(max(FIRST_LIFE - 4 * round, 1), FIRST_LIFE),
    )


def _likeliest(pairs: BoardPairs, scores: Floats) -> Parameters:
    """Fit by Gauss-Newton steps. Slopes are taken numerically, so as to fit the advisor's own formula."""
    logarithms = np.log([8, *(unit.cost + 2 for unit in UNITS.values()), 2, 4])
    guess = np.array([*logarithms, *[0.1] * (2 * len(SCHOOLS) + 1), *[0] * len(EXTRAS)])
    bonuses = slice(len(logarithms), -len(EXTRAS))
    firmer = dict.fromkeys(starmap(extra_name, _UNIT_MINDS), UNIT_MIND_PRIOR_WEIGHT)
    firmer |= dict.fromkeys(starmap(extra_name, _ON_MAPS), MAP_PRIOR_WEIGHT)
    of_extras = [firmer.get(name, EXTRA_PRIOR_WEIGHT) for name in EXTRAS]
    prior = np.array([PRIOR_WEIGHT] * (len(guess) - len(EXTRAS)) + of_extras)
    parameters, nudges = guess.copy(), 1e-5 * np.eye(len(guess))[: -len(EXTRAS)]
    for _ in range(STEPS):
        log_odds = _log_odds(parameters, pairs)
        numeric = [(_log_odds(parameters + by, pairs) - log_odds) / by.sum() for by in nudges]
        slopes = np.array([*numeric, *np.exp(parameters[0]) * pairs.extras.T])
        chances = (1 + np.tanh(log_odds / 2)) / 2
        curvature = MATCHES * (slopes * chances * (1 - chances)) @ slopes.T + np.diag(prior)
        gradient = MATCHES * slopes @ (scores - chances) - prior * (parameters - guess)
        step = np.linalg.solve(curvature, gradient)
        parameters += step / max(1, 2 * np.abs(step).max())
        parameters[bonuses] = parameters[bonuses].clip(0)  # No bonus does harm.
    return parameters


def _log_odds(parameters: Parameters, pairs: BoardPairs) -> Floats:
    value = _worth(parameters).board_value
    ratios = np.log([value(left) / value(right) for left, right in pairs.boards])
    return np.asarray(np.exp(parameters[0]) * (ratios + pairs.extras @ parameters[-len(EXTRAS) :]))


def _worth(parameters: Parameters, tidy: Callable[[float], float] = float) -> UnitValues:
    steepness, *units, two, three = map(tidy, np.exp(parameters[: 3 + len(UNITS)]))
    *shares, balance = map(tidy, parameters[3 + len(UNITS) : -len(EXTRAS)])
    schools = dict(zip(SCHOOLS, zip(shares[::2], shares[1::2], strict=True), strict=True))
    worths = dict(zip(EXTRAS, map(tidy, parameters[-len(EXTRAS) :]), strict=True))
    return UnitValues(
        dict(zip(UNITS, units, strict=True)), (1, two, three), schools, balance, steepness, worths
    )
