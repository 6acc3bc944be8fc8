"""Measures how even the bundled styles are and what each passive is worth, each beside its target.

The field is every script directly in resources/ai. It meets on six levels, from both sides, one against one
and in the largest teams that fit. Seeds are fixed, so the figures change only when the data or the rules do.
"""

import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from waizards.jobs.executors import threads
from waizards.levels.file_format import load_level
from waizards.script.syntax.parser import load_script, parse
from waizards.sim.batch import MatchSeries, SeriesResult, play_on
from waizards.sim.frames import TICKS_PER_SECOND, EventKind
from waizards.sim.lineup import Fighter, Rules, line_up
from waizards.sim.match import Match
from waizards.spellbook.book import NO_PASSIVE, bundled_spellbook
from waizards.storage.library import FIRST_LEVEL, FIRST_SCRIPT, LEVELS, SCRIPTS

Row = tuple[str, str]

RULES = Rules(bundled_spellbook())
TEST_LEVELS = [
    load_level(LEVELS.bundled_folder / f"level_{name}.txt")
    for name in ("box", "bridges", "courtyard", "ruins", "skyisle", "wells")
]
FIELD = [Fighter(load_script(path, RULES.spellbook), path.stem) for path in SCRIPTS.bundled()]
SIZES = {"duels": 1, "teams": None}
LONGEST_MATCH = 120 * TICKS_PER_SECOND  # The bleed has ended every match by then.
TURRET = " ".join(f"if BasicReaches {way} Basic {way}" for way in ("Up", "Right", "Down", "Left"))

# Matches for each pair, level, size and side.
RANKING, SCREENING, CONFIRMING = 10, 1, 6
STANDARD_ERRORS = 3  # Standard errors that a gain must reach to count as measured.


def played(series: list[MatchSeries]) -> list[SeriesResult]:
    with threads() as pool:
        return play_on(pool, series)


def rivals(fighter: Fighter) -> list[Fighter]:
    return [rival for rival in FIELD if rival.name != fighter.name]


def against_field(fighter: Fighter, size: int | None, matches: int, first: int = 0) -> list[SeriesResult]:
    """Return results by rival, then level, then side. Every loadout of a fighter gets the same seeds."""
    lineups = (
        line_up(level, pair, size, RULES)
        for rival in rivals(fighter)
        for level in TEST_LEVELS
        for pair in ((fighter, rival), (rival, fighter))
    )
    return played([MatchSeries(lineup, seed, matches, first) for seed, lineup in enumerate(lineups)])


def points(results: list[SeriesResult]) -> NDArray[np.float64]:
    """Return the points for each match of `against_field`: 1 for a win, and half for a draw."""
    return np.concatenate([result.points(number % 2) for number, result in enumerate(results)])


def beside_target(figure: str, target: str, met: bool) -> str:
    return f"{figure} (target: {target}){'' if met else ' MISSED'}"


def styles(label: str, size: int | None) -> Iterator[Row]:
    results = []
    for fighter in FIELD:
        its_own = against_field(fighter, size, RANKING)
        results += its_own
        rates = points(its_own).reshape(len(FIELD) - 1, -1).mean(axis=1)
        worst_rival, beaten_by = rivals(fighter)[rates.argmin()].name, np.count_nonzero(rates < 0.5)
        figure = (
            f"wins {rates.mean():.0%}; loses to {beaten_by}, and wins {rates.min():.0%} against {worst_rival}"
        )
        met = 0.35 <= rates.mean() <= 0.65 and beaten_by > 0
        yield f"{label}, {fighter.name}", beside_target(figure, "35 to 65%, and loses to some", met)
    rate = points(against_field(Fighter(parse(TURRET, spellbook=RULES.spellbook)), size, RANKING)).mean()
    yield f"{label}, a turret", beside_target(f"wins {rate:.0%}", "under 40%", rate < 0.4)
    median = np.median(np.concatenate([result.ticks for result in results])) / TICKS_PER_SECOND
    yield f"{label}, median match", beside_target(f"{median:.0f} s", "20 to 45 s", 20 <= median <= 45)
    draws = statistics.mean(result.draws / result.matches for result in results)
    yield f"{label}, draws", beside_target(f"{draws:.2%}", "under 5%", draws < 0.05)


def ultimates(label: str, size: int | None) -> Iterator[Row]:
    """Measure how many ultimates follow first blood: the first wound in a duel, or death in teams."""
    blood = EventKind.HURT if size == 1 else EventKind.DIED
    casts: Counter[bool] = Counter()
    for seed, (pair, level) in enumerate(product(combinations(FIELD, 2), TEST_LEVELS)):
        events = Match(line_up(level, pair, size, RULES), seed).advance(LONGEST_MATCH)
        first = min((event.tick for event in events if event.kind is blood), default=np.inf)
        casts.update(
            event.tick > first
            for event in events
            if event.kind is EventKind.CAST and event.spell in RULES.spellbook.ultimates
        )
    share = casts[True] / casts.total()
    yield f"{label}, ultimates after first blood", beside_target(f"{share:.0%}", "most", share > 0.5)


def points_with(fighter: Fighter, passive: str, matches: int, first: int = 0) -> NDArray[np.float64]:
    """Return a fighter's points in duels and in teams, with that as its only passive."""
    loadout = replace(fighter.script.loadout, passives=(passive, NO_PASSIVE))
    changed = replace(fighter, script=replace(fighter.script, loadout=loadout))
    return np.concatenate([points(against_field(changed, size, matches, first)) for size in SIZES.values()])


def passives() -> Iterator[Row]:
    """Try each passive on every script, then measure it on fresh matches where it helped most."""
    names = list(RULES.spellbook.passives)
    rough = np.array([[points_with(fighter, name, SCREENING).mean() for name in names] for fighter in FIELD])
    favourites = Counter(names[column] for column in rough.argmax(axis=1))
    confirmed = cache(lambda row, name: points_with(FIELD[row], name, CONFIRMING, first=SCREENING))
    for name, rates in zip(names, rough.T, strict=True):
        if name != NO_PASSIVE:
            row = int(np.argmax(rates - rough[:, names.index(NO_PASSIVE)]))
            gains = 100 * (confirmed(row, name) - confirmed(row, NO_PASSIVE))
            margin, most = STANDARD_ERRORS * gains.std() / sqrt(len(gains)), (len(FIELD) - 1) // 2
            figure = (
                f"{gains.mean():+.1f} points for {FIELD[row].name}; the best choice for {favourites[name]}"
            )
            met = gains.mean() > margin and favourites[name] <= most
            yield (
                name,
                beside_target(figure, f"over {margin:.1f} points, and the best for at most {most}", met),
            )


def opening_battle() -> Iterator[Row]:
    (starter,) = (fighter for fighter in FIELD if fighter.name == FIRST_SCRIPT)
    level = load_level(LEVELS.bundled_folder / f"{FIRST_LEVEL}.txt")
    (result,) = played([MatchSeries(line_up(level, [starter], rules=RULES), 0, 200)])
    yield "median opening battle", f"{np.median(result.ticks) / TICKS_PER_SECOND:.0f} s"


def measure() -> Iterator[Row]:
    for label, size in SIZES.items():
        yield from styles(label, size)
        yield from ultimates(label, size)
    yield from passives()
    yield from opening_battle()


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=": ", flush=True)
