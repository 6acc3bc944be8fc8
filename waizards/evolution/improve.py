"""Breeding from one script for a short while, against given opponents. For the Workshop's workers."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random

from waizards.arena.ring import Ring
from waizards.evolution.fitness import BLOCK_COST, Fixture, bulk, deal, examine, fixture_in
from waizards.evolution.race import HEATS, race
from waizards.evolution.variation import LONGEST_CHILD, Breeder
from waizards.script.editing import rewritten
from waizards.script.headers import HEADERS, loadout_names
from waizards.script.tree import Script

CHILDREN = 60
WIZARDS_IN_A_HEAT = 6  # For each fixture.
JUDGING = 40, 30  # Fixtures, and wizards in each.


@dataclass(frozen=True, slots=True)
class Improvement:
    """Rates are shares of wins, a draw counting half, in matches that had no part in the choice."""

    text: str  # The best so far. It is the given text until something better is found.
    before: float
    after: float
    tried: int  # Versions.
    done: float  # The share of the time that has passed.


def improve(
    rings: Sequence[Ring], text: str, seconds: float = 20, keep_loadout: bool = False, seed: int = 0
) -> Iterator[Improvement]:
    """Yields a few times a second. Blocks that survive keep their wording and comments."""
    began, dice, spellbook = time.monotonic(), Random(seed), rings[0].lineup.rules.spellbook
    original = best = rings[0].read(text)
    headers = [] if keep_loadout or rings[0].locked else list(HEADERS)
    breeder = Breeder(dice, spellbook, headers, max(LONGEST_CHILD, len(original.blocks)))
    cost = partial(_upheaval, original)

    def fixtures(number: int, wizards: int) -> list[Fixture]:
        return [fixture_in(dice, ring, wizards) for ring in deal(dice, rings, number)]

    yardstick = fixtures(*JUDGING)
    before = after = float(examine([original], yardstick).score[0])
    members: Sequence[Script] = [original]
    offered = text
    for generation in count():
        done = min((time.monotonic() - began) / seconds, 1)
        yield Improvement(offered, before, after, generation * CHILDREN, done)
        if done == 1:
            return
        children = breeder.brood(members, members, CHILDREN)
        members, _ = race(members, children, [fixtures(size, WIZARDS_IN_A_HEAT) for size in HEATS], cost)
        if (challenger := members[0]) != best:
            marks = examine([best, challenger], fixtures(*JUDGING))
            gain = marks.sure_lead(1, 0) + cost(best) - cost(challenger)
            if gain > 0 and marks.score[1] >= marks.score[0]:
                best, offered = challenger, rewritten(text, challenger, spellbook)
                after = float(examine([best], yardstick).score[0])


def _upheaval(original: Script, script: Script) -> float:
    """The author will read every change, so each must earn its place: a cut as much as an addition."""
    changed = tuple(set(original.blocks) ^ set(script.blocks))
    names = zip(loadout_names(original.loadout), loadout_names(script.loadout), strict=True)
    repeated = len(script.blocks) - len(set(script.blocks))
    return bulk(Script(blocks=changed)) + BLOCK_COST * (repeated + sum(old != new for old, new in names))
