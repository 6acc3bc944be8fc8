"""How well a script fights, and whether a change to it helped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from waizards.arena.batch import Bout, Outcome, play, play_tallied
from waizards.arena.lineup import Lineup
from waizards.arena.odds import Estimate, paired_change, win_rate
from waizards.arena.ring import Ring
from waizards.script.parser import ScriptError
from waizards.script.tree import Script

SEED = 1  # Always the same matches, so that a figure moves only when the script does.
ROUND = 400  # Wizards: 200 duels, or fewer matches of larger teams.
ENOUGH = 4000  # Matches.
LOSSES_KEPT = 20  # For each ring.


@dataclass(frozen=True)
class Verdict:
    """A draw counts as half a win."""

    matches: int
    rate: Estimate
    rates: tuple[float, ...]  # In each ring.
    change: Estimate | None  # From the saved version, over the same matches.
    fired: tuple[float, ...]  # For each block: how often in a match, for one wizard.
    decided: tuple[float, ...]
    losses: tuple[tuple[int, ...], ...]  # In each ring: the numbers of matches with `SEED`.

    @property
    def hardest(self) -> int | None:
        """The ring with the lowest rate, of those in which a match was lost."""
        lost = [ring for ring, losses in enumerate(self.losses) if losses]
        return min(lost, key=self.rates.__getitem__, default=None)


def spar(rings: Sequence[Ring], text: str, saved_text: str, enough: int = ENOUGH) -> Iterator[Verdict]:
    """Ever surer verdicts on `text`. The rings share a spellbook and a pupil; each gets as many matches."""
    script = rings[0].read(text)
    lineups = [ring.seat(script) for ring in rings]
    stride = round_length(rings)
    points, saved_points = np.zeros((len(rings), 0)), np.zeros((len(rings), 0))
    counts = np.zeros((2, len(script.blocks)))
    saved: list[Lineup] | None = None
    while points.size < enough:
        first = points.shape[1]
        outcomes, tally = play_tallied([Bout(lineup, SEED, stride, first) for lineup in lineups], script)
        points = np.hstack([points, points_of(rings, outcomes)])
        counts += np.array([tally.fired, tally.decided]) / len(rings[0].seats)
        if saved is None:
            yield _verdict(points, counts, None)  # The first figure waits for nothing else.
            saved = _saved_lineups(rings, saved_text, script)
        if saved:
            outcomes = play([Bout(lineup, SEED, stride, first) for lineup in saved])
            saved_points = np.hstack([saved_points, points_of(rings, outcomes)])
        yield _verdict(points, counts, paired_change(points, saved_points) if saved else None)


def round_length(rings: Sequence[Ring]) -> int:
    """How many matches each ring gets at a time."""
    return ceil(ROUND / sum(ring.lineup.wizards for ring in rings))


def _saved_lineups(rings: Sequence[Ring], text: str, script: Script) -> list[Lineup]:
    """Empty if the saved version is broken, or no different."""
    try:
        saved = rings[0].read(text)
    except ScriptError:
        return []
    return [ring.seat(saved) for ring in rings] if saved != script else []


def points_of(rings: Sequence[Ring], outcomes: Sequence[Outcome]) -> NDArray[np.float64]:
    """A row for each ring, and a column for each match."""
    return np.array([outcome.points(ring.team) for ring, outcome in zip(rings, outcomes, strict=True)])


def _verdict(points: NDArray[np.float64], counts: NDArray[np.float64], change: Estimate | None) -> Verdict:
    fired, decided = (counts / points.size).tolist()
    losses = tuple(tuple(np.flatnonzero(row == 0)[:LOSSES_KEPT].tolist()) for row in points)
    rate, rates = win_rate(float(points.sum()), points.size), tuple(points.mean(axis=1).tolist())
    return Verdict(points.size, rate, rates, change, tuple(fired), tuple(decided), losses)
