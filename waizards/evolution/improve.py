"""Breeding from one script for a short while, against given opponents. For the Workshop's workers."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from math import ceil
from random import Random

import numpy as np

from waizards.analysis.statistics import Estimate, paired_change
from waizards.analysis.win_rate import Points, play_rounds
from waizards.evolution.fitness import BLOCK_COST, Fixture, deal, examine, fixture_in, length_penalty
from waizards.evolution.successive_halving import HEATS, successive_halving
from waizards.evolution.variation import LONGEST_CHILD, Breeder
from waizards.script.syntax.headers import HEADERS, loadout_names
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Script
from waizards.script.tooling.text_edits import rewritten
from waizards.sim.script_slot import ScriptSlot

CHILDREN = 60
WIZARDS_IN_A_HEAT = 6  # For each fixture.
JUDGING = 40, 30  # Fixtures, and wizards in each.
MEASURED = 500, 1000, 1500, 2000  # Matches behind a quoted gain: while breeding, and in steps afterwards.


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two win rates, a draw counting half, over the same matches. Those had no part in any choice."""

    before: float
    after: float
    gain: Estimate
    matches: int


@dataclass(frozen=True, slots=True)
class Improvement:
    """The best version so far, and how it compares with the given one."""

    text: str  # It is the given text until something better is found.
    overall: Comparison
    on_screen: Comparison  # Without the other rings.
    tried: int  # Versions.
    done: float  # The share of the time that has passed.


class _Measurement:
    """Compares versions with the original in some rings, on a seed that is used for nothing else."""

    def __init__(self, rings: Sequence[ScriptSlot], original: Script, seed: int) -> None:
        self._rings, self._original, self._seed = rings, original, seed
        self._played: dict[Script, tuple[Iterator[Points], list[Points]]] = {}

    def compare(self, script: Script, matches: int) -> Comparison:
        before, after = self._points(self._original, matches), self._points(script, matches)
        return Comparison(float(before.mean()), float(after.mean()), paired_change(after, before), after.size)

    def _points(self, script: Script, matches: int) -> Points:
        """Plays only the rounds that have not been played yet."""
        if script not in self._played:
            to_come = play_rounds(self._rings, script, self._seed)
            self._played[script] = to_come, [next(to_come)]
        to_come, rounds = self._played[script]
        needed = ceil(matches / rounds[0].size)
        rounds += islice(to_come, max(0, needed - len(rounds)))
        return np.hstack(rounds[:needed])


def improve(
    rings: Sequence[ScriptSlot],
    text: str,
    seconds: float = 20,
    keep_loadout: bool = False,
    seed: int = 0,
    other_rings: Sequence[ScriptSlot] = (),
) -> Iterator[Improvement]:
    """Yields the best version so far, a few times a second. The author's layout and comments are kept.

    It breeds from both sides of all the rings: those on screen, and the others, which keep it general.
    """
    began, dice, spellbook = time.monotonic(), Random(seed), rings[0].lineup.rules.spellbook
    original = best = rings[0].read(text)
    headers = [] if keep_loadout or rings[0].locked else list(HEADERS)
    breeder = Breeder(dice, spellbook, headers, max(LONGEST_CHILD, len(original.blocks)))
    cost = partial(_upheaval, original)
    pairs = [ring.both_sides() for ring in (*rings, *other_rings)]
    overall = _Measurement((*rings, *other_rings), original, dice.getrandbits(60))
    on_screen = _Measurement(rings, original, dice.getrandbits(60)) if other_rings else overall

    def fixtures(number: int, wizards: int) -> list[Fixture]:
        sides = chain.from_iterable(deal(dice, pairs, ceil(number / 2)))
        return [fixture_in(dice, ring, wizards) for ring in sides]

    def report(matches: int) -> Improvement:
        comparisons = overall.compare(best, matches), on_screen.compare(best, matches)
        return Improvement(offered, *comparisons, tried, min((time.monotonic() - began) / seconds, 1))

    members: Sequence[Script] = [original]
    offered, tried = text, 0
    yield (latest := report(MEASURED[0]))
    while latest.done < 1:
        children = breeder.brood(members, members, CHILDREN)
        members, _ = successive_halving(
            members, children, [fixtures(size, WIZARDS_IN_A_HEAT) for size in HEATS], cost
        )
        tried += CHILDREN
        if (challenger := members[0]) != best:
            marks = examine([best, challenger], fixtures(*JUDGING))
            gain = marks.sure_lead(1, 0) + cost(best) - cost(challenger)
            if gain > 0 and marks.score[1] >= marks.score[0]:
                best = challenger
                # A locked ring ignores the text's own headers, so they stay as they are.
                loadout = parse(text, spellbook=spellbook).loadout if rings[0].locked else best.loadout
                offered = rewritten(text, replace(best, loadout=loadout), spellbook)
        yield (latest := report(MEASURED[0]))
    yield from map(report, MEASURED[1:])


def _upheaval(original: Script, script: Script) -> float:
    """The author will read every change, so each must earn its place: a cut as much as an addition."""
    changed = tuple(set(original.blocks) ^ set(script.blocks))
    names = zip(loadout_names(original.loadout), loadout_names(script.loadout), strict=True)
    repeated = len(script.blocks) - len(set(script.blocks))
    return length_penalty(Script(blocks=changed)) + BLOCK_COST * (
        repeated + sum(old != new for old, new in names)
    )
