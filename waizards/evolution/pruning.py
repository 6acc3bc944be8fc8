"""Cuts the blocks, tests and actions that change nothing from a script, so that it is easier to read."""

from collections.abc import Iterator, Sequence

from waizards.evolution.block_mutations import simpler_blocks
from waizards.evolution.fitness import Contest, evaluate
from waizards.evolution.tidying import tidy, warning_count
from waizards.script.syntax.tree import Script
from waizards.script.syntax.walking import all_blocks, block_count, with_blocks_at

FIRST_LOOK = 3  # Contests. Most cuts that matter show at once.
# Blocks times contests. Plenty for a bred script; one of hundreds of blocks would take minutes to finish.
WORK_LIMIT = 150_000


def prune(script: Script, contests: Sequence[Contest]) -> Script:
    """Remove each part without which the script plays all those matches exactly the same."""
    parts = contests[:FIRST_LOOK], contests[FIRST_LOOK : FIRST_LOOK * 4], contests[FIRST_LOOK * 4 :]
    expected = [(part, evaluate([script], part).digests) for part in parts if part]
    spellbook, work_left = contests[0].slot.lineup.rules.spellbook, WORK_LIMIT

    def is_alike(other: Script) -> bool:
        nonlocal work_left
        for part, digests in expected:
            work_left -= block_count(other) * len(part)
            if work_left < 0 or evaluate([other], part).digests != digests:
                return False
        return warning_count(other, spellbook) <= warning_count(script, spellbook)

    while True:
        before = script
        for place in reversed(range(block_count(script))):
            if work_left > 0:
                script = next(filter(is_alike, _cuts(script, place)), script)
        if script is before:
            return script


def _cuts(script: Script, place: int) -> Iterator[Script]:
    """Yield the script without the block at that place among all, and then with less of that block."""
    for path, block in list(all_blocks(script))[place : place + 1]:
        yield tidy(with_blocks_at(script, path))
        if block.body:
            yield tidy(with_blocks_at(script, path, *block.body))
        for simpler in simpler_blocks(block):
            yield tidy(with_blocks_at(script, path, simpler))
