"""Works out each team's chance to win, all along a match."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from waizards.analysis.coach.look_ahead import Use, play_out_seed
from waizards.jobs.executors import in_order, threads
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.sim.match import Match

BUDGET = 100_000  # Wizard-seconds of play-outs.
MOST_POINTS = 48
FEWEST_PLAY_OUTS, MOST_PLAY_OUTS = 24, 200  # For a point.
POINTS_IN_A_TASK = 4


class CurvePoint(NamedTuple):
    tick: int
    chances: tuple[float, ...]  # By team. What is missing from 1 is the chance of a draw.
    play_outs: int  # 0 at the end of the match, where the result is known.


def win_curve(match: Match, jobs: int | None = 1) -> Iterator[tuple[CurvePoint, ...]]:
    """Yield the curve as it grows from tick 0. The last one ends with the match's result."""
    ended = match.fresh_copy().look_ahead()
    step = max(TICKS_PER_SECOND // 2, -(-ended.tick // MOST_POINTS))
    ticks = range(0, ended.tick, step)
    affordable = int(BUDGET / max(1, len(ticks) * ended.wizard_seconds / 2))
    play_outs = min(max(affordable, FEWEST_PLAY_OUTS), MOST_PLAY_OUTS)
    at_once = POINTS_IN_A_TASK if affordable >= FEWEST_PLAY_OUTS else 1
    tasks = (ticks[start : start + at_once] for start in range(0, len(ticks), at_once))
    curve: tuple[CurvePoint, ...] = ()
    with threads(jobs) as pool:
        for points in in_order(pool, partial(_points, match, play_outs), tasks):
            curve += points
            yield curve
    result = tuple(float(ended.result().wins(team)) for team in range(len(match.lineup.teams)))
    yield (*curve, CurvePoint(ended.tick, result, 0))


def _points(match: Match, play_outs: int, ticks: range) -> tuple[CurvePoint, ...]:
    twin, points = match.fresh_copy(), []
    for tick in ticks:
        twin.seek(tick)
        (played,) = twin.play_outs(play_out_seed(twin, Use.CURVE), play_outs)
        chances = tuple(played.wins(team) / play_outs for team in range(len(twin.lineup.teams)))
        points.append(CurvePoint(tick, chances, play_outs))
    return tuple(points)
