"""Times each command as a player runs it, and the Python API, at a usual size and at ten times that.

Times are wall time for the whole process, start-up included, with the engine already compiled: the median of
three runs, or one run of a long job. Memory is the peak of the largest process. Needs Linux or macOS.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.simulation import tenfold
from waizards.levels.file_format import level_text, load_level
from waizards.storage.files import read_text
from waizards.storage.library import LEVELS, SCRIPTS

RUNS = 3
LONG_SECONDS = 5
API = "python"  # Stands for a program that calls the Python API.
PLAY = "import waizards; waizards.play('ambush', 'ambush', level='shrines_keep', seed=1, matches={}).rows"
SEATS = "advisor" + ",classic" * 7

# The command, the usual job, and then each tenfold job by what it has more of.
CASES = {
    "--help": ("", {}),
    "check": ("usual.txt box", {"blocks and tiles": "long.txt wide.txt"}),
    "match": (
        "usual.txt brawler --matches 1000 --seed 1",
        {
            "matches": "usual.txt brawler --matches 10000 --seed 1",
            "wizards and tiles": "usual.txt brawler --matches 1000 --seed 1 --level wide.txt",
            "blocks": "long.txt brawler --matches 1000 --seed 1",
            "matches, to CSV": "usual.txt brawler --matches 10000 --seed 1 --csv rows.csv",
        },
    ),
    "coach": (
        "usual.txt brawler --level duel --matches 4 --seed 1",
        {"matches": "usual.txt brawler --level duel --matches 40 --seed 1"},
    ),
    "tournament": ("styles --seed 1", {"matches": "styles --matches 500 --seed 1"}),
    "evolve": (
        "--out run{n} --generations 2 --seed 1",
        {"generations": "--out run{n} --generations 20 --seed 1"},
    ),
    "advise": (
        "--gold 10 --shop Mage,Archer,Knight",
        {"gold and depth": "--gold 100 --shop Mage,Archer,Knight --depth 30"},
    ),
    "autoplay": (f"--seats {SEATS} --games 4 --seed 1", {"games": f"--seats {SEATS} --games 40 --seed 1"}),
    "trials": ("", {}),
    API: (f'-c "{PLAY.format(300)}"', {"matches": f'-c "{PLAY.format(3000)}"'}),
    "replay": ("usual.replay --verify", {"wizards and tiles": "wide.replay --verify"}),
}


def write_inputs(folder: Path) -> None:
    script = read_text(SCRIPTS.find("kiter"))
    blocks = script[script.index("\nif ") :]
    (folder / "usual.txt").write_text(script)
    (folder / "long.txt").write_text(script + blocks * 9)
    (folder / "wide.txt").write_text(level_text(tenfold(load_level(LEVELS.find("box")))))
    (folder / "styles").symlink_to(SCRIPTS.bundled_folder)
    for name, level in (("usual", "box"), ("wide", "wide.txt")):
        run(folder, f"match kiter brawler --seed 1 --level {level} --record {name}.replay")


def run(folder: Path, line: str) -> tuple[float, float]:
    """Run a command, and return its seconds and its peak megabytes."""
    words = shlex.split(line.format(n=time.monotonic_ns()))
    command = [sys.executable, *(words[1:] if words[0] == API else ["-m", "waizards", *words])]
    env = os.environ | {"WAIZARDS_HOME": str(folder / "home"), "PYTHONPATH": str(Path(__file__).parents[1])}
    began = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, line
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure(folder: Path, commands: list[str]) -> Iterator[str]:
    for command in commands:
        usual, larger = CASES[command]
        jobs = {"usual": usual} | {f"10 x {more}": job for more, job in larger.items()}
        for size, options in jobs.items():
            runs = [run(folder, f"{command} {options}")]
            while len(runs) < RUNS and runs[0][0] < LONG_SECONDS:
                runs.append(run(folder, f"{command} {options}"))
            seconds, megabytes = zip(*runs, strict=True)
            yield f"{command:11}{size:24}{median(seconds):6.2f} s {max(megabytes):5.0f} MB   {options}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_inputs(Path(scratch))
        for row in measure(Path(scratch), sys.argv[1:] or list(CASES)):
            print(row, flush=True)
