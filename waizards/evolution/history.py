"""A run's figures, generation by generation."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from waizards.evolution.population import Population

MOST_POINTS = 240

Share = Annotated[float, Meta(ge=0, le=1)]
Mix = dict[str, Share]


class Point(Struct, frozen=True):
    generation: int
    seconds: Annotated[float, Meta(ge=0, le=1e9)]  # Of breeding, since the run's start.
    crowned: int  # The generation in which the champion took the title.
    strength: Share  # The champion's share of wins against the yardstick, a draw counting half.
    blocks: int  # The champion's.
    basics: Mix  # What the population carries. Each mix adds up to 1, but for rounding.
    ultimates: Mix
    passives: Mix


def point_of(population: Population, seconds: float) -> Point:
    champion, loadouts = population.hall[-1], population.loadouts
    return Point(
        population.generation,
        round(seconds, 2),
        champion.crowned,
        round(champion.strength, 4),
        len(champion.script.blocks),
        _mix([loadout.basic for loadout in loadouts]),
        _mix([loadout.ultimate for loadout in loadouts]),
        _mix([passive for loadout in loadouts for passive in loadout.passives]),
    )


def extended(history: Sequence[Point], newest: Point) -> tuple[Point, ...]:
    """With the first, the newest, and evenly spaced ones between, so that it never outgrows a chart."""
    stride = 1 << (newest.generation // MOST_POINTS).bit_length()
    return (*(point for point in history if (point.generation - 1) % stride == 0), newest)


def _mix(names: Sequence[str]) -> Mix:
    return {name: round(count / len(names), 3) for name, count in sorted(Counter(names).items())}
