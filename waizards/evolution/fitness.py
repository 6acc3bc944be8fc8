"""How scripts are compared: all play the very same matches, so that luck falls on them alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from waizards.arena.batch import Bout, Outcome, play_alike
from waizards.arena.lineup import Lineup
from waizards.evolution.plan import Stage
from waizards.script.tree import Script

Card = TypeVar("Card")
Figures = NDArray[np.float64]

DRAW = 0.25
LATE_WIN = 0.5  # What a win is worth once the bleed has closed; before it starts, 1.
HARM = 0.25  # For taking all of the enemy's health. This is the first thing that a trivial script can learn.
HEALTH = 0.25  # For a winner's keeping all of its own.
BLOCK_COST = 0.002
CHECK_COST = 0.0005


@dataclass(frozen=True, slots=True)
class Fixture:
    """A few matches against one rival."""

    stage: Stage
    side: int
    rival: Script
    seed: int
    matches: int

    def bouts(self, scripts: Iterable[Script]) -> list[Bout]:
        level, rules = self.stage.lineup.level, self.stage.lineup.rules
        theirs = self.stage.team(1 - self.side, self.rival)
        teams = (self.stage.team(self.side, script) for script in scripts)
        pairs = ((theirs, ours) if self.side else (ours, theirs) for ours in teams)
        return [Bout(Lineup(level, pair, rules), self.seed, self.matches) for pair in pairs]


@dataclass(frozen=True, slots=True)
class Marks:
    """A figure for each script that sat the same fixtures."""

    merit: Figures  # What selection goes by.
    score: Figures  # The share of matches won, a draw counting half. Each fixture weighs the same.
    conduct: list[bytes]  # Equal for scripts whose matches all ended exactly alike.


def draw_fixtures(
    dice: Random, stages: Sequence[Stage], rivals: Sequence[Script], count: int, wizards: int
) -> list[Fixture]:
    """Spread evenly over stages and rivals. Each has as many matches as it takes to field so many wizards."""
    return [
        Fixture(stage, dice.randrange(2), rival, dice.getrandbits(62), _matches(stage, wizards))
        for stage, rival in zip(deal(dice, stages, count), deal(dice, rivals, count), strict=True)
    ]


def deal(dice: Random, cards: Sequence[Card], count: int) -> list[Card]:
    """In a random order, and none again until all have come up."""
    hand: list[Card] = []
    while len(hand) < count:
        hand += dice.sample(cards, min(len(cards), count - len(hand)))
    return hand


def examine(scripts: Sequence[Script], fixtures: Sequence[Fixture]) -> Marks:
    merit, score = np.zeros((2, len(scripts)))
    digests = []
    outcomes = play_alike([fixture.bouts(scripts) for fixture in fixtures])
    for fixture, outcome in zip(fixtures, outcomes, strict=True):
        won, drawn = outcome.winners == fixture.side, outcome.winners < 0
        shape = len(scripts), fixture.matches
        merit += _merit(fixture, outcome, won, drawn).reshape(shape).sum(axis=1) / fixture.matches
        score += (won + drawn / 2).reshape(shape).sum(axis=1) / fixture.matches
        digests.append(outcome.results["digest"].reshape(shape))
    merit = merit / len(fixtures) - [bulk(script) for script in scripts]
    # Rounded, lest the last bit of a sum order two equals differently on another machine.
    return Marks(merit.round(9), score / len(fixtures), [row.tobytes() for row in np.hstack(digests)])


def bulk(script: Script) -> float:
    """The merit that a script must earn to pay for its length."""
    return sum(BLOCK_COST + CHECK_COST * len(block.checks) for block in script.blocks)


def _matches(stage: Stage, wizards: int) -> int:
    return max(1, round(wizards / len(stage.lineup.fighters)))


def _merit(fixture: Fixture, outcome: Outcome, won: NDArray[np.bool_], drawn: NDArray[np.bool_]) -> Figures:
    lineup = fixture.stage.lineup
    ours = np.repeat([fixture.side == 0, fixture.side == 1], [len(team) for team in lineup.teams])
    left = outcome.by_fighter("health").clip(0)
    whole = left + outcome.by_fighter("taken")
    harm = (outcome.by_fighter("dealt") @ ours / (whole @ ~ours).clip(1)).clip(0, 1)
    health = left @ ours / (whole @ ours).clip(1)
    win = np.interp(outcome.seconds, (lineup.rules.bleed_from, lineup.rules.bleed_until), (1, LATE_WIN))
    return np.asarray(won * (win + HEALTH * health) + drawn * DRAW + HARM * harm)
