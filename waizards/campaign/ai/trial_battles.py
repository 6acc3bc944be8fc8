"""Plays a seat's coming battle with boards that it might field."""

from collections.abc import Generator, Hashable, Sequence
from math import ceil
from typing import TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from waizards.campaign.ai.fitted_chance import fitted_log_odds
from waizards.campaign.ai.table import opponent_of
from waizards.campaign.rules.battles import chance_seed, level_of, lineup_for
from waizards.campaign.rules.state import PLAYER, Campaign, Seat
from waizards.sim.batch import MatchSeries, SeriesResult, play
from waizards.sim.lineup import Lineup

PORTION = 50  # Battles between two chances to cancel a job.
# Where the wizards of a battle live longer than this in all, as on a map with shrines, fewer are played.
USUAL_WIZARD_SECONDS = 300
WIN_BONUS = 0.25  # What winning adds to a margin, beside the share of health that is left.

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

    def margins(self, seats: Sequence[Seat]) -> Steps[NDArray[np.float64]]:
        """Return each seat's margin in one battle, on seeds that `wins` never uses. No board may be empty."""
        margins: list[float] = []
        for start in range(0, len(seats), PORTION):
            portion = seats[start : start + PORTION]
            lineups = filter(None, map(self.lineup, portion))
            results = play(
                [MatchSeries(each, self.seed + 1, 1, at) for at, each in enumerate(lineups, self.played)]
            )
            margins += [
                _margin(result, len(seat.board)) for seat, result in zip(portion, results, strict=True)
            ]
            self.played += len(portion)
            yield
        return np.array(margins)


def _margin(result: SeriesResult, allies: int) -> float:
    """Return how clearly the left side wins. It tells boards apart in far fewer battles than wins do."""
    left = result.by_fighter("health").clip(0)
    whole = (left + result.by_fighter("taken")).clip(1)  # A unit may fall into a pit unhurt.
    own, other = (left[:, side].sum() / whole[:, side].sum() for side in (np.s_[:allies], np.s_[allies:]))
    return float(own - other + WIN_BONUS * (2 * result.score(0) - 1))
