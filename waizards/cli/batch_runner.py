"""Loads the engine and plays matches on threads, for the commands that need no window."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from waizards.cli.output import interruptible, progress_bar
from waizards.jobs.executors import threads
from waizards.sim.batch import Play, play_on
from waizards.sim.engine_loading import is_compiled, warm_up


def load_engine() -> None:
    if sys.stderr.isatty() and not is_compiled():
        print("Compiling the engine. This happens once, and takes about half a minute.", file=sys.stderr)
    with interruptible():
        warm_up()


@contextmanager
def threaded_play(jobs: int | None, matches: int) -> Iterator[Play]:
    """Provide a function that plays on `jobs` threads, under a progress bar for that many matches."""
    load_engine()
    with threads(jobs) as pool, progress_bar("Playing", matches) as advance:
        yield partial(play_on, pool, progress=advance)
