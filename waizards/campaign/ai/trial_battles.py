"""Plays a seat's coming battle with boards that it might field."""

from collections import defaultdict
from collections.abc import Generator, Hashable, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from waizards.campaign.ai.fitted_chance import fitted_log_odds
from waizards.campaign.ai.table import opponent_of
from waizards.campaign.rules.battles import chance_seed, level_of, lineup_for
from waizards.campaign.rules.state import PLAYER, Campaign, Seat
from waizards.sim.batch import MatchSeries, SeriesResult, play
from waizards.sim.lineup import Lineup

PORTION = 50  # Battles between two chances to cancel a job.
# Where the wizards of a battle live longer than this in all, as on a map with shrines, fewer are played.
USUAL_WIZARD_SECONDS = 300
BATTLES_IN_A_TRIAL = 2  # Setting a board up costs a third as much as a battle.

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that pauses between portions of battles, and returns a result."""


def result_of(steps: Steps[T]) -> T:
    """Do the work without a pause."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


class BoardTrial(NamedTuple):
    """Holds how a board did in a few battles. These figures tell boards apart far sooner than wins do."""

    margin: float  # From -1 to 1: its lead in health left, or else in score.
    damage_shares: dict[str, float]  # By kind of unit, of what both sides dealt. Empty if the score wins.


class TrialBattles:
    """Plays and counts trial battles for one seat in one round. The real battle is never among them."""

    def __init__(self, campaign: Campaign, number: int = PLAYER) -> None:
        self.campaign, self.number = campaign, number
        self.seed = chance_seed(campaign)
        self.level = level_of(campaign)
        self.played = 0
        self._length: float | None = None  # Of the first battles played, as a multiple of the usual.
        self._won: dict[Hashable, tuple[Lineup, list[bool]]] = {}

    def opponent(self, seat: Seat) -> Seat:
        """Return whom the seat would meet. A boss may copy it."""
        seats = self.campaign.seats
        tried = replace(self.campaign, seats=(*seats[: self.number], seat, *seats[self.number + 1 :]))
        return opponent_of(tried, self.number)

    def fitted_log_odds(self, seat: Seat) -> float:
        return fitted_log_odds(seat, self.opponent(seat), self.level)

    def has_own_mind(self, seat: Seat, unit: str) -> bool:
        """Return whether that kind of unit runs the player's mind or an evolved one, which advice keeps."""
        is_written = self.number == PLAYER and unit in self.campaign.minds
        return not seat.order_of(unit) and (is_written or seat.evolved)

    def lineup(self, seat: Seat) -> Lineup | None:
        return lineup_for(self.campaign, self.number, seat)

    def affordable(self, battles: int) -> int:
        """Return how many of this round's battles cost no more than that many usual ones."""
        return ceil(battles / max(self._length or 1, 1))

    def record(self, seat: Seat, battles: int) -> Steps[list[bool]]:
        """Return whether each battle was won: that many at least, and all that this board has played."""
        if not (lineup := self.lineup(seat)):
            return [bool(seat.board)] * battles
        # The line-up is kept with its results, so that the id() of a script is not reused.
        key = tuple((id(each.script), each.perks, each.spawn) for each in lineup.fighters)
        _, won = self._won.setdefault(key, (lineup, []))
        while count := min(PORTION, max(battles - len(won), 0)):
            [result] = play([MatchSeries(lineup, self.seed, count, len(won))])
            won += (result.winners == 0).tolist()
            self.played += count
            self._length = self._length or result.wizard_seconds / count / USUAL_WIZARD_SECONDS
            yield
        return won

    def wins(self, seat: Seat, battles: int) -> Steps[int]:
        """Count the wins in that many battles: the same ones that begin the live win chance."""
        return sum((yield from self.record(seat, battles))[:battles])

    def try_boards(self, seats: Sequence[Seat]) -> Steps[list[BoardTrial]]:
        """Play each seat's board a few times, on seeds that `wins` never uses. No board may be empty."""
        trials: list[BoardTrial] = []
        at_once = PORTION // BATTLES_IN_A_TRIAL
        for start in range(0, len(seats), at_once):
            series = []
            for lineup in filter(None, map(self.lineup, seats[start : start + at_once])):
                series.append(MatchSeries(lineup, self.seed + 1, BATTLES_IN_A_TRIAL, self.played))
                self.played += BATTLES_IN_A_TRIAL
            trials += map(_board_trial, [each.lineup for each in series], play(series))
            yield
        return trials


def _board_trial(lineup: Lineup, result: SeriesResult) -> BoardTrial:
    """Return how the left side did."""
    if lineup.mode.is_scored:  # The fallen return there, and the side that keeps its health often loses.
        own, other = result.scores.T
        return BoardTrial(float(np.mean((own - other) / (own + other).clip(1))), {})
    allies = lineup.teams[0]
    is_ally = np.arange(len(lineup.fighters)) < len(allies)
    own, other = (np.divide(*result.health_left(side)).mean() for side in (is_ally, ~is_ally))
    dealt, shares = result.by_fighter("dealt").sum(axis=0), defaultdict[str, float](float)
    for fighter, share in zip(allies, dealt / max(dealt.sum(), 1), strict=False):
        shares[fighter.name] += share
    return BoardTrial(float(own - other), shares)
