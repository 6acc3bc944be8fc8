"""How strong evolution's champions get, and how well a run uses the machine. Each figure has its target.

    python -m benchmarks.evolution minute   five seeds for 60 s each
    python -m benchmarks.evolution long     one seed for 10 minutes: the tournament, progress and memory
    python -m benchmarks.evolution speed    the engine's share of the time, and two cores against one
    python -m benchmarks.evolution shipped  the records of the champions that come with the game

With no word it does them all. Runs are the real command on two cores, timed by the wall clock, so use a
quiet machine. Champions are judged on the levels that they did not train on.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from io import StringIO
from itertools import combinations, product
from pathlib import Path
from unittest.mock import patch

import psutil

from benchmarks.balance import FIELD, RULES, Row, played
from benchmarks.simulation import CLASSIC, SPEED_IN_2016
from waizards.analysis.tournament import Tournament, play_tournament
from waizards.cli.main import main
from waizards.evolution.run_folder import RunFolder
from waizards.evolution.run_plan import training_levels
from waizards.levels.file_format import load_level
from waizards.script.syntax.parser import load_script
from waizards.script.syntax.walking import block_count
from waizards.sim.batch import MatchSeries
from waizards.sim.engine_loading import warm_up
from waizards.sim.lineup import Fighter, line_up, load_fighters
from waizards.sim.packed_batch import PackedBatch
from waizards.storage.library import FIRST_LEVEL, LEVELS, SCRIPTS

CHAMPIONS = SCRIPTS.files_in(SCRIPTS.bundled_folder / "champions")
SEEDS = range(101, 106)
GENERATIONS_TIMED = 50
CLASSIC_LEVELS = [CLASSIC / "levels" / f"{name}.txt" for name in SPEED_IN_2016 if CLASSIC.is_dir()]
UNSEEN = [
    level
    for level in map(load_level, [*LEVELS.bundled(), *CLASSIC_LEVELS])
    if level not in training_levels() and not level.mode(2).is_scored
]


def arguments(folder: RunFolder, seed: int, *options: object) -> list[str]:
    return list(map(str, ("evolve", "--out", folder.path, "--seed", seed, *options)))


def start(folder: RunFolder, seed: int, *options: object) -> psutil.Popen:
    command = [sys.executable, "-m", "waizards", *arguments(folder, seed, "--jobs", 2, *options)]
    return psutil.Popen(command, stdout=subprocess.DEVNULL)


def duels(fighter: Fighter, rivals: Sequence[Fighter], matches: int) -> tuple[float, float]:
    """The shares won and lost, with so many matches for each rival, level and side."""
    cases = list(product(rivals, UNSEEN, (0, 1)))
    series = [
        MatchSeries(line_up(level, (rival, fighter) if side else (fighter, rival), 1, RULES), number, matches)
        for number, (rival, level, side) in enumerate(cases)
    ]
    results = [
        (outcome.wins(side), outcome.wins(1 - side))
        for (*_, side), outcome in zip(cases, played(series), strict=True)
    ]
    won, lost = (sum(counts) / (len(cases) * matches) for counts in zip(*results, strict=True))
    return won, lost


def record(path: Path) -> str:
    champion = Fighter(load_script(path))
    parts = [f"{duels(champion, FIELD, 20)[0]:.1%} of duels won against the field (60%)"]
    parts.append(
        f"{duels(champion, load_fighters(CHAMPIONS), 40)[0]:.1%} against the bundled champions (80%)"
    )
    if CLASSIC.is_dir():
        classic = Fighter(load_script(CLASSIC / "ai" / "WAIzard1.txt"))
        parts.append(f"{duels(champion, [classic], 200)[0]:.1%} against WAIzard1 (95%)")
    return ", ".join([*parts, f"{block_count(champion.script)} blocks (24), {champion.script.loadout.basic}"])


def standing(path: Path, team_size: int | None) -> str:
    fighters = (Fighter(load_script(path), "champion"), *FIELD)
    standings = play_tournament(
        Tournament(fighters, (load_level(LEVELS.find(FIRST_LEVEL)),), 1, 25, team_size), played
    )
    place = next(place for place, each in enumerate(standings) if each.entrant == 0)
    own, other = standings[place], standings[place == 0]
    return f"place {place + 1} (1) with {own.win_rate.value:.1%}; {other.name} has {other.win_rate.value:.1%}"


def later_against_earlier(folder: RunFolder) -> str:
    last = folder.open().generation
    ages = [last >> halvings for halvings in (6, 4, 2, 1, 0) if last >> halvings]
    champions = {age: Fighter(load_script(folder.of_generation(age))) for age in ages}
    results = {(new, old): duels(champions[new], [champions[old]], 50) for old, new in combinations(ages, 2)}
    return ", ".join(f"{new} v {old} {won:.0%}-{lost:.0%}" for (new, old), (won, lost) in results.items())


def minute(place: Path) -> Iterator[Row]:
    for seed in SEEDS:
        folder = RunFolder(place / f"minute-{seed}")
        start(folder, seed, "--minutes", 1).wait()
        yield f"seed {seed}, generation {folder.open().generation}", record(folder.champion)


def long(place: Path) -> Iterator[Row]:
    folder, sizes = RunFolder(place / "long"), []
    process = start(folder, SEEDS[0], "--minutes", 10)
    while process.poll() is None:
        try:
            process.wait(55)
        except psutil.TimeoutExpired:
            sizes.append(sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
    yield "MB in all processes, every 55 s (flat)", " ".join(str(size >> 20) for size in sizes)
    yield f"generation {folder.open().generation}", record(folder.champion)
    yield "tournament of teams", standing(folder.champion, None)
    yield "tournament of duels", standing(folder.champion, 1)
    yield "later champions against earlier, won-lost", later_against_earlier(folder)


def speed(place: Path) -> Iterator[Row]:
    """The same generations three times: on one core, on two, and with a clock round the engine."""
    limit, walls, engine, play = ("--generations", GENERATIONS_TIMED), [], [], PackedBatch.play
    for jobs in (1, 2):
        began = time.perf_counter()
        start(RunFolder(place / f"cores-{jobs}"), 1, *limit, "--jobs", jobs).wait()
        walls.append(time.perf_counter() - began)

    def timed(*given: object) -> None:
        began = time.thread_time()
        play(*given)
        engine.append(time.thread_time() - began)

    with patch.object(PackedBatch, "play", timed), redirect_stdout(StringIO()), suppress(SystemExit):
        main(arguments(RunFolder(place / "timed"), 1, *limit, "--jobs", 1))
    for jobs, wall in enumerate(walls, 1):
        yield (
            f"--jobs {jobs}",
            f"{wall:.1f} s from launch to exit, {sum(engine) / wall / jobs:.0%} in the engine (70%)",
        )
    yield "two cores against one", f"{walls[0] / walls[1]:.2f} times (1.5)"


def shipped(place: Path) -> Iterator[Row]:
    for path in CHAMPIONS:
        yield path.stem, record(path)


PARTS = {"minute": minute, "long": long, "speed": speed, "shipped": shipped}


def measure(*parts: str) -> Iterator[Row]:
    warm_up()
    with tempfile.TemporaryDirectory() as place:
        for part in parts or PARTS:
            yield from PARTS[part](Path(place))


if __name__ == "__main__":
    for row in measure(*sys.argv[1:]):
        print(*row, sep=": ", flush=True)
