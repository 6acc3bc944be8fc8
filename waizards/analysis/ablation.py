"""What a script would gain or lose by one change: a block left out, or another word in one place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from waizards.analysis.statistics import Estimate, paired_change
from waizards.analysis.win_rate import SEED, play_rounds
from waizards.script.syntax.tree import Script
from waizards.script.tooling.alternatives import Alternatives
from waizards.sim.script_slot import ScriptSlot

ROUNDS = 5  # For each variant: 1,000 duels, or fewer matches of larger teams.
# The player chooses by these gains, so the win rate that then judges the choice must have other matches.
WEIGHING_SEED = SEED + 1

Gains = tuple[Estimate, ...]


def gains_without_blocks(rings: Sequence[ScriptSlot], text: str) -> Iterator[Gains]:
    """The change in win rate from deleting each block. Later values reach further down."""
    script = rings[0].read(text)
    blocks = script.blocks
    rest = (replace(script, blocks=blocks[:gone] + blocks[gone + 1 :]) for gone in range(len(blocks)))
    yield from _weigh(rings, script, rest)


def gains_from_words(rings: Sequence[ScriptSlot], options: Alternatives) -> Iterator[Gains]:
    """The change in win rate from each of the words in turn."""
    others = (rings[0].read(options.text_with(word)) for word in options.words)
    yield from _weigh(rings, rings[0].read(options.text), others)


def _weigh(rings: Sequence[ScriptSlot], script: Script, variants: Iterable[Script]) -> Iterator[Gains]:
    gains: Gains = ()
    before = None
    for variant in chain([script], variants):
        rounds = []
        for points in islice(play_rounds(rings, variant, WEIGHING_SEED), ROUNDS):
            rounds.append(points)
            yield gains  # Often, so that the job can be cancelled at once.
        if before is None:
            before = np.hstack(rounds)
        else:
            gains += (paired_change(np.hstack(rounds), before),)
    yield gains
