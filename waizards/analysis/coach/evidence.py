"""Gathers what lessons are drawn from: many decisions, what held at each, and what each action was worth."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

from waizards.analysis.coach.decisions import decisions_of, plain_choice
from waizards.analysis.coach.look_ahead import ActionRace
from waizards.analysis.coach.mistakes import spread
from waizards.analysis.coach.probes import Vocabulary, readings
from waizards.analysis.coach.study import Study
from waizards.jobs.executors import in_order
from waizards.script.syntax.tree import Verb
from waizards.script.syntax.walking import BlockPath, ExpandedBlock
from waizards.sim.decision_trace import DecisionTrace

MATCHES, FEWEST_MATCHES = 52, 20
DECISIONS_IN_A_MATCH = 14
PLAY_OUTS = 2  # A condition is judged over many decisions, so many rough figures beat a few exact ones.


class Sample(NamedTuple):
    """A sample is one decision. Its gains are in score, over the action that was taken."""

    member: int | None  # Of a team file.
    verb: Verb
    decider: BlockPath | None  # As the member's program has it.
    decided_at: int  # The index of the outermost block that gave the action, or -1.
    stopped_at: int | None  # The index of the outermost block in which it met a `Stop`.
    held: list[bool]  # For each test of the vocabulary.
    gains: list[float]  # For each action of the vocabulary.
    gain_without: float  # For the plan that the deciding block replaced.


def gather_samples(
    pool: Executor, study: Study, vocabulary: Vocabulary
) -> Iterator[tuple[float, list[Sample]]]:
    """Yield the progress, and the samples of one more match."""
    matches = study.scaled(MATCHES, FEWEST_MATCHES)
    for index, samples in enumerate(in_order(pool, partial(_samples, study, vocabulary), range(matches))):
        yield (index + 1) / matches, samples


def _samples(study: Study, vocabulary: Vocabulary, index: int) -> list[Sample]:
    match = study.match(index)
    own = study.own_wizards(index, match)
    place = index // 2 % len(own)
    wizard, members = own[place], len(study.script.members)
    decisions = spread(decisions_of(match, wizard), DECISIONS_IN_A_MATCH)
    read = readings(match, wizard, vocabulary, [decision.tick for decision in decisions])
    samples = []
    for decision, reading in zip(decisions, read, strict=True):
        trace = decision.trace
        assert trace
        plans = [(Verb.NOTHING, None), *([] if trace.decider is None else trace.vector(trace.decider)[:-1])]
        replaced = plain_choice(*plans[-1])
        choices = list(dict.fromkeys([decision.action, replaced, *filter(None, reading.choices)]))
        race = ActionRace(wizard, choices)
        match.seek(decision.tick - 1)
        race.play(match, PLAY_OUTS)
        gains = dict(zip(choices, race.gains.tolist(), strict=True))
        decider = None if trace.decider is None else trace.blocks[trace.decider]
        samples.append(
            Sample(
                member=place % members if members else None,
                verb=decision.action[0],
                decider=decider.path if decider else None,
                decided_at=_outermost(decider) if decider else -1,
                stopped_at=_stopped_at(trace),
                held=reading.held,
                gains=[gains[choice] if choice else 0 for choice in reading.choices],
                gain_without=gains[replaced],
            )
        )
    return samples


def _outermost(block: ExpandedBlock) -> int:
    return _outermost(block.parent) if block.parent else block.path.indexes[0]


def _stopped_at(trace: DecisionTrace) -> int | None:
    fired = (each for each in trace.blocks if trace.fired[each.number])
    stops = (each for each in fired if any(action.verb is Verb.STOP for action in each.block.actions))
    return next(map(_outermost, stops), None)
