"""Chooses who is fielded, where they stand and which orders they have, by real battles.

A stage lists some questions, such as the shape of the board or one unit's order, and plays boards that answer
them all at random. Each battle then bears on every question. Answers that fall behind are dropped on the way.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import accumulate
from math import ceil
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from waizards.campaign.ai.board_shapes import SHAPES, BoardShape
from waizards.campaign.ai.fitted_chance import extra_factor
from waizards.campaign.ai.trial_battles import BATTLES_IN_A_TRIAL, BoardTrial, Steps, TrialBattles, result_of
from waizards.campaign.rules import board
from waizards.campaign.rules.battles import CHANCE_STEPS
from waizards.campaign.rules.minds import mind_choices
from waizards.campaign.rules.moves import Arrange, GiveOrder, Move, play
from waizards.campaign.rules.orders import ORDERS
from waizards.campaign.rules.state import Campaign, Seat
from waizards.campaign.rules.unit_values import UNIT_VALUES, split_roster
from waizards.campaign.rules.units import OwnedUnit
from waizards.sim.seeds import seeded_random

FIRST_LOOK = 12  # Battles that show whether the result is in doubt, if there is no time for a check.
LEAST_EFFORT = 0.25  # The share of its battles that such a search plays where the result looks sure.
ROUNDS = 4  # Of a stage. After each, only the answers that may yet be best go on.
SHRINKAGE = 40  # In boards tried: how firmly each answer's effect is drawn to the fitted one.
# An answer goes on while it trails the best by less than this, over the root of the boards behind its figure.
DOUBT = 0.22
MARGIN_PER_LOG_ODDS = 0.08
# What a kind's share of the damage counts for beside the margin. It says more of that kind's order.
DAMAGE_WEIGHT = 3
HEAD_START = 0.003  # The margin by which an answer must beat leaving things as they are.
WEAKEST_TEAM = 0.88  # Teams with less than this share of the best fitted value are not tried.
OTHER_TEAMS = 2
SHAPES_TRIED = 6
OTHER_SLOTS = 2  # For each unit.

Change = Callable[[Seat], Seat]


class Question(NamedTuple):
    """A question is one thing that the boards of a stage differ in."""

    answers: list[Change]  # Besides leaving things as they are.
    unit: str = ""  # The kind whose order it is about.


class ArrangingEffort(NamedTuple):
    """Counts the battles that a search may play."""

    stages: tuple[int, ...]  # The first is on the team and its shape, and the others on single units.
    check: int  # For the old board and again for the new. With none, the new one is taken on trust.


BUTTON_EFFORT = ArrangingEffort((240, 160), sum(CHANCE_STEPS))


@dataclass(frozen=True)
class Arrangement:
    moves: tuple[Move, ...]  # None at all if nothing better was found.
    before: float
    after: float
    battles: int


def arrange(campaign: Campaign) -> Iterator[Arrangement | None]:
    """Search for a better placement of the player's units. Yield None until the result is there."""
    trials, seat, check = TrialBattles(campaign), campaign.player, BUTTON_EFFORT.check
    moves = yield from improvements(trials, seat, BUTTON_EFFORT, with_orders=False)
    before = yield from trials.wins(seat, check)
    after = yield from trials.wins(reduce(play, moves, seat), check)
    yield Arrangement(moves, before / check, after / check, trials.played)


def order_chances(campaign: Campaign, unit: str) -> Iterator[dict[str, float]]:
    """Yield ever better chances in the next battle, for each mind that the player can give that unit."""
    trials = TrialBattles(campaign)
    seats = {
        choice: play(campaign.player, GiveOrder(unit, choice)) for choice in mind_choices(campaign, unit)
    }
    chances: dict[str, float] = {}
    for battles in accumulate(CHANCE_STEPS):
        for seat in seats.values():
            yield from (chances for _ in trials.record(seat, battles))
        chances = {choice: result_of(trials.wins(seat, battles)) / battles for choice, seat in seats.items()}
        yield chances


def improvements(
    trials: TrialBattles, seat: Seat, effort: ArrangingEffort, with_orders: bool
) -> Steps[tuple[Move, ...]]:
    """Return the moves to the best board found, or none unless it wins more often in the check."""
    looked_at = effort.check or FIRST_LOOK
    before = yield from trials.wins(seat, looked_at)
    if before == looked_at or not seat.board:
        return ()
    rng, best, chance = seeded_random(trials.seed, "arranging", trials.number), seat, before / looked_at
    share = 1 if effort.check else max(4 * chance * (1 - chance), LEAST_EFFORT)
    for stage, battles in enumerate(effort.stages):
        questions = _slot_questions(best, rng) if stage else [_teams(best), _shapes(trials, best, rng)]
        questions += _order_questions(trials, best) if with_orders and not stage else []
        affordable = trials.affordable(ceil(share * battles))
        best = yield from _best_answers(trials, best, questions, affordable, rng)
    if effort.check and (yield from trials.wins(best, effort.check)) <= before:
        return ()
    kinds = dict.fromkeys(unit.name for unit in best.board)
    given = [
        GiveOrder(name, best.order_of(name)) for name in kinds if best.order_of(name) != seat.order_of(name)
    ]
    return (Arrange(best.slots), *given) if best.slots != seat.slots else tuple(given)


def fielding(team: Sequence[OwnedUnit], seat: Seat) -> Seat:
    """Return the seat with that team on its board. Newcomers take the slots of those who leave."""
    leaving, joining = Counter(seat.board) - Counter(team), Counter(team) - Counter(seat.board)
    # Sorted alike, so that melee replaces melee where it can.
    left, joined = (
        sorted(units.elements(), key=lambda unit: unit.kind.trait) for units in (leaving, joining)
    )
    for old, new in zip(left, joined, strict=True):
        seat = _swapped(seat.slots.index(old), seat.slots.index(new, board.BENCH_SLOTS.start), seat)
    return seat


def fitted_team(seat: Seat) -> tuple[OwnedUnit, ...]:
    return split_roster(seat.assets.roster, len(seat.board)).board


class _AnswerScores:
    """Scores the answers to one question by the boards that had them. Number 0 leaves things as they are."""

    def __init__(self, trials: TrialBattles, seat: Seat, question: Question) -> None:
        self.question = question
        alone = [seat, *(change(seat) for change in question.answers)]
        self._fitted = MARGIN_PER_LOG_ODDS * np.array(list(map(trials.fitted_log_odds, alone)))
        self._fitted[0] += HEAD_START
        self._tried, self._surprises = np.zeros((2, len(alone)))

    def draw(self, boards: int, rng: Random) -> list[int]:
        """Return an answer for each board, drawn evenly from those that may yet be best."""
        effects = self._effects()
        hopeful = np.flatnonzero(effects >= effects.max() - DOUBT / np.sqrt(SHRINKAGE + self._tried)).tolist()
        return rng.sample(rng.sample(hopeful, len(hopeful)) * ceil(boards / len(hopeful)), boards)

    def add(self, answers: list[int], results: Sequence[BoardTrial]) -> None:
        """Count the results of boards that had those answers."""
        unit = self.question.unit
        scores = np.array([each.margin + DAMAGE_WEIGHT * each.damage_shares.get(unit, 0) for each in results])
        # Rounds differ in the other questions' answers, so each is levelled by what is known so far.
        level = (scores - self._effects()[answers]).mean()
        np.add.at(self._tried, answers, 1)
        np.add.at(self._surprises, answers, scores - level - self._fitted[answers])

    def best(self) -> int:
        return int(self._effects().argmax())

    def _effects(self) -> NDArray[np.float64]:
        return np.asarray(self._fitted + self._surprises / (SHRINKAGE + self._tried)).round(9)


def _best_answers(
    trials: TrialBattles, seat: Seat, questions: Sequence[Question], battles: int, rng: Random
) -> Steps[Seat]:
    """Play about that many battles with random answers, and return the seat with the best answer to each."""

    def answered(numbers: Sequence[int]) -> Seat:
        changes = [
            each.answers[number - 1] for each, number in zip(questions, numbers, strict=True) if number
        ]
        return reduce(lambda changed, change: change(changed), changes, seat)

    scores = [_AnswerScores(trials, seat, question) for question in questions]
    for _ in range(ROUNDS):
        drawn = [each.draw(ceil(battles / ROUNDS / BATTLES_IN_A_TRIAL), rng) for each in scores]
        results = yield from trials.try_boards(list(map(answered, zip(*drawn, strict=True))))
        for each, answers in zip(scores, drawn, strict=True):
            each.add(answers, results)
    return answered([each.best() for each in scores])


def _teams(seat: Seat) -> Question:
    """Return the likeliest other teams: the best by the fitted values, and those one exchange away."""
    fielded, bench = seat.board, filter(None, seat.slots[board.BENCH_SLOTS.start :])
    teams = [(*fielded[:at], new, *fielded[at + 1 :]) for new in bench for at in range(len(fielded))]
    values = {
        tuple(sorted(team)): UNIT_VALUES.board_value(team) for team in (fielded, fitted_team(seat), *teams)
    }
    least = WEAKEST_TEAM * max(values.values())
    del values[tuple(sorted(fielded))]
    best = sorted(values, key=values.__getitem__, reverse=True)[:OTHER_TEAMS]
    return Question([partial(fielding, team) for team in best if values[team] >= least])


def shaped_for_relics(seat: Seat) -> Seat:
    """Return the seat in the shape that gets most from its relics, or as it stands if none gets more."""
    shaped = (_shaped(shape, seat) for shape in SHAPES)
    return max([seat, *shaped], key=lambda each: round(extra_factor(each), 9))


def _shapes(trials: TrialBattles, seat: Seat, rng: Random) -> Question:
    """Return the shapes that the fitted values favour. Where they favour none, these are any few."""
    shapes = rng.sample(SHAPES, len(SHAPES))
    shapes.sort(key=lambda shape: -round(trials.fitted_log_odds(_shaped(shape, seat)), 9))
    return Question([partial(_shaped, shape) for shape in shapes[:SHAPES_TRIED]])


def _shaped(shape: BoardShape, seat: Seat) -> Seat:
    strongest_first = sorted(seat.board, key=UNIT_VALUES.by_unit.__getitem__, reverse=True)
    return replace(seat, slots=shape.spawns_for(strongest_first) + seat.slots[board.BENCH_SLOTS.start :])


def _slot_questions(seat: Seat, rng: Random) -> list[Question]:
    """Return, for each unit on the board, a few other slots that it might take."""
    questions = []
    for slot in board.fielded(seat.slots):
        others = rng.sample([to for to in board.SPAWNS if to != slot], OTHER_SLOTS)
        questions.append(Question([partial(_swapped, slot, to) for to in others]))
    return questions


def _swapped(slot: int, other: int, seat: Seat) -> Seat:
    return replace(seat, slots=board.swapped(seat.slots, slot, other))


def _order_questions(trials: TrialBattles, seat: Seat) -> list[Question]:
    """Return the other orders for each kind on the board, unless it has a mind of its own."""
    questions = []
    for name in dict.fromkeys(unit.name for unit in seat.board):
        if not trials.has_own_mind(seat, name):
            others = [each.name for each in ORDERS[name] if each.name != seat.order_of(name)]
            questions.append(Question([partial(play, move=GiveOrder(name, each)) for each in others], name))
    return questions
