"""What the commands that play without a window share: the engine, threads and a progress bar."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from waizards.arena.batch import Play, play_on
from waizards.arena.readiness import is_compiled, warm_up
from waizards.cli.output import progress_bar
from waizards.jobs.executors import threads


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
def player(jobs: int | None, matches: int) -> Iterator[Play]:
    """Plays bouts on that many threads, under a bar that is full after that many matches."""
    load_engine()
    with threads(jobs) as pool, progress_bar("Playing", matches) as advance:
        yield partial(play_on, pool, progress=advance)
