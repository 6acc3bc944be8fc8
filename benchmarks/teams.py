"""Measures whether mixed teams beat clones and whether the objectives decide matches, each beside its target.

Every match is four against four, from both sides. All choosing and searching happens on the tuning levels.
The figures come from other levels and seeds. Seeds are fixed, so they change only with the data or the rules.
Name the parts to run, as in `python -m benchmarks.teams counters orbs`. With no name, all of them run.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, product
from typing import Any

import numpy as np

from benchmarks.balance import beside_target
from waizards.jobs.executors import threads
from waizards.levels.file_format import load_level
from waizards.levels.level import Level
from waizards.script.syntax.parser import load_script
from waizards.script.syntax.printer import script_text
from waizards.sim.batch import MatchSeries, SeriesResult, join, play_on
from waizards.sim.lineup import Fighter, Rules, line_up
from waizards.spellbook.book import NO_PASSIVE, bundled_spellbook
from waizards.storage.library import LEVELS, SCRIPTS

Row = tuple[str, str]

RULES = Rules(bundled_spellbook())
TEAM_SIZE = 4
SUPPORT = {"MEND", "WARD", "RALLY"}
FINALISTS = 3
FIRST_HEAT = 18  # Matches from each side, shared among the rivals.
REPORTING_SEED = 1_000_000  # Far above every seed of a search.


def levels(*names: str) -> list[Level]:
    return [load_level(LEVELS.bundled_folder / f"level_{name}.txt") for name in names]


def fighters_in(pattern: str) -> list[Fighter]:
    paths = sorted(SCRIPTS.bundled_folder.glob(pattern))
    return [Fighter(load_script(path, RULES.spellbook), path.stem) for path in paths]


TEAMS = fighters_in("teams/*.txt")
TUNING = levels("courtyard", "crossroads", "ruins", "bridges", "hourglass")
HELD_OUT = levels("box", "citadel", "skyisle", "wells")
# The held-out level of each mode comes first.
OBJECTIVE_LEVELS = {
    "shrines": levels("shrines_terraces", "shrines_cloister", "shrines_isles", "shrines_keep"),
    "orbs": levels("orbs_vaults", "orbs_causeways", "orbs_court", "orbs_gates"),
}


def played(
    pairs: Sequence[tuple[Fighter, Fighter]], on: Sequence[Level], matches: int, seed: int
) -> SeriesResult:
    """Return the matches of each pair on each level, with the pair's first fighter as the first team."""
    lineups = (line_up(level, pair, TEAM_SIZE, RULES) for pair, level in product(pairs, on))
    with threads() as pool:
        return join(play_on(pool, [MatchSeries(each, seed + n, matches) for n, each in enumerate(lineups)]))


def win_rate(
    fighter: Fighter, rivals: Sequence[Fighter], on: Sequence[Level], matches: int, seed: int = REPORTING_SEED
) -> float:
    """Return the fighter's share of the points from both sides. A draw counts as half."""
    first = played([(fighter, rival) for rival in rivals], on, matches, seed)
    second = played([(rival, fighter) for rival in rivals], on, matches, seed + first.matches)
    return (first.score(0) + second.score(1)) / 2


def race(fighters: Sequence[Fighter], rivals: Sequence[Fighter]) -> list[Fighter]:
    """Return the finalists, best first. Each heat keeps a third, and the next is twice as long."""
    left = list({fighter.script: fighter for fighter in fighters}.values())
    a_side = FIRST_HEAT
    while True:
        on = TUNING[: a_side // len(rivals)]
        matches = a_side // (len(rivals) * len(on))
        rates = [-win_rate(fighter, rivals, on, matches, seed=100 * a_side) for fighter in left]
        left = [left[place] for place in np.argsort(rates, kind="stable")]
        if len(left) <= FINALISTS:
            return left
        left, a_side = left[: max(FINALISTS, len(left) // 3)], 2 * a_side


def every_wizard() -> list[Fighter]:
    """Return each bundled script that drives one wizard, and each member of each team file."""
    return [
        Fighter(wizard, f"{fighter.name} {wizard.name}".strip())
        for fighter in fighters_in("**/*.txt")
        for wizard in fighter.script.wizards
    ]


def with_loadout(fighter: Fighter, **changes: Any) -> Fighter:
    return replace(
        fighter, script=replace(fighter.script, loadout=replace(fighter.script.loadout, **changes))
    )


def other_spells(fighter: Fighter) -> list[Fighter]:
    spells = product(RULES.spellbook.basics, RULES.spellbook.ultimates)
    return [with_loadout(fighter, basic=basic, ultimate=ultimate) for basic, ultimate in spells]


def other_passives(fighter: Fighter) -> list[Fighter]:
    pairs = combinations([name for name in RULES.spellbook.passives if name != NO_PASSIVE], 2)
    return [with_loadout(fighter, passives=pair) for pair in pairs]


def other_scripts(fighter: Fighter) -> list[Fighter]:
    loadout = fighter.script.loadout
    return [replace(other, script=replace(other.script, loadout=loadout)) for other in WIZARDS]


WIZARDS = every_wizard()


@cache
def best_clones(*rivals: Fighter) -> list[Fighter]:
    """Return the wizards whose clones do best against the rivals. Each step varies the finalists so far."""
    finalists = race(WIZARDS, rivals)
    for vary in (other_spells, other_passives, other_scripts):
        finalists = race([*finalists, *(varied for each in finalists for varied in vary(each))], rivals)
    return finalists


def described(clone: Fighter) -> str:
    loadout = clone.script.loadout
    return f"{clone.name} with {', '.join((loadout.basic, loadout.ultimate, *loadout.passives))}"


def support_of(team: Fighter) -> set[str]:
    loadouts = [wizard.loadout for wizard in team.script.wizards]
    return SUPPORT & {spell for loadout in loadouts for spell in (loadout.basic, loadout.ultimate)}


def without_objectives(fighter: Fighter) -> Fighter:
    """Return the fighter with nothing in its routine named `objective`."""
    routines = [
        replace(each, blocks=()) if each.name == "objective" else each for each in fighter.script.routines
    ]
    return replace(fighter, script=replace(fighter.script, routines=tuple(routines)))


def ignores_objectives(fighter: Fighter) -> bool:
    return not any(f"Toward {goal}" in script_text(fighter.script) for goal in ("SHRINE", "ORB", "ALTAR"))


def standings(on: Sequence[Level], matches: int, seed: int = REPORTING_SEED) -> dict[Fighter, float]:
    """Return each bundled team's rate against the others, best first."""
    rates = {
        team: win_rate(team, [each for each in TEAMS if each != team], on, matches, seed) for team in TEAMS
    }
    return dict(sorted(rates.items(), key=lambda entry: -entry[1]))


def standings_rows(mode: str, on: Sequence[Level], matches: int) -> Iterator[Row]:
    rates = standings(on, matches)
    yield f"{mode}, standings", ", ".join(f"{team.name} {rate:.0%}" for team, rate in rates.items())
    best = next(iter(rates))
    yield f"{mode}, support in {best.name}", ", ".join(sorted(support_of(best))) or "none"


@cache
def best_team() -> Fighter:
    return next(iter(standings(TUNING, 10, seed=0)))


def clone_rows(label: str, rivals: Sequence[Fighter]) -> Iterator[Row]:
    """Yield the best team's worst result against the clones that do best against the rivals."""
    team, clones = best_team(), best_clones(*rivals)
    rate, clone = min((win_rate(team, [each], HELD_OUT, 250), described(each)) for each in clones)
    yield (
        f"{team.name} against {label}",
        beside_target(f"wins {rate:.1%} against {clone}", "60%", rate >= 0.6),
    )


@cache
def best_at_only_fighting() -> list[Fighter]:
    """Return the strongest clones, the teams and the best single scripts, all blind to objectives."""
    stripped = filter(ignores_objectives, map(without_objectives, [*best_clones(*TEAMS), *TEAMS]))
    plain = filter(ignores_objectives, map(without_objectives, fighters_in("*.txt")))
    return [*stripped, *race(list(plain), TEAMS)]


def objective_rows(mode: str) -> Iterator[Row]:
    held_out, *others = OBJECTIVE_LEVELS[mode]
    fighting = best_at_only_fighting()
    yield from standings_rows(mode, [held_out], 10)
    for label, on, matches in (("held out", [held_out], 8), ("other levels", others, 3)):
        rate, name = max((win_rate(each, TEAMS, on, matches), each.name) for each in fighting)
        figure = f"the best of {len(fighting)}, {name}, wins {rate:.1%}"
        yield f"{mode}, ignoring the objective, {label}", beside_target(figure, "under 20%", rate < 0.2)
    mirrors = played([(team, team) for team in TEAMS], [held_out], 900, REPORTING_SEED)
    figure = f"the first team wins {mirrors.score(0):.1%} of {mirrors.matches:,}"
    yield f"{mode}, mirrors", beside_target(figure, "48.5 to 51.5%", abs(mirrors.score(0) - 0.5) <= 0.015)
    for level in OBJECTIVE_LEVELS[mode]:
        result = played(list(product(TEAMS, TEAMS)), [level], 5, REPORTING_SEED)
        draws = result.draws / result.matches
        figure = f"{draws:.1%} draws, and the median match takes {np.median(result.seconds):.0f} s"
        yield level.name, beside_target(figure, "under 5% draws", draws < 0.05)


PARTS: dict[str, Callable[[], Iterator[Row]]] = {
    "standings": partial(standings_rows, "elimination", HELD_OUT, 10),
    "counters": lambda: clone_rows("clones picked to beat it", [best_team()]),
    "clones": partial(clone_rows, "the clones that do best against all teams", TEAMS),
    **{mode: partial(objective_rows, mode) for mode in OBJECTIVE_LEVELS},
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        for row in PARTS[part]():
            print(*row, sep=": ", flush=True)
