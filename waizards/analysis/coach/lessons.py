"""Finds single edits that make a script win more often.

Proposals are raced in whole matches. Each gain that is reported is then measured in further matches, which
had no part in the choice.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import NamedTuple

from waizards.analysis.coach.edits import ScriptEdit, added_passives, deletions, proposals_from
from waizards.analysis.coach.evidence import Sample, gather_samples
from waizards.analysis.coach.mistakes import spread
from waizards.analysis.coach.probes import vocabulary_for
from waizards.analysis.coach.study import Outcomes, Study
from waizards.analysis.statistics import Estimate, paired_change
from waizards.errors import counted
from waizards.jobs.executors import threads
from waizards.script.syntax.parser import ScriptError, parse
from waizards.script.syntax.printer import script_text
from waizards.script.tooling.text_edits import rewritten
from waizards.script.tooling.warnings import warnings_for

PROPOSALS, FEWEST_PROPOSALS = 60, 30
MOST_DELETIONS = 40
# For each round: its matches, the fewest for a large line-up, how many go on, and how many of one idea.
ROUNDS = ((40, 16, 24, 6), (150, 50, 8, 2), (500, 150, 4, 1))
MOST_OF_AN_IDEA = 10  # At the start.
BEST_HABITS = 3
SHOWING_MATCHES, FEWEST_TO_SHOW = 3000, 1500
SMALLEST_GAIN = 0.01
SAMPLING_SHARE, ROUND_SHARE = 0.3, 0.1  # Of the progress.

Ranking = list[tuple[ScriptEdit, float]]  # Each with its mean score.


class Lesson(NamedTuple):
    about: str
    gain: Estimate  # In win rate, from 0 to 1.
    script: str  # The author's whole text, with the edit.

    @property
    def text(self) -> str:
        """Return such words as "Add `if DANGER Here Move Safe` after line 12: +14 points."."""
        return f"{self.about}: +{counted(round(100 * self.gain.value), 'point')}."


class LessonReport(NamedTuple):
    progress: float  # It is 1 only in the last report.
    lessons: tuple[Lesson, ...] = ()  # Best first. Each is an edit of the same text, so take only one.


def find_lessons(study: Study, jobs: int | None = 1) -> Iterator[LessonReport]:
    """Yield reports on the edits whose gain is beyond noise."""
    vocabulary = vocabulary_for([slot.lineup for slot in study.slots])
    with threads(jobs) as pool:
        samples: list[Sample] = []
        for progress, some in gather_samples(pool, study, vocabulary):
            samples += some
            yield LessonReport(SAMPLING_SHARE * progress)
        proposed = sorted(proposals_from(study.written, samples, vocabulary), key=lambda each: -each.promise)
        field, done = _first_field(study, proposed), SAMPLING_SHARE
        for draw, (matches, fewest, going_on, of_an_idea) in enumerate(ROUNDS):
            race = partial(_race, pool, study, study.scaled(matches, fewest), draw)
            ranked = yield from race(field, done)
            if not draw:
                done += ROUND_SHARE
                ranked += yield from race(_other_conditions(study, ranked, proposed), done)
            ranked.sort(key=lambda pair: -pair[1])
            field, done = _varied((each for each, _ in ranked), going_on, of_an_idea), done + ROUND_SHARE
        yield from _measured(pool, study, field, done)


def _first_field(study: Study, proposed: list[ScriptEdit]) -> list[ScriptEdit]:
    """Return the edits to race first. Each habit has only its most promising test."""
    most = study.scaled(PROPOSALS, FEWEST_PROPOSALS)
    habits = {each.habit: each for each in reversed(proposed) if each.habit}
    return [
        *_sound(study, spread(deletions(study.written), MOST_DELETIONS)),
        *_sound(study, [] if study.slots[0].locked else added_passives(study.written, study.spellbook)),
        *_varied(_sound(study, (each for each in proposed if not each.habit)), most, MOST_OF_AN_IDEA),
        *islice(_sound(study, sorted(habits.values(), key=lambda each: -each.promise)), most // 2),
    ]


def _other_conditions(study: Study, ranked: Ranking, proposed: list[ScriptEdit]) -> list[ScriptEdit]:
    """Return the habits that did best, with the tests that have yet to be tried."""
    best = [each.habit for each, _ in sorted(ranked, key=lambda pair: -pair[1]) if each.habit][:BEST_HABITS]
    tried = {each.about for each, _ in ranked}
    others = (each for each in proposed if each.habit in best and each.about not in tried)
    return list(islice(_sound(study, others), study.scaled(PROPOSALS, FEWEST_PROPOSALS)))


def _race(
    pool: Executor, study: Study, matches: int, draw: int, field: list[ScriptEdit], done: float
) -> Generator[LessonReport, None, Ranking]:
    played: list[Outcomes] = []
    for played in study.outcomes(pool, [each.script for each in field], matches, draw):
        yield LessonReport(done + ROUND_SHARE * len(played) / len(field))
    return [(each, float(outcomes.scores.mean())) for each, outcomes in zip(field, played, strict=True)]


def _measured(pool: Executor, study: Study, field: list[ScriptEdit], done: float) -> Iterator[LessonReport]:
    scripts = [study.written, *(each.script for each in field)]
    lessons: list[Lesson] = []
    measured = 1
    for played in study.outcomes(pool, scripts, study.scaled(SHOWING_MATCHES, FEWEST_TO_SHOW), len(ROUNDS)):
        if len(played) > measured:
            proposal, measured = field[measured - 1], measured + 1
            gain = paired_change(played[-1].points, played[0].points)
            if gain.low > 0 and gain.value >= SMALLEST_GAIN:
                text = rewritten(study.text, proposal.script, study.spellbook)
                lessons.append(Lesson(proposal.about, gain, text))
                lessons.sort(key=lambda lesson: -lesson.gain.value)
        yield LessonReport(done + (1 - done) * len(played) / (len(scripts) + 1), tuple(lessons))
    yield LessonReport(1, tuple(lessons))


def _sound(study: Study, proposals: Iterable[ScriptEdit]) -> Iterator[ScriptEdit]:
    """Yield the proposals that are new, can be written down, and bring no more warnings."""
    warnings, seen = len(warnings_for(study.written)), set()
    for proposal in proposals:
        if proposal.about not in seen:
            seen.add(proposal.about)
            try:
                script = parse(script_text(proposal.script), spellbook=study.spellbook)
            except ScriptError:
                continue
            if script == proposal.script and len(warnings_for(script)) <= warnings:
                yield proposal


def _varied(proposals: Iterable[ScriptEdit], most: int, of_an_idea: int) -> list[ScriptEdit]:
    """Return the first proposals, passing over those of an idea that has enough."""
    kept: list[ScriptEdit] = []
    ideas: Counter[str] = Counter()
    for proposal in proposals:
        ideas[proposal.idea] += 1
        if ideas[proposal.idea] <= of_an_idea:
            kept.append(proposal)
        if len(kept) == most:
            break
    return kept
