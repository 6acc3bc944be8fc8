"""Measures what a script gains or loses by one change: a block deleted, or a word replaced."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from waizards.analysis.statistics import Estimate, paired_change
from waizards.analysis.win_rate import SEED, play_rounds
from waizards.script.syntax.tree import Link, Script
from waizards.script.syntax.walking import all_blocks, with_blocks_at
from waizards.script.tooling.alternatives import Alternatives
from waizards.sim.script_slot import ScriptSlot

ROUNDS = 5  # For each variant: 1,000 duels, or fewer matches of larger teams.
# The player chooses by these gains, so the win rate that then judges the choice must have other matches.
GAINS_SEED = SEED + 1

Gains = tuple[Estimate, ...]


def gains_without_blocks(slots: Sequence[ScriptSlot], text: str) -> Iterator[Gains]:
    """Yield the change in win rate from deleting each of `all_blocks`. Later results cover more blocks."""
    script = slots[0].parse(text)
    yield from _gains_of(slots, script, without_each_block(script))


def without_each_block(script: Script) -> Iterator[Script]:
    """Yield the script without each of `all_blocks` in turn. A `when` goes with all that is inside it."""
    blocks = dict(all_blocks(script))
    for path, block in blocks.items():
        *outer, index = path.indexes
        shorter = with_blocks_at(script, path)
        below = blocks.get(path._replace(indexes=(*outer, index + 1)))
        if below and below.link is Link.ELIF and block.link is Link.IF:
            # It now opens the chain. Left as an `elif`, it would join the unrelated block above.
            shorter = with_blocks_at(shorter, path, replace(below, link=Link.IF))
        yield shorter


def gains_from_words(slots: Sequence[ScriptSlot], options: Alternatives) -> Iterator[Gains]:
    """Yield the change in win rate from each alternative word. Later results cover more words."""
    others = (slots[0].parse(options.text_with(word)) for word in options.words)
    yield from _gains_of(slots, slots[0].parse(options.text), others)


def _gains_of(slots: Sequence[ScriptSlot], script: Script, variants: Iterable[Script]) -> Iterator[Gains]:
    gains: Gains = ()
    before = None
    for variant in chain([script], variants):
        rounds = []
        for points in islice(play_rounds(slots, variant, GAINS_SEED), ROUNDS):
            rounds.append(points)
            yield gains  # Often, so that the job can be cancelled at once.
        if before is None:
            before = np.hstack(rounds)
        else:
            gains += (paired_change(np.hstack(rounds), before),)
    yield gains
