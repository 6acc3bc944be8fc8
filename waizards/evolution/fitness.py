"""How scripts are compared: all play the very same matches, so that luck falls on them alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from math import sqrt
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from waizards.evolution.run_plan import Stage
from waizards.levels.level import Spot
from waizards.script.syntax.tree import Script
from waizards.sim.batch import MatchSeries, SeriesResult, play_groups
from waizards.sim.frames import NOBODY
from waizards.sim.lineup import Fighter, Lineup
from waizards.sim.script_slot import ScriptSlot
from waizards.spellbook.traits import Traits

Card = TypeVar("Card")
Figures = NDArray[np.float64]
Entrants = Callable[[tuple[Traits, ...], Spot | None], Sequence[Fighter]]

DRAW = 0.25
LATE_WIN = 0.5  # What a win is worth once the bleed has closed; before it starts, 1.
HARM = 0.25  # For taking all of the enemy's health. This is the first thing that a trivial script can learn.
HEALTH = 0.25  # For a winner's keeping all of its own.
BLOCK_COST = 0.004
CHECK_COST = 0.001


@dataclass(frozen=True, slots=True)
class Fixture:
    """A few matches in one ring."""

    ring: ScriptSlot
    seed: int
    matches: int

    def bouts(self, entrants: Entrants) -> list[MatchSeries]:
        """One for each script, seated in the ring."""
        ring, lineup = self.ring, self.ring.lineup
        places = (
            entrants(fighter.perks, fighter.spawn) if place in ring.seats else repeat(fighter)
            for place, fighter in enumerate(lineup.teams[ring.team])
        )
        before, after = lineup.teams[: ring.team], lineup.teams[ring.team + 1 :]
        return [
            MatchSeries(Lineup(lineup.level, (*before, team, *after), lineup.rules), self.seed, self.matches)
            for team in zip(*places, strict=False)
        ]


@dataclass(frozen=True, slots=True)
class Scores:
    """Of scripts that sat the same fixtures."""

    merits: Figures  # A row for each script, and a column for each fixture.
    score: Figures  # The share of matches won, a draw counting half. Each fixture weighs the same.
    conduct: list[bytes]  # Equal for scripts whose matches all ended exactly alike.

    @property
    def merit(self) -> Figures:
        """Rounded, lest its last bit order two equals differently on another machine."""
        return np.asarray(self.merits.mean(axis=1).round(9))

    def sure_lead(self, script: int, other: int) -> float:
        """By how much merit one is ahead, less a standard error."""
        leads = self.merits[script] - self.merits[other]
        return round(float(leads.mean() - leads.std() / sqrt(len(leads))), 9)


def draw_fixtures(
    dice: Random, stages: Sequence[Stage], rivals: Sequence[Script], count: int, wizards: int
) -> list[Fixture]:
    """Spread evenly over stages and rivals."""
    pairs = zip(deal(dice, stages, count), deal(dice, rivals, count), strict=True)
    return [fixture_in(dice, stage.ring(dice.randrange(2), rival), wizards) for stage, rival in pairs]


def fixture_in(dice: Random, ring: ScriptSlot, wizards: int) -> Fixture:
    """With as many matches as it takes to field so many wizards, so that all cost about the same."""
    return Fixture(ring, dice.getrandbits(62), max(1, round(wizards / ring.lineup.wizards)))


def deal(dice: Random, cards: Sequence[Card], count: int) -> list[Card]:
    """In a random order, and none again until all have come up."""
    hand: list[Card] = []
    while len(hand) < count:
        hand += dice.sample(cards, min(len(cards), count - len(hand)))
    return hand


def examine(scripts: Sequence[Script], fixtures: Sequence[Fixture]) -> Scores:
    merits, digests, score = [], [], np.zeros(len(scripts))

    @cache  # The same fighters in every fixture, since each new one has to be packed for the engine.
    def entrants(perks: tuple[Traits, ...], spawn: Spot | None) -> list[Fighter]:
        return [Fighter(script, perks=perks, spawn=spawn) for script in scripts]

    outcomes = play_groups([fixture.bouts(entrants) for fixture in fixtures])
    for fixture, outcome in zip(fixtures, outcomes, strict=True):
        shape = len(scripts), fixture.matches
        merits.append(_merit(fixture, outcome).reshape(shape).sum(axis=1) / fixture.matches)
        score += outcome.points(fixture.ring.team).reshape(shape).sum(axis=1) / fixture.matches
        digests.append(outcome.results["digest"].reshape(shape))
    return Scores(
        np.column_stack(merits), score / len(fixtures), [row.tobytes() for row in np.hstack(digests)]
    )


def length_penalty(script: Script) -> float:
    """The merit that a script must earn to pay for its length."""
    return BLOCK_COST * len(script.blocks) + CHECK_COST * sum(len(block.checks) for block in script.blocks)


def _merit(fixture: Fixture, outcome: SeriesResult) -> Figures:
    won, drawn = outcome.winners == fixture.ring.team, outcome.winners == NOBODY
    lineup = fixture.ring.lineup
    ours = np.array([side == fixture.ring.team for side, team in enumerate(lineup.teams) for _ in team])
    left = outcome.by_fighter("health").clip(0)
    whole = left + outcome.by_fighter("taken")
    harm = (outcome.by_fighter("dealt") @ ours / (whole @ ~ours).clip(1)).clip(0, 1)
    health = left @ ours / (whole @ ours).clip(1)
    win = np.interp(outcome.seconds, (lineup.rules.bleed_from, lineup.rules.bleed_until), (1, LATE_WIN))
    return np.asarray(won * (win + HEALTH * health) + drawn * DRAW + HARM * harm)
