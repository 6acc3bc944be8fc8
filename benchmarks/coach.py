"""Measures whether the coach is right, finds culprits, teaches true lessons and is quick.

`python -m benchmarks.coach [PART...]` runs some of the parts: strength, chances, culprits, lessons, speed.
Seeds are fixed, so all figures but the times change only with the coach, the scripts or the rules.
"""

import statistics
import sys
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from typing import TypeVar

from waizards.analysis.coach.blame import blame_lines
from waizards.analysis.coach.coached_play import play_coached
from waizards.analysis.coach.curve import win_curve
from waizards.analysis.coach.lessons import find_lessons
from waizards.analysis.coach.mistakes import match_mistakes
from waizards.analysis.coach.study import Study
from waizards.jobs.executors import threads
from waizards.levels.file_format import load_level
from waizards.script.syntax.parser import load_script, parse
from waizards.script.syntax.printer import script_text, source_text
from waizards.script.syntax.tree import Link, Script
from waizards.script.syntax.walking import block_count
from waizards.sim.batch import MatchSeries, play
from waizards.sim.lineup import Fighter
from waizards.sim.match import Match
from waizards.sim.script_slot import ScriptSlot, slot_against
from waizards.storage.library import FIRST_SCRIPT, LEVELS, SCRIPTS

Row = tuple[str, str, str]  # What is measured, its target, and the figure.
Report = TypeVar("Report")

SEED = 2718
FRESH_MATCHES = 4000
TEST_LEVELS = [
    load_level(LEVELS.bundled_folder / f"level_{name}.txt") for name in ("box", "citadel", "skyisle", "wells")
]
BAD_BLOCKS = (
    "if ENEMY within 3 Do Nothing",
    "if Random < 35 Move Random",
    "if BasicReaches Aim Move Away",
    "if Health < 60 Do Nothing",
    "if ENEMY within 5 Basic Away",
    "if THREAT within 3 Move Toward",
    "if UltimateReady Ultimate Backward",
    "if Attacking and Random < 60 Change Direction Clockwise",
    "if Clock > 8 Move Forward",
    "if Attacking and Mana < 70 Cancel Attack",
)
LEAST_HARM = 0.1  # A planted block counts as bad if it costs this much of the win rate.


def fighters_in(paths: Iterable[Path]) -> list[Fighter]:
    return [Fighter(load_script(path), path.stem) for path in sorted(paths)]


(BEGINNER,) = fighters_in(path for path in SCRIPTS.bundled() if path.stem == Path(FIRST_SCRIPT).stem)
STYLES = [each for each in fighters_in(SCRIPTS.bundled()) if each.name != BEGINNER.name]
CHAMPIONS = fighters_in((SCRIPTS.bundled_folder / "champions").glob("*.txt"))
RUNGS = fighters_in((SCRIPTS.bundled_folder / "ladder").glob("*.txt"))


def last(reports: Iterable[Report]) -> Report:
    return deque(reports, maxlen=1)[0]


def duel(script: Script, rival: Fighter, number: int, size: int = 1) -> Match:
    """Return one of a run of matches that goes through the levels and sides."""
    slot = slot_against(rival, TEST_LEVELS[number // 2 % len(TEST_LEVELS)], "tested", size)
    return Match(slot.both_sides()[number % 2].lineup_with(script), SEED, number)


def fresh_rate(slots: Sequence[ScriptSlot], script: Script, seed: int, matches: int = FRESH_MATCHES) -> float:
    sides = [side for slot in slots for side in slot.both_sides()]
    each = -(-matches // len(sides))
    series = [MatchSeries(side.lineup_with(script), 1000 * seed + at, each) for at, side in enumerate(sides)]
    return statistics.fmean(result.score(0) for result in play(series))


def strength() -> Iterator[Row]:
    top = RUNGS[-1]
    alone = sum(duel(BEGINNER.script, top, number).forecast().winner == 0 for number in range(100))
    with threads() as pool:
        won = sum(
            pool.map(
                lambda number: play_coached(duel(BEGINNER.script, top, number)).result().wins(0), range(100)
            )
        )
    yield f"{BEGINNER.name} beats {top.name}, looking ahead", "80 of 100", f"{won}; alone, {alone}"


def chances() -> Iterator[Row]:
    rng, outcomes = Random(SEED), []
    for number in range(160):
        first, second = rng.sample(STYLES, 2)
        match = duel(first.script, second, number)
        *points, end = last(win_curve(match, None))
        likely = [team for point in points for team in (0, 1) if 0.6 <= point.chances[team] <= 0.8]
        outcomes += [[end.chances[team] for team in likely]] * bool(likely)
    rate, count = statistics.fmean(each for own in outcomes for each in own), sum(map(len, outcomes))
    yield (
        "wins after a chance of 60 to 80%",
        "60 to 80%",
        f"{rate:.1%} of {count} moments in {len(outcomes)} duels",
    )


def planted(good: Fighter, slots: Sequence[ScriptSlot], rng: Random) -> tuple[str, int]:
    """Return the script's text with a block that does harm, and the line of that block."""
    blocks = good.script.blocks
    places = [at for at, block in enumerate(blocks) if block.link is Link.IF] + [len(blocks)]
    tries = list(product(BAD_BLOCKS, places))
    before = fresh_rate(slots, good.script, SEED, 400)
    for bad, place in rng.sample(tries, len(tries)):
        script = replace(good.script, blocks=(*blocks[:place], *parse(bad).blocks, *blocks[place:]))
        if fresh_rate(slots, script, SEED, 400) <= before - LEAST_HARM:
            text = script_text(script)
            return text, parse(text).blocks[place].line
    raise ValueError(f"no block harms {good.name}")


def culprits() -> Iterator[Row]:
    rng, found = Random(SEED), Counter[str]()
    good = islice(cycle([*STYLES, *CHAMPIONS]), 20)  # Those that come twice get another level and block.
    for number, fighter in enumerate(good):
        slots = [slot_against(fighter, TEST_LEVELS[number % len(TEST_LEVELS)], "tested")]
        text, line = planted(fighter, slots, rng)
        report = last(blame_lines(Study(slots, text), None))
        named = Counter(each.line for each in report.mistakes if not each.within_noise)
        found["lines"] += [cost.line for cost in report.lines[:1]] == [line]
        found["mistakes"] += named.pop(line, 0) > max(named.values(), default=0)
    yield "the planted line is the costliest", "17 of 20", f"{found['lines']} of 20"
    yield "the planted line has the most mistakes", "17 of 20", f"{found['mistakes']} of 20"


def lessons() -> Iterator[Row]:
    slots = [slot_against(style, level, "tested") for style in STYLES for level in TEST_LEVELS[:1]]
    text, errors = source_text(BEGINNER.script), []
    for step in range(5):
        offered = last(find_lessons(Study(slots, text), None)).lessons
        before = fresh_rate(slots, parse(text), SEED + step)
        gains = [fresh_rate(slots, parse(lesson.script), SEED + step) - before for lesson in offered]
        errors += [abs(lesson.gain.value - gain) for lesson, gain in zip(offered, gains, strict=True)]
        if offered:
            yield f"  {offered[0].text}", "", f"{100 * gains[0]:+.1f} in fresh matches"
            text = offered[0].script
    yield (
        "the largest error in a gain shown",
        "5 points",
        f"{100 * max(errors):.1f}, of {len(errors)} lessons",
    )
    before, after = (fresh_rate(slots, script, SEED + 5) for script in (BEGINNER.script, parse(text)))
    yield (
        "gain from five lessons",
        "30 points",
        f"{100 * (after - before):.1f}, from {before:.1%} to {after:.1%}",
    )
    comments = [each.count("#") for each in (text, source_text(BEGINNER.script))]
    yield (
        "what is left",
        "readable",
        f"{block_count(parse(text))} blocks, {comments[0]} of {comments[1]} comments",
    )


def timed(
    searches: Iterable[Iterator[Report]], enough: Callable[[Report], object] = lambda report: False
) -> str:
    """Time each search until it ends or has enough, and the longest wait for one of its reports."""
    clock, processor, gap = [], [], 0.0
    for search in searches:
        start, began = time.perf_counter(), time.process_time()
        latest = began
        for report in search:
            gap, latest = max(gap, time.process_time() - latest), time.process_time()
            if enough(report):
                break
        clock.append(time.perf_counter() - start)
        processor.append(time.process_time() - began)
    figures = f"median {statistics.median(clock):.2f} s, worst {max(clock):.2f} s"
    return f"{figures}; processor time at worst {max(processor):.2f} s, {gap:.2f} s between reports"


def speed() -> Iterator[Row]:
    duels = [duel(BEGINNER.script, rival, number) for number, rival in enumerate(STYLES[:6])]
    teams = [duel(STYLES[number].script, STYLES[-1 - number], number, 5) for number in range(2)]
    yield "a duel's curve", "0.5 s", timed(win_curve(match, 2) for match in duels)
    yield "a duel's mistakes", "2 s", timed(match_mistakes(match, 0, 2) for match in duels)
    yield "five a side: the curve", "5 s", timed(win_curve(match, 2) for match in teams)
    yield "five a side: the mistakes", "5 s", timed(match_mistakes(match, 0, 2) for match in teams)
    fields = [STYLES, STYLES[:1]]
    studies = (
        Study(
            [slot_against(rival, TEST_LEVELS[0], "tested") for rival in field], source_text(BEGINNER.script)
        )
        for field in fields
    )
    yield (
        "the first lesson",
        "5 s",
        timed((find_lessons(each, 2) for each in studies), lambda report: report.lessons),
    )
    same = last(match_mistakes(duels[0], 0, 1)) == last(match_mistakes(duels[0], 0, 3))
    yield "the same mistakes on 1 and 3 threads", "yes", "yes" if same else "no"


PARTS = {part.__name__: part for part in (strength, chances, culprits, lessons, speed)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        for what, target, figure in PARTS[name]():
            print(f"{what:<48} {f'target {target}' if target else '':<18} {figure}", flush=True)
