"""Measures the game's balance against a search that tries to break it. Each figure has its target.

    python -m benchmarks.balance styles      each style against the rest
    python -m benchmarks.balance passives    what each passive is worth
    python -m benchmarks.balance known       the best of the short scripts that earlier searches found
    python -m benchmarks.balance adversary   the best script of three blocks that it can find

With no word it does them all. The adversary searches on evolution's training levels. Every figure is then
measured on four other levels, from both sides. Seeds are fixed, so only data and rules move a figure.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from waizards.evolution.executor import open_executor
from waizards.evolution.fitness import draw_contests, evaluate
from waizards.evolution.population import Population, next_generation
from waizards.evolution.run_plan import Scenario, make_plan, training_levels
from waizards.evolution.tidying import ScriptSize
from waizards.jobs.executors import threads
from waizards.levels.file_format import load_level
from waizards.script.syntax.parser import load_script, parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import Loadout, Script
from waizards.sim.batch import MatchSeries, SeriesResult, play_on
from waizards.sim.lineup import Fighter, Rules, largest_team, line_up
from waizards.spellbook.book import NO_PASSIVE, bundled_spellbook
from waizards.storage.library import LEVELS, SCRIPTS, STYLE_NAMES

Row = tuple[str, str]

BOOK = bundled_spellbook()
RULES = Rules(BOOK)
TEST_LEVELS = [
    load_level(LEVELS.bundled_folder / f"level_{name}.txt") for name in ("box", "citadel", "skyisle", "wells")
]
FIELD = [Fighter(load_script(path, BOOK), path.stem) for path in SCRIPTS.bundled()]
STYLES = [fighter for fighter in FIELD if fighter.name in STYLE_NAMES]
SIZES = {"duels": 1, "teams": 4}
MATCHES = 12  # For each rival, level, size and side.

MOST_BLOCKS = 3
TRIVIAL_SCRIPTS = (
    """if True  Move Toward
    if BasicReaches Aim  Basic Aim
    if UltimateReaches Aim  Ultimate Aim""",
    """if not DANGER Line and (not EXPOSED Line or Target BasicWait > 5)  Move Line
    if DANGER Here or Bleeding  Move Safe
    if BasicReaches Aim  Move Away and Ultimate Aim and Basic Aim""",
    """if True  Move Line
    if Aura < 3 and not EXPOSED Here  Meditate
    if BasicReaches Lead and not Target Parrying  Ultimate Lead and Basic Lead""",
    """if True  Move Safe
    if Aura < 3 and not EXPOSED Here  Meditate
    if BasicReaches Lead or ENEMY within 1  Parry Lead and Ultimate Lead and Basic Lead""",
)
_KNOWN_TEXTS = Path(__file__).with_name("short_scripts.txt").read_text(encoding="utf-8").split("\n\n")[1:]
KNOWN = [parse(text, spellbook=BOOK) for text in _KNOWN_TEXTS]
# The matches in each round of a race. A quarter of the scripts go on to the next.
ROUNDS = {"duels": (4, 10, 26, 78, 208, 520), "teams": (2, 4, 13, 39, 104, 260)}
SCRIPTS_AT_ONCE = 500
GENERATIONS = 20


def played(series: list[MatchSeries]) -> list[SeriesResult]:
    with threads() as pool:
        return play_on(pool, series)


def against_styles(fighter: Fighter, size: int, matches: int = MATCHES) -> list[SeriesResult]:
    """Return results by rival, then level, then side. Every loadout of a fighter gets the same seeds."""
    lineups = (
        line_up(level, pair, size, RULES)
        for rival in rivals(fighter)
        for level in TEST_LEVELS
        for pair in ((fighter, rival), (rival, fighter))
    )
    return played([MatchSeries(lineup, seed, matches) for seed, lineup in enumerate(lineups)])


def rivals(fighter: Fighter) -> list[Fighter]:
    return [rival for rival in STYLES if rival.name != fighter.name]


def points(results: list[SeriesResult]) -> NDArray[np.float64]:
    """Return the points for each match of `against_styles`: 1 for a win, and half for a draw."""
    return np.concatenate([result.points(number % 2) for number, result in enumerate(results)])


def beside_target(figure: str, target: str, met: bool) -> str:
    return f"{figure} (target: {target}){'' if met else ' MISSED'}"


def styles() -> Iterator[Row]:
    for label, size in SIZES.items():
        results = []
        for fighter in FIELD:
            its_own = against_styles(fighter, size)
            rates = points(its_own).reshape(len(rivals(fighter)), -1).mean(axis=1)
            figure = (
                f"wins {rates.mean():.0%}; {rates.min():.0%} against {rivals(fighter)[rates.argmin()].name}"
            )
            if fighter.name in STYLE_NAMES:
                results += its_own
                figure = beside_target(figure, "35 to 65%", 0.35 <= rates.mean() <= 0.65)
            yield f"{label}, {fighter.name}", figure
        yield f"{label}, median match", f"{np.median([result.seconds for result in results]):.0f} s"
        draws = np.mean([result.draws / result.matches for result in results])
        yield f"{label}, draws", beside_target(f"{draws:.2%}", "under 5%", draws < 0.05)


def rate_with(style: Fighter, passive: str) -> float:
    """Return a style's win rate in duels and teams together, with that as its only passive."""
    loadout = replace(style.script.loadout, passives=(passive, NO_PASSIVE))
    changed = replace(style, script=style.script.with_loadout(loadout))
    return float(np.mean([points(against_styles(changed, size, 1)) for size in SIZES.values()]))


def passives() -> Iterator[Row]:
    rates = {name: np.array([rate_with(style, name) for style in STYLES]) for name in BOOK.passives}
    without = rates.pop(NO_PASSIVE)
    for name, its_own in rates.items():
        gains = 100 * (its_own - without)
        yield name, f"{gains.mean():+.0f} points on average; most for {STYLES[gains.argmax()].name}"


def scenarios(size: int) -> tuple[Scenario, ...]:
    roomy = (level for level in training_levels() if largest_team(level, 2) >= size)
    return tuple(Scenario(line_up(level, STYLES[:2], size, RULES), size) for level in roomy)


def race(
    scripts: Sequence[Script], size: int, rounds: Sequence[int], opponents: Sequence[Fighter] = STYLES
) -> list[Script]:
    """Return the scripts that get through every round against the opponents, the best first."""
    rng, field = Random(len(scripts)), [opponent.script for opponent in opponents]
    totals = np.zeros(len(scripts))
    for matches in rounds:
        contests = draw_contests(rng, scenarios(size), field, matches, wizards=1)
        portions = (scripts[at : at + SCRIPTS_AT_ONCE] for at in range(0, len(scripts), SCRIPTS_AT_ONCE))
        totals += matches * np.concatenate([evaluate(portion, contests).fitness for portion in portions])
        best = np.argsort(-totals, kind="stable")[: max(len(scripts) // 4, 1)]
        scripts, totals = [scripts[number] for number in best], totals[best]
    return list(scripts)


def trivial_scripts(size: int) -> list[Script]:
    """Return each trivial script with every loadout. A lone wizard takes no basic that helps allies."""
    basics = [name for name, spell in BOOK.basics.items() if size > 1 or not (spell.heal or spell.shield)]
    loadouts = [Loadout(*parts) for parts in product(basics, BOOK.ultimates, combinations(BOOK.passives, 2))]
    scripts = [parse(text, spellbook=BOOK) for text in TRIVIAL_SCRIPTS]
    return [replace(script, loadout=loadout) for script in scripts for loadout in loadouts]


def bred(starts: Sequence[Script], size: int, opponents: Sequence[Fighter] = STYLES) -> list[Script]:
    """Breed short scripts against the opponents, and return the champions and the best for each basic."""
    allowed = [Fighter(script) for script in starts if ScriptSize.cap(MOST_BLOCKS).allows(script)]
    plan = make_plan(size, starts=allowed, against=opponents, most_blocks=MOST_BLOCKS)
    plan = replace(plan, scenarios=scenarios(size))
    population = Population.first(plan)
    with open_executor(plan) as executor:
        for _ in range(GENERATIONS):
            population = next_generation(plan, population, executor)
    return [*(champion.script for champion in population.champions), *population.styles.values()]


def strongest(label: str, finalists: Sequence[Script], size: int) -> Row:
    """Measure every finalist, and describe the one that wins most."""
    rates = [points(against_styles(Fighter(script), size)).mean() for script in finalists]
    figure = beside_target(f"wins {max(rates):.0%}", "under 45%", max(rates) < 0.45)
    return label, f"{figure}\n{script_text(finalists[int(np.argmax(rates))])}"


def best_known(label: str, opponents: Sequence[Fighter] = STYLES) -> list[Script]:
    """Return the known short scripts that do best against the opponents on the tuning levels."""
    return race(KNOWN, SIZES[label], ROUNDS[label][-1:], opponents)[:3]


def known() -> Iterator[Row]:
    for label, size in SIZES.items():
        yield strongest(f"{label}, the best known script", best_known(label), size)


def adversary() -> Iterator[Row]:
    for label, size in SIZES.items():
        swept = race(trivial_scripts(size), size, ROUNDS[label])
        yield strongest(f"{label}, the best loadout under a trivial script", swept[:3], size)
        offspring = race(list(dict.fromkeys(bred(swept, size))), size, ROUNDS[label][-1:])
        yield strongest(f"{label}, the best bred script of {MOST_BLOCKS} blocks", offspring[:3], size)


PARTS = {"styles": styles, "passives": passives, "known": known, "adversary": adversary}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        for row in PARTS[part]():
            print(*row, sep=": ", flush=True)
