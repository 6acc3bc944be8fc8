"""Measures wizard-seconds per second on one core: styles, teams, the 2016 game's cases, and tenfold sizes.

Times are this thread's CPU time for `play`, packing included; each figure is the median of five runs. To
compare with another release, run this and that release's own in turn.
"""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from waizards.levels.file_format import load_level
from waizards.levels.level import Level
from waizards.script.syntax.parser import load_script
from waizards.sim.batch import MatchSeries, play
from waizards.sim.lineup import Fighter, Lineup, Rules, line_up
from waizards.storage.library import FIRST_SCRIPT, LEVELS, SCRIPTS

CLASSIC = Path(__file__).resolve().parents[2] / "shared" / "classic"
CLASSIC_LEVELS = ("Level_Box", "Level_Star", "Level_Span")
TEAM_LEVELS = ("courtyard", "ruins", "citadel")
WIZARDS_A_RUN = 4000


def speed(lineup: Lineup) -> float:
    matches = max(WIZARDS_A_RUN // len(lineup.fighters), 1)
    play([MatchSeries(lineup, 0)])
    runs = []
    for seed in range(1, 6):
        start = time.thread_time()
        (outcome,) = play([MatchSeries(lineup, seed, matches)])
        runs.append(outcome.wizard_seconds / (time.thread_time() - start))
    return statistics.median(runs)


def styles() -> list[Fighter]:
    paths = SCRIPTS.bundled()
    return [Fighter(load_script(path), path.stem) for path in paths if path.stem != FIRST_SCRIPT]


def free_for_all(level: Level, fighters: list[Fighter]) -> Lineup:
    return Lineup(level, tuple((fighter,) for fighter, _ in zip(cycle(fighters), level.spawns)))


def tenfold(level: Level) -> Level:
    """Repeat a level over 80 by 60 tiles, which is ten times 30 by 16."""
    rows = (tuple(level.tile(x % level.width, y % level.height) for x in range(80)) for y in range(60))
    return Level(tuple(rows))


def measure() -> Iterator[tuple[str, str]]:
    team = Fighter(load_script(Path(__file__).with_name("thinking_team.txt")))
    for name in TEAM_LEVELS:
        lineup = line_up(load_level(LEVELS.bundled_folder / f"level_{name}.txt"), [team, team])
        yield f"teams of 25-block scripts on {name}", f"{speed(lineup):,.0f} a second"
    if not CLASSIC.is_dir():
        yield "the rest", f"skipped: put the 2016 game's ai/ and levels/ in {CLASSIC}"
        return
    classic = Fighter(load_script(CLASSIC / "ai" / "WAIzard1.txt"))
    levels = {name: load_level(CLASSIC / "levels" / f"{name}.txt") for name in CLASSIC_LEVELS}
    for name in CLASSIC_LEVELS:
        now = speed(line_up(levels[name], [classic], rules=Rules(seconds=60)))
        yield f"WAIzard1 on {name}", f"{now:,.0f} a second"
    long = replace(classic, script=replace(classic.script, blocks=classic.script.blocks * 10))
    yield "ten times its blocks, on Level_Box", f"{speed(line_up(levels['Level_Box'], [long])):,.0f} a second"
    star = levels["Level_Star"]
    for label, fighters in ("WAIzard1", [classic]), ("all styles", styles()):
        usual, large = free_for_all(star, fighters), free_for_all(tenfold(star), fighters)
        base, scaled = speed(usual), speed(large)
        yield f"{label} on Level_Star, to the end", f"{base:,.0f} a second"
        size = f"{len(large.fighters)} wizards on 80 by 60 tiles"
        yield f"{label}, {size}", f"{scaled:,.0f} a second, {base / scaled:.2f} times the cost"


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=": ")
