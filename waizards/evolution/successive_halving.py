"""Picks the best of many scripts with few matches, by dropping about half of them after each round."""

from collections.abc import Callable, Sequence

import numpy as np

from waizards.evolution.fitness import Contest, evaluate, length_penalty
from waizards.script.syntax.tree import Script

ROUND_SIZES = (3, 6, 15, 30)  # Contests in each round.
SURVIVORS = (28, 14, 7, 4)  # How many scripts are left after each round.


def successive_halving(
    parents: Sequence[Script],
    children: Sequence[Script],
    rounds: Sequence[Sequence[Contest]],
    cost: Callable[[Script], float] = length_penalty,
) -> tuple[tuple[Script, ...], float]:
    """Return the survivors and the best one's fitness. Parents play again, so that old luck does not last."""
    costs = {script: cost(script) for script in (*parents, *children)}
    scripts, penalties = list(costs), np.array(list(costs.values()))
    total, played, digests = np.zeros(len(scripts)), 0, [b""] * len(scripts)
    remaining = list(range(len(scripts)))
    for contests, survivors in zip(rounds, SURVIVORS, strict=True):
        remaining = sorted({0, *remaining})  # The best parent has proved itself, so it plays every round.
        scores = evaluate([scripts[number] for number in remaining], contests)
        total[remaining] += (scores.fitness - penalties[remaining]) * len(contests)
        played += len(contests)
        for number, more in zip(remaining, scores.digests, strict=True):
            digests[number] += more
        # Of scripts that play exactly alike, only the one with the smallest penalty goes on.
        distinct: dict[bytes, int] = {}
        for number in sorted(remaining, key=lambda number: -total[number]):
            distinct.setdefault(digests[number], number)
        remaining = list(distinct.values())[:survivors]
    return tuple(scripts[number] for number in remaining), float(total[remaining[0]] / played)
