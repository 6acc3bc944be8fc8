"""Compares the actions that a wizard could take, by playing the match out many times after each."""

from collections.abc import Sequence
from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from waizards.sim.batch import SeriesResult
from waizards.sim.decision_trace import Choice
from waizards.sim.match import Match
from waizards.sim.packed_batch import SEEDS

Scores = NDArray[np.float64]

LEAD_WEIGHT = 0.25  # What the greatest lead in health or score counts for, beside 1 for the win.


class Use(IntEnum):
    """Each use has random numbers of its own, so that a chance that is shown has chosen nothing."""

    CURVE = 1
    CHOOSING = auto()
    SHOWING = auto()


def play_out_seed(match: Match, use: Use) -> int:
    """Return the seed for play-outs from the match's present tick. It is never the match's own."""
    seed = use << 56 | match.number % (1 << 32) << 24 | match.tick
    return seed + 1 if seed == match.seed % SEEDS else seed


class ActionRace:
    """A race holds the play-outs of one wizard's choices, all on the same random numbers.

    The others are measured against the first choice. None stands for whatever the script decides.
    """

    def __init__(self, wizard: int, choices: Sequence[Choice | None], use: Use = Use.CHOOSING) -> None:
        self.wizard, self.choices, self.use = wizard, list(choices), use
        # Each has a row for a choice, and a column for a play-out.
        self.wins: Scores = np.zeros((len(choices), 0))
        self.scores: Scores = self.wins
        self.wizard_seconds = 0.0  # The work done so far.

    @property
    def gains(self) -> Scores:
        """Return each choice's mean score, less that of the first."""
        return np.asarray((self.scores - self.scores[0]).mean(axis=1))

    @property
    def errors(self) -> Scores:
        """Return the standard error of each gain."""
        return np.asarray((self.scores - self.scores[0]).std(axis=1) / np.sqrt(self.scores.shape[1]))

    def play(self, match: Match, play_outs: int) -> None:
        """Add that many play-outs of each choice, from the match as it stands."""
        branches = [choice and (self.wizard, choice) for choice in self.choices]
        played = match.joined_play_outs(
            play_out_seed(match, self.use), play_outs, self.wins.shape[1], branches
        )
        team = match.scene.players[self.wizard].team
        shape = len(branches), play_outs
        self.wins = np.hstack([self.wins, (played.winners == team).reshape(shape)])
        self.scores = np.hstack([self.scores, scores_of(match, played, team).reshape(shape)])
        self.wizard_seconds += played.wizard_seconds - played.matches * match.wizard_seconds

    def keep_best(self, count: int) -> None:
        """Drop all but the first choice and that many of the others, which are put best first."""
        rows = [0, *(1 + np.argsort(-self.gains[1:], kind="stable")[:count]).tolist()]
        self.choices = [self.choices[row] for row in rows]
        self.wins, self.scores = self.wins[rows], self.scores[rows]


def scores_of(match: Match, played: SeriesResult, team: int) -> Scores:
    """Score each match by its result, and a little by the lead, which tells one loss from another."""
    if winning_score := match.scene.winning_score:
        lead = (played.scores[:, team] - played.scores[:, 1 - team]) / winning_score
    else:
        is_ours = np.repeat(np.arange(len(match.lineup.teams)), list(map(len, match.lineup.teams))) == team
        health = played.by_fighter("health") / match.full_health
        lead = health @ np.where(is_ours, 1 / is_ours.sum(), -1 / max(1, (~is_ours).sum()))
    return np.asarray(played.points(team) + LEAD_WEIGHT * lead)
