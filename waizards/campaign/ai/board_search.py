"""Searches for the team, the slots and the orders that do best in a seat's coming battle.

Each question, such as one unit's slot, has odds for its answers. Boards are drawn by those odds and played,
so each battle bears on every question. After each round, the odds move towards the answers that did well.
"""

from collections import Counter
from collections.abc import Sequence
from math import ceil, sqrt
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from waizards.campaign.ai.board_shapes import SHAPES
from waizards.campaign.ai.fitted_chance import extra_factor
from waizards.campaign.ai.trial_battles import BATTLES_IN_A_TRIAL, BoardTrial, Steps, TrialBattles
from waizards.campaign.rules import board
from waizards.campaign.rules.moves import GiveOrder, play
from waizards.campaign.rules.orders import ORDERS
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.unit_values import UNIT_VALUES, split_roster
from waizards.campaign.rules.units import OwnedUnit

ROUNDS = 8
STEP = 0.75  # How fast the odds move.
FITTED_TRUST = 4  # What the fitted log-odds of a win count for in the first odds of a team or an order.
HEAD_START = 0.35  # In log-odds, for the slots in the row where a unit starts, and for those in its column.
# What a kind's share of the damage counts for beside the margin. It says more of its order and its slots.
DAMAGE_WEIGHT = 3
LEAST_SPREAD = 0.01  # Of the margins in a round. Keeps boards that all do alike from moving the odds.
WEAKEST_TEAM = 0.88  # Teams with less than this share of the best fitted value are not tried.
OTHER_TEAMS = 2

Floats = NDArray[np.float64]

_ROWS, _COLUMNS = np.divmod(board.SPAWNS, board.COLUMNS)
_SHARED_LINES = np.equal.outer(_ROWS, _ROWS) + np.equal.outer(_COLUMNS, _COLUMNS).astype(float)
_OFF_CENTRE = np.column_stack([_ROWS / _ROWS.mean() - 1, _COLUMNS / _COLUMNS.mean() - 1])
# How much a result in one slot says of every other: most in its row or column, and a little on its side.
_SLOT_LIKENESS = 0.64 * _SHARED_LINES + 0.36 * (np.eye(len(_ROWS)) + _OFF_CENTRE @ _OFF_CENTRE.T)


class _Question:
    """Holds the odds of each answer to one question. The damage of the kind `unit` helps to judge them."""

    def __init__(self, log_odds: Floats, unit: str = "", likeness: Floats | None = None) -> None:
        self.log_odds, self.unit = log_odds.round(6), unit
        self._likeness = np.eye(len(log_odds)) if likeness is None else likeness

    def answer(self, rng: Random | None, taken: Sequence[int] = ()) -> int:
        """Draw an answer that is not taken. With no generator, return the likeliest."""
        odds = np.exp(self.log_odds).round(9).tolist()
        free = [number for number in range(len(odds)) if number not in taken]
        return rng.choices(free, [odds[each] for each in free])[0] if rng else max(free, key=odds.__getitem__)

    def learn(self, answers: Sequence[int], results: Sequence[BoardTrial]) -> None:
        """Move the odds by the results of boards that had those answers."""
        margins = np.array([each.margin for each in results])
        damage = np.array([each.damage_shares.get(self.unit, 0) for each in results])
        scores = margins + DAMAGE_WEIGHT * damage
        leads = (scores - scores.mean()) / (margins.std() + LEAST_SPREAD) / sqrt(len(results))
        moved = self.log_odds + STEP * self._likeness @ np.bincount(answers, leads, len(self.log_odds))
        self.log_odds = (moved - moved.max()).round(6).clip(-15)


class BoardSearch:
    """Searches from one seat. A kind of unit that has a mind of its own keeps it."""

    def __init__(self, trials: TrialBattles, seat: Seat, with_orders: bool) -> None:
        self.trials = trials
        self.seat = seat = max([seat, *_in_each_shape(seat)], key=self._fitted_log_odds)
        self.orders = {
            name: list(dict.fromkeys([seat.order_of(name), *(each.name for each in ORDERS[name])]))
            for name in dict.fromkeys(unit.name for unit in seat.board)
            if with_orders and not trials.has_own_mind(seat, name)
        }
        self.teams = [seat.board, *_other_teams(seat)]
        self.slot_questions = [
            _Question(HEAD_START * _SHARED_LINES[slot], unit.name, _SLOT_LIKENESS)
            for slot, unit in board.fielded(seat.slots).items()
        ]
        self.team_question = _Question(self._first_log_odds([fielding(team, seat) for team in self.teams]))
        self.order_questions = [
            _Question(self._first_log_odds([_with_order(seat, name, each) for each in orders]), name)
            for name, orders in self.orders.items()
        ]

    def best_board(self, battles: int, rng: Random) -> Steps[Seat]:
        """Play about that many battles, and return the seat with the likeliest answer to each question."""
        questions = [*self.slot_questions, self.team_question, *self.order_questions]
        for _ in range(ROUNDS):
            drawn = [self._answered(rng) for _ in range(ceil(battles / ROUNDS / BATTLES_IN_A_TRIAL))]
            results = yield from self.trials.try_boards([seat for seat, _ in drawn])
            for number, question in enumerate(questions):
                question.learn([answers[number] for _, answers in drawn], results)
        return self._answered(None)[0]

    def _answered(self, rng: Random | None) -> tuple[Seat, list[int]]:
        """Return the seat with an answer to each question, and the numbers of those answers."""
        seat, slots = self.seat, self._slots(rng)
        units = dict(zip(slots, board.fielded(seat.slots).values(), strict=True))
        seat = replace(seat, slots=(*map(units.get, board.SPAWNS), *seat.slots[board.BENCH_SLOTS.start :]))
        team, *orders = (each.answer(rng) for each in (self.team_question, *self.order_questions))
        for (name, choices), order in zip(self.orders.items(), orders, strict=True):
            seat = _with_order(seat, name, choices[order])
        return fielding(self.teams[team], seat), [*slots, team, *orders]

    def _slots(self, rng: Random | None) -> list[int]:
        """Return a different slot for each unit on the board. The one that cares most chooses first."""
        questions = self.slot_questions
        chosen: dict[int, int] = {}
        for number in sorted(range(len(questions)), key=lambda at: questions[at].log_odds.mean()):
            chosen[number] = questions[number].answer(rng, list(chosen.values()))
        return [chosen[number] for number in range(len(questions))]

    def _first_log_odds(self, seats: Sequence[Seat]) -> Floats:
        fitted = np.array(list(map(self._fitted_log_odds, seats)))
        return np.asarray(FITTED_TRUST * (fitted - fitted.max()))

    def _fitted_log_odds(self, seat: Seat) -> float:
        return round(self.trials.fitted_log_odds(seat), 9)


def fielding(team: Sequence[OwnedUnit], seat: Seat) -> Seat:
    """Return the seat with that team on its board. Newcomers take the slots of those who leave."""
    leaving, joining = Counter(seat.board) - Counter(team), Counter(team) - Counter(seat.board)
    # Sorted alike, so that melee replaces melee where it can.
    left, joined = (
        sorted(units.elements(), key=lambda unit: unit.kind.trait) for units in (leaving, joining)
    )
    slots = seat.slots
    for old, new in zip(left, joined, strict=True):
        slots = board.swapped(slots, slots.index(old), slots.index(new, board.BENCH_SLOTS.start))
    return replace(seat, slots=slots)


def fitted_team(seat: Seat) -> tuple[OwnedUnit, ...]:
    return split_roster(seat.assets.roster, len(seat.board)).board


def shaped_for_relics(seat: Seat) -> Seat:
    """Return the seat in the shape that gets most from its relics, or as it stands if none gets more."""
    return max([seat, *_in_each_shape(seat)], key=lambda each: round(extra_factor(each), 9))


def _in_each_shape(seat: Seat) -> list[Seat]:
    strongest_first = sorted(seat.board, key=UNIT_VALUES.by_unit.__getitem__, reverse=True)
    bench = seat.slots[board.BENCH_SLOTS.start :]
    return [replace(seat, slots=shape.spawns_for(strongest_first) + bench) for shape in SHAPES]


def _with_order(seat: Seat, unit: str, order: str) -> Seat:
    return seat if order == seat.order_of(unit) else play(seat, GiveOrder(unit, order))


def _other_teams(seat: Seat) -> list[tuple[OwnedUnit, ...]]:
    """Return the likeliest other teams: the best by the fitted values, and those one exchange away."""
    fielded, bench = seat.board, filter(None, seat.slots[board.BENCH_SLOTS.start :])
    teams = [(*fielded[:at], new, *fielded[at + 1 :]) for new in bench for at in range(len(fielded))]
    values = {
        tuple(sorted(team)): UNIT_VALUES.board_value(team) for team in (fielded, fitted_team(seat), *teams)
    }
    least = WEAKEST_TEAM * max(values.values())
    del values[tuple(sorted(fielded))]
    best = sorted(values, key=values.__getitem__, reverse=True)[:OTHER_TEAMS]
    return [team for team in best if values[team] >= least]
