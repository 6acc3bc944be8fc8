"""Cuts the blocks and tests that change nothing from a script, so that it is easier to read."""

from collections.abc import Iterator, Sequence

from waizards.evolution.block_mutations import block_of, spliced
from waizards.evolution.fitness import Contest, evaluate
from waizards.evolution.variation import tidy
from waizards.script.syntax.tree import Block, Script

FIRST_LOOK = 3  # Contests. Most cuts that matter show at once.
# Blocks times contests. Plenty for a bred script; one of hundreds of blocks would take minutes to finish.
WORK_LIMIT = 150_000


def prune(script: Script, contests: Sequence[Contest]) -> Script:
    """Remove each block and test without which the script plays all those matches exactly the same."""
    parts = contests[:FIRST_LOOK], contests[FIRST_LOOK : FIRST_LOOK * 4], contests[FIRST_LOOK * 4 :]
    expected = [(part, evaluate([script], part).digests) for part in parts if part]

    work_left = WORK_LIMIT

    def is_alike(other: Script) -> bool:
        nonlocal work_left
        for part, digests in expected:
            work_left -= len(other.blocks) * len(part)
            if work_left < 0 or evaluate([other], part).digests != digests:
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
