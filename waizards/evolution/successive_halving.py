"""Picks the best of many scripts with few matches, by dropping about half of them after each round."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from waizards.evolution.fitness import Contest, evaluate, length_penalty
from waizards.evolution.tidying import warning_count
from waizards.script.syntax.tree import Script


def successive_halving(
    parents: Sequence[Script],
    children: Sequence[Script],
    rounds: Sequence[Sequence[Contest]],
    survivors: Sequence[int],
    cost: Callable[[Script], float] = length_penalty,
) -> tuple[Script, ...]:
    """Return the last survivors, the best first. None has more warnings than the first parent.

    Parents play again, so that old luck does not last.
    """
    costs = {script: cost(script) for script in (*parents, *children)}
    scripts, penalties = list(costs), np.array(list(costs.values()))
    total, digests = np.zeros(len(scripts)), [b""] * len(scripts)
    remaining = ranked = list(range(len(scripts)))
    for contests, count in zip(rounds, survivors, strict=True):
        remaining = sorted({0, *remaining})  # The best parent has proved itself, so it plays every round.
        scores = evaluate([scripts[number] for number in remaining], contests)
        total[remaining] += (scores.fitness - penalties[remaining]) * len(contests)
        for number, more in zip(remaining, scores.digests, strict=True):
            digests[number] += more
        ranked = distinct(sorted(remaining, key=lambda number: -total[number]), digests)
        remaining = ranked[:count]
    spellbook = rounds[0][0].slot.lineup.rules.spellbook
    allowed = warning_count(parents[0], spellbook)
    readable = (scripts[number] for number in ranked if warning_count(scripts[number], spellbook) <= allowed)
    return tuple(islice(readable, survivors[-1])) or (parents[0],)


def distinct(ranked: Sequence[int], digests: Sequence[bytes]) -> list[int]:
    """Keep only the first of those that played exactly alike."""
    first: dict[bytes, int] = {}
    for number in ranked:
        first.setdefault(digests[number], number)
    return list(first.values())
