"""What a script would gain or lose by one change: a block left out, or another word in one place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil

from waizards.arena.batch import Bout, play
from waizards.arena.odds import Estimate, paired_change
from waizards.arena.sparring import SEED, Ring, points_of
from waizards.script.alternatives import Alternatives
from waizards.script.parser import parse
from waizards.script.tree import Script

WIZARDS = 2000  # For each variant: 1,000 duels, or fewer matches of larger teams.

Gains = tuple[Estimate, ...]


def weigh_blocks(rings: Sequence[Ring], text: str) -> Iterator[Gains]:
    """The change in win rate from deleting each block. Each value yielded reaches one block further."""
    script = _parsed(rings, text)
    blocks = script.blocks
    rest = (replace(script, blocks=blocks[:gone] + blocks[gone + 1 :]) for gone in range(len(blocks)))
    yield from _weigh(rings, script, rest)


def weigh_words(rings: Sequence[Ring], options: Alternatives) -> Iterator[Gains]:
    """The change in win rate from each of the words, one more in each value yielded."""
    others = (_parsed(rings, options.text_with(word)) for word in options.words)
    yield from _weigh(rings, _parsed(rings, options.text), others)


def _parsed(rings: Sequence[Ring], text: str) -> Script:
    return rings[0].dress(parse(text, spellbook=rings[0].lineup.rules.spellbook))


def _weigh(rings: Sequence[Ring], script: Script, variants: Iterable[Script]) -> Iterator[Gains]:
    matches = ceil(WIZARDS / sum(len(ring.lineup.fighters) for ring in rings))
    before = points_of(rings, play([Bout(ring.seat(script), SEED, matches) for ring in rings]))
    gains: Gains = ()
    for variant in variants:
        after = points_of(rings, play([Bout(ring.seat(variant), SEED, matches) for ring in rings]))
        gains += (paired_change(after, before),)
        yield gains
