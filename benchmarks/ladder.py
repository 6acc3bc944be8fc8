"""Measures the ladder: its order, its span, and how its top rungs hold up. Each figure has its target.

    python -m benchmarks.ladder order       every rung against every other, in duels
    python -m benchmarks.ladder old         the top rung against the champions of release 0.1.0
    python -m benchmarks.ladder known       the best known three-block scripts against the top three rungs
    python -m benchmarks.ladder oracle      a script that was bred against the top rung, on the last two
    python -m benchmarks.ladder adversary   a new search for such scripts, which takes minutes

With no word it does them all. The adversary searches on evolution's training levels, where the rungs were
tuned too. Every figure is then measured on four other levels, from both sides. Seeds are fixed.
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from benchmarks.balance import (
    ROUNDS,
    RULES,
    SIZES,
    TEST_LEVELS,
    Row,
    beside_target,
    best_known,
    bred,
    played,
    race,
    trivial_scripts,
)
from benchmarks.judging import FIRST_SEED, RUNGS, old_scripts, share_won
from waizards.analysis.tournament import Tournament, play_tournament
from waizards.script.syntax.printer import script_text
from waizards.sim.lineup import Fighter
from waizards.trials.grading import grade
from waizards.trials.trial import all_trials

TOP = RUNGS[-3:]
MATCHES = 50  # For each rival, level and side.


def order(old: Sequence[Fighter]) -> Iterator[Row]:
    tournament = Tournament(tuple(RUNGS), tuple(TEST_LEVELS), FIRST_SEED, MATCHES, 1, RULES)
    standings = sorted(play_tournament(tournament, played), key=lambda standing: standing.entrant)
    for standing in standings:
        rating = standing.rating
        yield standing.name, f"{rating.value:.0f} Elo, give or take {rating.high - rating.value:.0f}"
    steps = [upper.rating.value - lower.rating.value for lower, upper in pairwise(standings)]
    yield "the smallest step", beside_target(f"{min(steps):.0f} Elo", "above 0", min(steps) > 0)
    yield "the span", beside_target(f"{sum(steps):.0f} Elo", "900", sum(steps) >= 900)


def against_old(old: Sequence[Fighter]) -> Iterator[Row]:
    for rival in old:
        rate = share_won(RUNGS[-1], [rival], MATCHES)
        yield f"{RUNGS[-1].name} against {rival.name}", beside_target(f"wins {rate:.0%}", "85%", rate >= 0.85)


def known(old: Sequence[Fighter]) -> Iterator[Row]:
    for label, size in SIZES.items():
        yield strongest(f"{label}, the best known script", list(map(Fighter, best_known(label, TOP))), size)


def oracle(old: Sequence[Fighter]) -> Iterator[Row]:
    text = Path(__file__).with_name("dragon_slayer.txt").read_text(encoding="utf-8")
    for rung in all_trials()[-2:]:
        wins = grade(rung, text).met
        yield rung.title, beside_target(f"{wins} wins", str(rung.needed), wins >= rung.needed)


def adversary(old: Sequence[Fighter]) -> Iterator[Row]:
    for label, size in SIZES.items():
        swept = race(trivial_scripts(size), size, ROUNDS[label], TOP)
        offspring = race(list(dict.fromkeys(bred(swept, size, TOP))), size, ROUNDS[label][-1:], TOP)
        for kind, finalists in ("loadout under a trivial script", swept), ("bred script", offspring):
            yield strongest(f"{label}, the best {kind}", list(map(Fighter, finalists[:3])), size)


def strongest(label: str, finalists: Sequence[Fighter], size: int) -> Row:
    """Measure every finalist against the top rungs, and describe the one that wins most."""
    measured = [([share_won(each, [rung], MATCHES, size) for rung in TOP], each) for each in finalists]
    rates, best = max(measured, key=lambda pair: sum(pair[0]))
    rate = sum(rates) / len(TOP)
    by_rung = ", ".join(f"{own:.0%} against {rung.name}" for own, rung in zip(rates, TOP, strict=True))
    figure = beside_target(f"wins {rate:.0%}", "under 25%", rate < 0.25)
    return label, f"{figure}: {by_rung}\n{script_text(best.script)}"


PARTS = {"order": order, "old": against_old, "known": known, "oracle": oracle, "adversary": adversary}

if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--old", type=Path, action="append", default=[], help="one more script to beat")
    options = parser.parse_args()
    for part in options.parts:
        for row in PARTS[part](old_scripts(options.old)):
            print(*row, sep=": ", flush=True)
