"""Cutting from a script what changes nothing, so that what is left can be learned from."""

from collections.abc import Iterator, Sequence

from waizards.evolution.block_mutations import block_of, spliced
from waizards.evolution.fitness import Fixture, examine
from waizards.evolution.variation import tidy
from waizards.script.syntax.tree import Block, Script

FIRST_LOOK = 3  # Fixtures. Most cuts that matter show at once.
# Blocks times fixtures. Plenty for a bred script; one of hundreds of blocks would take minutes to finish.
PATIENCE = 150_000


def prune(script: Script, fixtures: Sequence[Fixture]) -> Script:
    """Without each block and test that the script plays all those matches exactly the same without."""
    parts = fixtures[:FIRST_LOOK], fixtures[FIRST_LOOK : FIRST_LOOK * 4], fixtures[FIRST_LOOK * 4 :]
    expected = [(part, examine([script], part).conduct) for part in parts if part]

    patience = PATIENCE

    def is_alike(other: Script) -> bool:
        nonlocal patience
        for part, conduct in expected:
            patience -= len(other.blocks) * len(part)
            if patience < 0 or examine([other], part).conduct != conduct:
                return False
        return True

    while True:
        before = script
        for place in reversed(range(len(script.blocks))):
            script = next(filter(is_alike, _cuts(script, place)), script)
        if script is before:
            return script


def _cuts(script: Script, place: int) -> Iterator[Script]:
    for block in script.blocks[place : place + 1]:
        shorter = (block_of(spliced(block.checks, cut, 1), block.action) for cut in range(len(block.checks)))
        options: list[tuple[Block, ...]] = [(), *((other,) for other in shorter if other != block)]
        for option in options:
            yield Script(script.loadout, tidy(spliced(script.blocks, place, 1, *option)))
