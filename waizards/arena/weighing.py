"""What a script would gain or lose by one change: a block left out, or another word in one place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from waizards.arena.batch import Bout, play
from waizards.arena.odds import Estimate, paired_change
from waizards.arena.ring import Ring
from waizards.arena.sparring import SEED, points_of, round_length
from waizards.script.alternatives import Alternatives
from waizards.script.tree import Script

ROUNDS = 5  # For each variant: 1,000 duels, or fewer matches of larger teams.

Gains = tuple[Estimate, ...]


def weigh_blocks(rings: Sequence[Ring], text: str) -> Iterator[Gains]:
    """The change in win rate from deleting each block. Later values reach further down."""
    script = rings[0].read(text)
    blocks = script.blocks
    rest = (replace(script, blocks=blocks[:gone] + blocks[gone + 1 :]) for gone in range(len(blocks)))
    yield from _weigh(rings, script, rest)


def weigh_words(rings: Sequence[Ring], options: Alternatives) -> Iterator[Gains]:
    """The change in win rate from each of the words in turn."""
    others = (rings[0].read(options.text_with(word)) for word in options.words)
    yield from _weigh(rings, rings[0].read(options.text), others)


def _weigh(rings: Sequence[Ring], script: Script, variants: Iterable[Script]) -> Iterator[Gains]:
    stride = round_length(rings)
    gains: Gains = ()
    before = None
    for variant in chain([script], variants):
        lineups, rounds = [ring.seat(variant) for ring in rings], []
        for first in range(0, ROUNDS * stride, stride):
            yield gains  # Often, so that the job can be cancelled at once.
            rounds.append(points_of(rings, play([Bout(lineup, SEED, stride, first) for lineup in lineups])))
        if before is None:
            before = np.hstack(rounds)
        else:
            gains += (paired_change(np.hstack(rounds), before),)
    yield gains
