"""Measures how strong evolution's champions get, and how well a run uses the machine.

    python -m benchmarks.evolution minute    ten runs of one minute: strength, and variety of loadouts
    python -m benchmarks.evolution long      one run of ten minutes: progress, and wins against short runs
    python -m benchmarks.evolution speed     the engine's share of the time, and two cores against one
    python -m benchmarks.evolution shipped   the records of the champions that come with the game

With no word it does them all. Runs are the real command, from nothing and with its default options. A minute
is 120 seconds of CPU time, as on two cores, so other work on the machine sways only `speed`.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import psutil

from benchmarks.balance import STYLES, Row, beside_target
from benchmarks.judging import RUNGS, old_scripts, share_won
from waizards.cli.main import main
from waizards.evolution.run_folder import RunFolder
from waizards.script.syntax.headers import loadout_names
from waizards.script.syntax.parser import load_script
from waizards.script.syntax.walking import block_count
from waizards.sim.engine_loading import warm_up
from waizards.sim.lineup import Fighter
from waizards.sim.packed_batch import PackedBatch
from waizards.storage.library import SCRIPTS

CHAMPIONS = SCRIPTS.files_in(SCRIPTS.bundled_folder / "champions")
SEEDS = range(821, 831)
LONG_SEED, LONG_MINUTES = 832, 10
CPU_SECONDS_IN_A_MINUTE = 120
GENERATIONS_TIMED = 50


def arguments(folder: RunFolder, seed: int, *options: object) -> list[str]:
    return list(map(str, ("evolve", "--out", folder.path, "--seed", seed, *options)))


def start(folder: RunFolder, seed: int, *options: object) -> psutil.Popen:
    command = [sys.executable, "-m", "waizards", *arguments(folder, seed, *options)]
    return psutil.Popen(command, stdout=subprocess.DEVNULL)


def breed(seed: int, copies: Sequence[Path]) -> None:
    """Run the command for a minute for each path, and copy the champion there as that minute ends."""
    with tempfile.TemporaryDirectory() as place:
        folder = RunFolder(Path(place))
        command = start(folder, seed, "--generations", 1_000_000)

        def processes() -> list[psutil.Process]:
            return [command, *command.children(recursive=True)] if command.poll() is None else []

        try:
            for minutes, copy in enumerate(copies, 1):
                while (
                    sum(sum(each.cpu_times()[:2]) for each in processes()) < minutes * CPU_SECONDS_IN_A_MINUTE
                ):
                    if command.poll() is not None:
                        sys.exit(f"the run with seed {seed} ended early")
                    time.sleep(1)
                shutil.copy(folder.champion, copy)
        finally:
            running = processes()
            for each in running:
                each.kill()
            psutil.wait_procs(running, timeout=5)


def champions_by_minute(place: Path, seed: int, minutes: int) -> list[Fighter]:
    """Return a run's champion after each minute. Those that `place` holds already are not bred again."""
    paths = [place / f"seed-{seed}-minute-{minute}.txt" for minute in range(1, minutes + 1)]
    if not paths[-1].exists():
        breed(seed, paths)
    return [Fighter(load_script(path), path.stem) for path in paths]


def record(champion: Fighter, old: Sequence[Fighter]) -> str:
    against_old = ", ".join(f"{share_won(champion, [rival], 50):.0%} against {rival.name}" for rival in old)
    return (
        f"wins {share_won(champion, STYLES, 12):.0%} against the styles, {against_old};"
        f" {block_count(champion.script)} blocks; {' '.join(loadout_names(champion.script.loadout))}"
    )


def minute(place: Path, old: Sequence[Fighter]) -> Iterator[Row]:
    champions = []
    for seed in SEEDS:
        champions += champions_by_minute(place, seed, 1)
        yield f"seed {seed}", record(champions[-1], old)
    for rival in old:
        rates = [share_won(champion, [rival], 50) for champion in champions]
        figure = f"{fmean(rates):.0%} on average, and {sum(rate >= 0.8 for rate in rates)} runs reach 80%"
        yield f"against {rival.name}", beside_target(figure, "80%", fmean(rates) >= 0.8)
    uses = Counter(name for champion in champions for name in set(loadout_names(champion.script.loadout)))
    figure = ", ".join(f"{name} {count}" for name, count in uses.most_common())
    yield "champions with each", beside_target(figure, "half at most", max(uses.values()) <= len(SEEDS) / 2)


def long(place: Path, old: Sequence[Fighter]) -> Iterator[Row]:
    champions = champions_by_minute(place, LONG_SEED, LONG_MINUTES)
    short = [champions_by_minute(place, seed, 1)[0] for seed in SEEDS[1:6]]
    field = [*STYLES, *RUNGS, *old, *short]
    rates = [share_won(champion, field, 12) for champion in champions]
    fall = max(max(rates[: number + 1]) - rate for number, rate in enumerate(rates))
    yield f"against a field of {len(field)}, by minute", " ".join(f"{rate:.0%}" for rate in rates)
    yield "the largest fall", beside_target(f"{100 * fall:.1f} points", "under 3", fall < 0.03)
    yield "the last champion", record(champions[-1], old)
    rates = [share_won(champions[-1], [rival], 50) for rival in short]
    figure = f"{fmean(rates):.0%}: {' '.join(f'{rate:.0%}' for rate in rates)}"
    yield "against five champions of a minute", beside_target(figure, "70%", fmean(rates) >= 0.7)


def speed(place: Path, old: Sequence[Fighter]) -> Iterator[Row]:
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


def shipped(place: Path, old: Sequence[Fighter]) -> Iterator[Row]:
    for path in CHAMPIONS:
        yield path.stem, record(Fighter(load_script(path)), old)


PARTS = {"minute": minute, "long": long, "speed": speed, "shipped": shipped}

if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--old", type=Path, action="append", default=[], help="one more script to beat")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the champions for the next time")
    options = parser.parse_args()
    warm_up()
    with tempfile.TemporaryDirectory() as scratch:
        for part in options.parts:
            for row in PARTS[part](options.keep or Path(scratch), old_scripts(options.old)):
                print(*row, sep=": ", flush=True)
