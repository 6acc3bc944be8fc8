"""Improves one script by breeding from it for a few seconds, for the Workshop's Improve button."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from math import ceil
from random import Random

import numpy as np

from waizards.analysis.statistics import Estimate, paired_change
from waizards.analysis.win_rate import Points, play_rounds
from waizards.evolution.fitness import Contest, block_penalty, evaluate, sample_evenly
from waizards.evolution.successive_halving import successive_halving
from waizards.evolution.tidying import NAME_FIELDS, USUAL_MOST_BLOCKS, ScriptSize
from waizards.evolution.variation import Breeder
from waizards.script.syntax.headers import HEADERS, loadout_names
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Block, Script
from waizards.script.syntax.walking import all_blocks
from waizards.script.tooling.text_edits import rewritten
from waizards.sim.script_slot import ScriptSlot

CHILDREN = 60
ROUND_SIZES = 3, 6, 15, 30  # In contests.
SURVIVORS = 28, 14, 7, 4  # Of each round.
CHANGE_COST = 0.003  # For each block, spell or passive that differs.
WIZARDS_IN_A_CONTEST = 6
JUDGING = 40, 30  # Contests, and wizards in each.
MEASURED = 500, 1000, 1500, 2000  # Matches behind a quoted gain: while breeding, and in steps afterwards.


@dataclass(frozen=True, slots=True)
class Comparison:
    """Holds two win rates, a draw counting half, over the same matches. Those chose nothing."""

    before: float
    after: float
    gain: Estimate
    matches: int


@dataclass(frozen=True, slots=True)
class Improvement:
    """Holds the best version so far, and how it compares with the given one."""

    text: str  # It is the given text until something better is found.
    overall: Comparison
    on_screen: Comparison  # Without the other slots.
    tried: int  # Versions.
    done: float  # The share of the time that has passed.


class _Measurement:
    """Compares versions with the original, on a seed that is used for nothing else."""

    def __init__(self, slots: Sequence[ScriptSlot], original: Script, seed: int) -> None:
        self._slots, self._original, self._seed = slots, original, seed
        self._played: dict[Script, tuple[Iterator[Points], list[Points]]] = {}

    def compare(self, script: Script, matches: int) -> Comparison:
        before, after = self._points(self._original, matches), self._points(script, matches)
        return Comparison(float(before.mean()), float(after.mean()), paired_change(after, before), after.size)

    def _points(self, script: Script, matches: int) -> Points:
        """Return the script's points, playing only the rounds that it has not played yet."""
        if script not in self._played:
            to_come = play_rounds(self._slots, script, self._seed)
            self._played[script] = to_come, [next(to_come)]
        to_come, rounds = self._played[script]
        needed = ceil(matches / rounds[0].size)
        rounds += islice(to_come, max(0, needed - len(rounds)))
        return np.hstack(rounds[:needed])


def improve(
    slots: Sequence[ScriptSlot],
    text: str,
    seconds: float = 20,
    keep_loadout: bool = False,
    seed: int = 0,
    other_slots: Sequence[ScriptSlot] = (),
) -> Iterator[Improvement]:
    """Yield the best version so far, a few times a second. The author's layout and comments are kept.

    It breeds on both sides of `slots`, which are on screen, and of `other_slots`, which keep it general.
    """
    began, rng, spellbook = time.monotonic(), Random(seed), slots[0].lineup.rules.spellbook
    original = best = slots[0].parse(text)
    headers = [] if keep_loadout or slots[0].locked else list(HEADERS)
    breeder = Breeder(
        rng,
        spellbook,
        headers,
        ScriptSize.cap(USUAL_MOST_BLOCKS, [original]),
        kept_names=_declared(original),
        modes=frozenset(slot.lineup.mode for slot in (*slots, *other_slots)),
    )
    cost = partial(_change_penalty, original)
    pairs = [slot.both_sides() for slot in (*slots, *other_slots)]
    overall = _Measurement((*slots, *other_slots), original, rng.getrandbits(60))
    on_screen = _Measurement(slots, original, rng.getrandbits(60)) if other_slots else overall

    def contests(number: int, wizards: int) -> list[Contest]:
        sides = chain.from_iterable(sample_evenly(rng, pairs, ceil(number / 2)))
        return [Contest.draw(rng, slot, wizards) for slot in sides]

    def report(matches: int) -> Improvement:
        comparisons = overall.compare(best, matches), on_screen.compare(best, matches)
        return Improvement(offered, *comparisons, tried, min((time.monotonic() - began) / seconds, 1))

    members: Sequence[Script] = [original]
    offered, tried = text, 0
    yield (latest := report(MEASURED[0]))
    while latest.done < 1:
        children = breeder.children(members, members, CHILDREN)
        rounds = [contests(size, WIZARDS_IN_A_CONTEST) for size in ROUND_SIZES]
        members = successive_halving(members, children, rounds, SURVIVORS, cost)
        tried += CHILDREN
        if (challenger := members[0]) != best:
            scores = evaluate([best, challenger], contests(*JUDGING))
            gain = scores.safe_lead(1, 0) + cost(best) - cost(challenger)
            if gain > 0 and scores.score[1] >= scores.score[0]:
                best = challenger
                # A locked slot ignores the text's own headers, so they stay as they are.
                written = (
                    _with_loadouts_of(parse(text, spellbook=spellbook), best) if slots[0].locked else best
                )
                offered = rewritten(text, written, spellbook)
        yield (latest := report(MEASURED[0]))
    yield from map(report, MEASURED[1:])


def _declared(script: Script) -> set[str]:
    """Return the author's names and routines, which stay even if no block uses them yet."""
    names = {
        name for each in script.wizards for field in NAME_FIELDS.values() for name in getattr(each, field)
    }
    return names | {routine.name for each in script.wizards for routine in each.routines}


def _with_loadouts_of(model: Script, script: Script) -> Script:
    members = tuple(map(_with_loadouts_of, model.members, script.members))
    return replace(script, loadout=model.loadout, members=members)


def _change_penalty(original: Script, script: Script) -> float:
    """Return the fitness lost for differing from the original, since the author must read each change."""

    def blocks(whole: Script) -> Counter[tuple[int | None, Block]]:
        return Counter((path.member, replace(block, body=())) for path, block in all_blocks(whole))

    def names(whole: Script) -> list[str]:
        return [name for wizard in whole.wizards for name in loadout_names(wizard.loadout)]

    before, after = blocks(original), blocks(script)
    changed = ((before - after) + (after - before)).elements()
    swapped = sum(old != new for old, new in zip(names(original), names(script), strict=True))
    return sum(CHANGE_COST + block_penalty(block) for _, block in changed) + CHANGE_COST * swapped
