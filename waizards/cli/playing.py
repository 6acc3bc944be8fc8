"""What the commands that play without a window share: fighters, the engine, threads and a progress bar."""

import random
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from waizards.arena.batch import Bout, Outcome, play_on
from waizards.arena.lineup import Fighter
from waizards.arena.readiness import is_compiled, warm_up
from waizards.cli.output import progress_bar
from waizards.jobs.executors import threads
from waizards.script.parser import load_script

Player = Callable[[Sequence[Bout]], list[Outcome]]


def load_fighters(paths: Sequence[Path]) -> list[Fighter]:
    """Named after their files, and told apart by folder or number where two files share a name."""
    stems = Counter(path.stem for path in set(paths))
    seen: Counter[str] = Counter()
    fighters = []
    for path in paths:
        name = path.stem if stems[path.stem] == 1 else f"{path.parent.name}/{path.stem}"
        seen[name] += 1
        fighters.append(Fighter(load_script(path), name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return fighters


def chosen_seed(seed: int | None) -> int:
    return random.randrange(1_000_000) if seed is None else seed


def load_engine() -> None:
    if is_compiled():
        warm_up()
        return
    if sys.stderr.isatty():
        print("Compiling the engine. This happens once, and takes about half a minute.", file=sys.stderr)
    # Python would not hear Ctrl-C until the compiler returned, and there is nothing yet to tidy up.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        warm_up()
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def player(jobs: int | None, matches: int) -> Iterator[Player]:
    """Plays bouts on that many threads, under a bar that is full after that many matches."""
    load_engine()
    with threads(jobs) as pool, progress_bar("Playing", matches) as advance:
        yield partial(play_on, pool, progress=advance)
