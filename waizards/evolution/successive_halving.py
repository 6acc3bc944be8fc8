"""Picking the best of many scripts with few matches: most children are worse, and show it early."""

from collections.abc import Callable, Sequence

import numpy as np

from waizards.evolution.fitness import Fixture, examine, length_penalty
from waizards.script.syntax.tree import Script

HEATS = (3, 6, 15, 30)  # Fixtures in each.
PLACES = (28, 14, 7, 4)  # How many scripts are left after each.


def successive_halving(
    parents: Sequence[Script],
    children: Sequence[Script],
    heats: Sequence[Sequence[Fixture]],
    cost: Callable[[Script], float] = length_penalty,
) -> tuple[tuple[Script, ...], float]:
    """The winners, and the best one's merit. Parents run again, so that nobody lives on old luck."""
    costs = {script: cost(script) for script in (*parents, *children)}
    runners, prices = list(costs), np.array(list(costs.values()))
    total, played, conduct = np.zeros(len(runners)), 0, [b""] * len(runners)
    ahead = list(range(len(runners)))
    for fixtures, places in zip(heats, PLACES, strict=True):
        ahead = sorted({0, *ahead})  # The best parent has proved itself before, and runs to the end.
        marks = examine([runners[runner] for runner in ahead], fixtures)
        total[ahead] += (marks.merit - prices[ahead]) * len(fixtures)
        played += len(fixtures)
        for runner, more in zip(ahead, marks.conduct, strict=True):
            conduct[runner] += more
        # Of clones, which play alike however they are worded, only the cheapest goes on.
        distinct: dict[bytes, int] = {}
        for runner in sorted(ahead, key=lambda runner: -total[runner]):
            distinct.setdefault(conduct[runner], runner)
        ahead = list(distinct.values())[:places]
    return tuple(runners[runner] for runner in ahead), float(total[ahead[0]] / played)
