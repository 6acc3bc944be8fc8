"""Proposes edits of a script: blocks to add or to guard, which the samples speak for, and ones to delete."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from waizards.analysis.ablation import without_each_block
from waizards.analysis.coach.evidence import Sample
from waizards.analysis.coach.look_ahead import Scores
from waizards.analysis.coach.mistakes import spread
from waizards.analysis.coach.probes import Vocabulary
from waizards.script.syntax.printer import block_text, condition_text
from waizards.script.syntax.tree import (
    ALWAYS,
    CASTS,
    Action,
    AllOf,
    Block,
    Check,
    Condition,
    Figure,
    Link,
    Not,
    Relation,
    Script,
    Sense,
    Term,
    Verb,
)
from waizards.script.syntax.walking import all_blocks, with_blocks_at
from waizards.spellbook.book import NO_PASSIVE, Spellbook

MOST_PLACES = 4  # At which to try a new block.
FIRST_TESTS = 3  # The best single tests, for each of which a second is sought.
USUALLY = 0.5  # The least share of decisions in which the test of a habit holds.
MOST_HABITS = 20  # For one action at one place.
SECOND_TEST_COST = 0.5  # In score, summed over the samples: a longer condition has to earn its words.
OPPOSITES = {Relation.LESS: Relation.AT_LEAST, Relation.GREATER: Relation.AT_MOST}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
READY = {Verb.BASIC: Check(Sense.BASIC_READY), Verb.ULTIMATE: Check(Sense.ULTIMATE_READY)}
READY[Verb.PARRY] = Check(
    Sense.COMPARE, left=(Term(Figure.PARRY_WAIT),), relation=Relation.EQUAL, right=(Term(Figure.NUMBER),)
)


class ScriptEdit(NamedTuple):
    """An edit is proposed as a lesson, and has yet to be tried."""

    about: str
    script: Script
    idea: str  # The same for proposals that are variations on one another.
    promise: float = 0
    # A habit is a block that changes most decisions. Waiting or fleeing may pay only when it is kept up,
    # which no sample of one decision can show, so its promise says little.
    # This names its place and action.
    habit: str = ""


def deletions(script: Script) -> list[ScriptEdit]:
    """Return the script without each of its blocks, and without each test that a block joins by `and`."""
    proposals = []
    for (path, block), shorter in zip(all_blocks(script), without_each_block(script), strict=True):
        proposals.append(ScriptEdit(f"Delete the block on line {block.line}", shorter, f"line {block.line}"))
        parts = block.condition.parts if isinstance(block.condition, AllOf) else ()
        for at, part in enumerate(parts):
            looser = replace(block, condition=_joined([*parts[:at], *parts[at + 1 :]]))
            about = f"Delete `{condition_text(part)}` from line {block.line}"
            proposals.append(ScriptEdit(about, with_blocks_at(script, path, looser), f"line {block.line}"))
    return proposals


def added_passives(script: Script, spellbook: Spellbook) -> list[ScriptEdit]:
    """Return a plain script with each passive in a place that it has left empty."""
    first, second = script.loadout.passives
    if script.members or NO_PASSIVE not in (first, second):
        return []
    header = "Passive1" if first == NO_PASSIVE else "Passive2"

    def with_passive(name: str) -> Script:
        passives = (name, second) if first == NO_PASSIVE else (first, name)
        return replace(script, loadout=replace(script.loadout, passives=passives))

    return [
        ScriptEdit(f"Choose `{header}: {name}`", with_passive(name), "passive")
        for name in spellbook.passives
        if name not in (first, second)
    ]


def proposals_from(script: Script, samples: Sequence[Sample], vocabulary: Vocabulary) -> Iterator[ScriptEdit]:
    """Yield blocks to add, and guards for those that there are."""
    for member in dict.fromkeys(sample.member for sample in samples):
        table = _Table([sample for sample in samples if sample.member == member], vocabulary)
        yield from _guards(script, member, table)
        yield from _additions(script, member, table, vocabulary.actions)


class _Table:
    """A table says which tests, and which of their opposites, held in each sample of one member."""

    def __init__(self, samples: Sequence[Sample], vocabulary: Vocabulary) -> None:
        self.samples = samples
        tests = [*vocabulary.tests, Check(Sense.ATTACKING)]
        held = np.array([[*sample.held, sample.verb in CASTS] for sample in samples])
        # Tests that never differ here would only crowd out the others.
        rows = {
            column.tobytes(): (test, column)
            for test, column in reversed(
                [*zip(tests, held.T, strict=True), *zip(map(_opposite, tests), ~held.T, strict=True)]
            )
            if 0 < column.sum() < len(column)
        }
        rows[b""] = ALWAYS, np.ones(len(samples), bool)
        self.tests = [test for test, _ in rows.values()]
        self.held = np.array([column for _, column in rows.values()], float)

    def promise(self, gains: Scores) -> Scores:
        """Return what each test would gain in all, less the noise of that, if it chose where to gain so."""
        return np.asarray(
            np.einsum("ts,s", self.held, gains) - np.sqrt(np.einsum("ts,s", self.held, gains**2))
        )

    def best_conditions(self, gains: Scores) -> Iterator[tuple[list[Condition], float]]:
        """Yield the conditions of one test or two that best tell the gains from the losses."""
        singles = self.promise(gains)
        for first in np.argsort(-singles, kind="stable")[:FIRST_TESTS]:
            yield [self.tests[first]], float(singles[first])
            pairs = self.promise(gains * self.held[first]) - SECOND_TEST_COST
            if pairs.max() > singles[first]:
                yield (
                    [self.tests[at] for at in sorted([first, pairs.argmax()], reverse=True)],
                    float(pairs.max()),
                )

    def usual_conditions(self, gains: Scores) -> Iterator[tuple[list[Condition], float]]:
        """Yield the best of the tests that hold in most samples, but not in all."""
        promise, shares = self.promise(gains), self.held.mean(axis=1)
        usual = np.flatnonzero((shares >= USUALLY) & (shares < 1))
        for at in usual[np.argsort(-promise[usual], kind="stable")[:MOST_HABITS]]:
            yield [self.tests[at]], float(promise[at])


def _guards(script: Script, member: int | None, table: _Table) -> Iterator[ScriptEdit]:
    blocks = dict(all_blocks(script))
    for decider in dict.fromkeys(sample.decider for sample in table.samples if sample.decider):
        path = decider._replace(member=member) if decider._replace(member=member) in blocks else decider
        block = blocks[path]
        gains = np.array([sample.gain_without * (sample.decider == decider) for sample in table.samples])
        for (harmful, *others), promise in table.best_conditions(gains):
            guard = _opposite(harmful)
            if not others and harmful != ALWAYS:
                old = block.condition or ALWAYS
                parts = old.parts if isinstance(old, AllOf) else (old,)
                guarded = with_blocks_at(script, path, replace(block, condition=_joined([*parts, guard])))
                about = f"Run line {block.line} only if `{condition_text(guard)}`"
                yield ScriptEdit(about, guarded, f"line {block.line}", promise)


def _additions(
    script: Script, member: int | None, table: _Table, actions: Sequence[Action]
) -> Iterator[ScriptEdit]:
    own = script if member is None else script.members[member]
    # In a script that puts emergencies first and stops, a new block does likewise.
    stops = any(sample.stopped_at is not None for sample in table.samples)
    decided = np.array([sample.decided_at for sample in table.samples])
    reached = np.array(
        [len(own.blocks) if each.stopped_at is None else each.stopped_at for each in table.samples]
    )
    # Of the places at which a block would overrule the same decisions, the first will do.
    between = {
        int((decided < at).sum() + (reached < at).sum()): at
        for at, block in reversed(list(enumerate(own.blocks)))
        if block.link is Link.IF and at
    }
    inner = sorted(between.values())
    places = [len(own.blocks), *[0] * stops, *spread(inner, MOST_PLACES - 1)]
    gains = np.array([sample.gains for sample in table.samples]).T
    for place, (action, own_gains) in product(places, zip(actions, gains, strict=True)):
        stopping = stops and place < len(own.blocks)
        effect = own_gains * ((place <= reached) & (stopping | (decided < place)))
        conditions = [(*each, False) for each in table.best_conditions(effect)]
        if action.verb not in CASTS:
            conditions += [(*each, True) for each in table.usual_conditions(effect)]
        for tests, promise, is_habit in conditions:
            if stopping and action.verb in READY and READY[action.verb] not in tests:
                tests.append(READY[action.verb])
            block = Block(_joined(tests), (action, Action(Verb.STOP)) if stopping else (action,))
            words = block_text(block).replace("\n", " ")
            about = f"Add `{words}` {_place_text(own, place)}"
            idea = f"{member} {action.verb} {action.verb in CASTS or action.direction}"
            habit = f"{idea} {place}" * is_habit
            yield ScriptEdit(about, _with_block(script, member, place, block), idea, promise, habit)


def _with_block(script: Script, member: int | None, place: int, block: Block) -> Script:
    if member is None:
        return replace(script, blocks=(*script.blocks[:place], block, *script.blocks[place:]))
    changed = _with_block(script.members[member], None, place, block)
    return replace(script, members=(*script.members[:member], changed, *script.members[member + 1 :]))


def _place_text(own: Script, place: int) -> str:
    if not own.blocks:
        return f"to {own.name or 'the script'}"
    return f"after line {own.blocks[place - 1].last_line}" if place else f"before line {own.blocks[0].line}"


def _opposite(test: Condition) -> Condition:
    """Return the opposite of a test as a person would write it: `Health >= 30` for `Health < 30`."""
    if isinstance(test, Check) and test.sense is Sense.COMPARE:
        return replace(test, relation=OPPOSITES[test.relation])
    return test.inner if isinstance(test, Not) else Not(test)


def _joined(parts: Sequence[Condition]) -> Condition:
    tests = tuple(part for part in parts if part != ALWAYS)
    return AllOf(tests) if len(tests) > 1 else tests[0] if tests else ALWAYS
