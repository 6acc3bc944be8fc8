"""Scores scripts. All play the very same matches, so that luck falls on them alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count as counting
from itertools import repeat
from math import sqrt
from random import Random
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from waizards.evolution.enemy_tests import split_enemies
from waizards.evolution.run_plan import Scenario
from waizards.levels.level import Spot
from waizards.script.syntax.tree import Block, Script
from waizards.script.syntax.walking import all_blocks, checks_of
from waizards.sim.batch import MatchSeries, SeriesResult, play_groups
from waizards.sim.frames import NOBODY
from waizards.sim.lineup import Fighter
from waizards.sim.script_slot import ScriptSlot
from waizards.spellbook.book import bundled_spellbook
from waizards.spellbook.traits import Traits

Item = TypeVar("Item")
Floats = NDArray[np.float64]

# The parts of a match's fitness. A quick win is worth 1.
DRAW = 0.25
LATE_WIN = 0.8  # What a win is worth once the bleed has closed; before it starts, 1.
DAMAGE_DEALT = 0.25  # For taking all of the enemy's health: the first thing that a trivial script can learn.
HEALTH_KEPT = 0.25  # For a winner's keeping all of its own.
SCORE_SHARE = 1  # Where there are objectives, for having scored every point of the match.
BLOCK_COST = 0.001
PART_COST = 0.0005  # For each test and action.


@dataclass(frozen=True, slots=True)
class Contest:
    """A contest is a few seeded matches against one rival, which each compared script plays."""

    slot: ScriptSlot
    seed: int
    matches: int

    @classmethod
    def draw(cls, rng: Random, slot: ScriptSlot, wizards: int, fewest: int = 1) -> Self:
        """Draw a contest with enough matches to field so many wizards, so that all cost about the same."""
        return cls(slot, rng.getrandbits(62), max(fewest, round(wizards / slot.lineup.wizards)))


@dataclass(frozen=True, slots=True)
class Scores:
    """Holds the results of several scripts in the same contests."""

    fitnesses: Floats  # A row for each script, and a column for each contest.
    score: Floats  # The share of matches won, a draw counting half. Each contest weighs the same.
    digests: list[bytes]  # Equal for scripts whose matches all ended exactly alike.

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Join the same scripts' scores in equal numbers of contests."""
        digests = [b"".join(pieces) for pieces in zip(*(part.digests for part in parts), strict=True)]
        score = np.mean([part.score for part in parts], axis=0)
        return cls(np.hstack([part.fitnesses for part in parts]), score, digests)

    @property
    def fitness(self) -> Floats:
        """Return each script's mean fitness, rounded so that every machine orders equals alike."""
        return np.asarray(self.fitnesses.mean(axis=1).round(9))

    def safe_lead(self, script: int, other: int, errors: float = 1) -> float:
        """Return how far one script's fitness is ahead of another's, less so many standard errors."""
        leads = self.fitnesses[script] - self.fitnesses[other]
        return round(float(leads.mean() - errors * leads.std() / sqrt(len(leads))), 9)


def draw_contests(
    rng: Random,
    scenarios: Sequence[Scenario],
    rivals: Sequence[Script],
    count: int,
    wizards: int,
    fewest: int = 1,
) -> list[Contest]:
    """Draw contests that are spread evenly over the scenarios and rivals."""
    pairs = zip(sample_evenly(rng, scenarios, count), sample_evenly(rng, rivals, count), strict=True)
    return [Contest.draw(rng, each.slot(rng.randrange(2), rival), wizards, fewest) for each, rival in pairs]


def sample_evenly(rng: Random, items: Sequence[Item], count: int) -> list[Item]:
    """Draw items at random, repeating none until all have come up."""
    sample: list[Item] = []
    while len(sample) < count:
        sample += rng.sample(items, min(len(items), count - len(sample)))
    return sample


def evaluate(scripts: Sequence[Script], contests: Sequence[Contest]) -> Scores:
    """Play every script in every contest, and return their scores."""

    @cache  # Reuse fighters across contests, since each new one has to be packed for the engine.
    def fighters(perks: tuple[Traits, ...], spawn: Spot | None, member: int) -> list[Fighter]:
        return [
            Fighter(each.wizards[member % len(each.wizards)], perks=perks, spawn=spawn) for each in scripts
        ]

    def series(contest: Contest) -> list[MatchSeries]:
        members = counting() if any(script.members for script in scripts) else repeat(0)
        lineups = contest.slot.lineups_with(lambda old: fighters(old.perks, old.spawn, next(members)))
        return [MatchSeries(lineup, contest.seed, contest.matches) for lineup in lineups]

    fitnesses, digests, score = [], [], np.zeros(len(scripts))
    for contest, outcome in zip(contests, play_groups(list(map(series, contests))), strict=True):
        shape = len(scripts), contest.matches
        fitnesses.append(_fitness(contest, outcome).reshape(shape).sum(axis=1) / contest.matches)
        score += outcome.points(contest.slot.team).reshape(shape).sum(axis=1) / contest.matches
        digests.append(outcome.results["digest"].reshape(shape))
    by_script = [row.tobytes() for row in np.hstack(digests)]
    return Scores(np.column_stack(fitnesses), score / len(contests), by_script)


def length_penalty(script: Script) -> float:
    """Return the fitness that a script loses for its length."""
    return sum(block_penalty(block) for _, block in all_blocks(script)) / len(script.wizards)


@lru_cache(maxsize=4096)
def block_penalty(block: Block) -> float:
    """Return what one block costs. One that is limited to some enemies can gain less, so it costs less."""
    basics = bundled_spellbook().basics
    block, enemies = split_enemies(block, basics)
    whole = BLOCK_COST + PART_COST * (len(checks_of(block)) + len(block.actions))
    return whole * len(enemies) / len(basics)


def _fitness(contest: Contest, outcome: SeriesResult) -> Floats:
    """Return the fitness earned in each match."""
    won, drawn = outcome.winners == contest.slot.team, outcome.winners == NOBODY
    lineup = contest.slot.lineup
    if lineup.mode.is_scored:  # The fallen return, so only the score counts.
        share = outcome.scores[:, contest.slot.team] / (outcome.scores.sum(axis=1) + 1)
        return np.asarray(won + drawn * DRAW + SCORE_SHARE * share)
    ours = np.array([side == contest.slot.team for side, team in enumerate(lineup.teams) for _ in team])
    (left, whole), (_, theirs) = outcome.health_left(ours), outcome.health_left(~ours)
    damage, health = (outcome.by_fighter("dealt") @ ours / theirs).clip(0, 1), left / whole
    win = np.interp(outcome.seconds, (lineup.rules.bleed_from, lineup.rules.bleed_until), (1, LATE_WIN))
    return np.asarray(won * (win + HEALTH_KEPT * health) + drawn * DRAW + DAMAGE_DEALT * damage)
