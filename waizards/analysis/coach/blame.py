"""Finds which lines cost a script the most, and its worst mistakes over many matches.

A line can cost in two ways: the script wins more often without it, or it gives actions that are mistakes.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, zip_longest
from typing import NamedTuple

from waizards.analysis.ablation import without_each_block
from waizards.analysis.coach.mistakes import (
    MatchMistake,
    MistakeReport,
    Suspect,
    by_urgency,
    race_suspects,
    spread,
    suspects_in,
)
from waizards.analysis.coach.study import Outcomes, Study
from waizards.analysis.statistics import Estimate, paired_change
from waizards.jobs.executors import in_order, threads
from waizards.script.syntax.walking import all_blocks
from waizards.sim.match import Match

MATCHES = 40
MOST_MATCHES = 200  # Of more, only so many are looked into.
MOST_WIZARDS = 40  # Over all matches, or one in each.
PLAY_OUTS, FEWEST_PLAY_OUTS = 40_000, 12_000
MOST_MISTAKES = 24
SCREENING, SHOWING = (200, 50), (1500, 400)  # Matches without a block, and the fewest for a large line-up.
MOST_HARMFUL = 3
CLEAR_HARM = 0.05  # In win rate.
MOST_OF_OTHERS = 2  # Mistakes of each other line, beside one that does clear harm.
FIRST_DRAW = 16  # Apart from those of the lessons.
DELETING_SHARE = 0.3  # Of the progress.


class LineCost(NamedTuple):
    line: int
    gain_without: Estimate | None  # In win rate. None unless deleting the block gains beyond noise.
    mistakes: tuple[MatchMistake, ...]  # Those beyond noise, worst first.

    @property
    def lost(self) -> float:
        """Return the chances that its mistakes gave away, added up."""
        return sum(mistake.cost for mistake in self.mistakes)


class BlameReport(NamedTuple):
    progress: float  # It is 1 only in the last report.
    lines: tuple[LineCost, ...] = ()  # The costliest first.
    mistakes: tuple[MatchMistake, ...] = ()  # Worst first.


def blame_lines(
    study: Study, jobs: int | None = 1, matches: int = MATCHES, match_of: Callable[[int], Match] | None = None
) -> Iterator[BlameReport]:
    """Yield reports on that many matches: the study's own, or those that `match_of` gives by index."""
    indexes = spread(range(matches), MOST_MATCHES)
    with threads(jobs) as pool:
        harmful = yield from _harmful_lines(pool, study)
        chosen = {index: (match_of or study.match)(index) for index in indexes}
        watched = []
        for turn, (index, match) in enumerate(chosen.items()):
            own = study.own_wizards(index, match)
            count = min(len(own), max(1, MOST_WIZARDS // len(chosen)))
            watched += [(match, own[(turn * count + step) % len(own)], index) for step in range(count)]
        suspects: list[Suspect] = []
        for some in in_order(pool, lambda each: suspects_in(*each), watched):
            suspects += some
            yield BlameReport(DELETING_SHARE, _line_costs(harmful, ()))
        for progress, found in _mistakes(
            pool, chosen, suspects, harmful, study.scaled(PLAY_OUTS, FEWEST_PLAY_OUTS)
        ):
            yield BlameReport(1 - (1 - DELETING_SHARE) * (1 - progress), _line_costs(harmful, found), found)


def _mistakes(
    pool: Executor,
    matches: dict[int, Match],
    suspects: list[Suspect],
    harmful: dict[int, Estimate],
    play_outs: int,
) -> Iterator[MistakeReport]:
    """Yield reports on the worst mistakes. A line that does clear harm gets half of the search to itself.

    Any line has a few decisions at which some other action happens to win, so beside such a line the others
    keep only their worst few.
    """
    worst = max(harmful, key=lambda line: harmful[line].value, default=None)
    if worst is None or harmful[worst].value < CLEAR_HARM:
        yield from race_suspects(pool, matches, _in_turn(suspects), play_outs, MOST_MISTAKES)
        return
    race = partial(race_suspects, pool, matches, play_outs=play_outs // 2, most=MOST_MISTAKES // 2)
    own = MistakeReport(0)
    for own in race(_in_turn([each for each in suspects if each.decision.line == worst])):
        yield MistakeReport(own.progress / 2, own.mistakes)
    for progress, others in race(_in_turn([each for each in suspects if each.decision.line != worst])):
        lines = [each.line for each in others]
        kept = [each for at, each in enumerate(others) if lines[:at].count(each.line) < MOST_OF_OTHERS]
        found = sorted([*own.mistakes, *kept], key=lambda each: -each.cost)
        yield MistakeReport((1 + progress) / 2, tuple(found))


def _harmful_lines(pool: Executor, study: Study) -> Generator[BlameReport, None, dict[int, Estimate]]:
    """Return the gain from deleting each of the few blocks that the script does better without."""
    lines = [block.line for _, block in all_blocks(study.written)]
    field = list(zip(lines, without_each_block(study.written), strict=True))
    gains: list[Estimate] = []
    for stage, counts in enumerate((SCREENING, SHOWING)):
        if stage:
            ranked = sorted(zip(field, gains, strict=True), key=lambda pair: -pair[1].value)
            field = [each for each, gain in ranked[:MOST_HARMFUL] if gain.value > 0]
        scripts, played = [study.written, *(script for _, script in field)], list[Outcomes]()
        for played in study.outcomes(pool, scripts, study.scaled(*counts), FIRST_DRAW + stage):
            yield BlameReport(DELETING_SHARE * (stage + len(played) / len(scripts)) / 2)
        gains = [paired_change(each.points, played[0].points) for each in played[1:]]
    return {line: gain for (line, _), gain in zip(field, gains, strict=True) if gain.low > 0}


def _in_turn(suspects: Sequence[Suspect]) -> list[Suspect]:
    """Order decisions so that the lines take turns, lest one be blamed only because it decides often."""
    by_line: dict[int | None, list[Suspect]] = defaultdict(list)
    for suspect in by_urgency(suspects):
        by_line[suspect.decision.line].append(suspect)
    return list(filter(None, chain.from_iterable(zip_longest(*by_line.values()))))


def _line_costs(harmful: dict[int, Estimate], mistakes: Sequence[MatchMistake]) -> tuple[LineCost, ...]:
    clear = [mistake for mistake in mistakes if not mistake.within_noise]
    costs = [
        LineCost(line, harmful.get(line), tuple(each for each in clear if each.line == line))
        for line in sorted({*harmful, *(each.line for each in clear if each.line)})
    ]
    return tuple(
        sorted(costs, key=lambda each: (-each.gain_without.value if each.gain_without else 0, -each.lost))
    )
