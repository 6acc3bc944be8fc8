"""Measures memory over long play, then CPU at rest: `python -m benchmarks.endurance [MINUTES]`.

It tours the window in real time on SDL's dummy display: the Arena on each level, the Workshop and its
coach, a campaign that the advisor plays, and evolution. A lap takes ten minutes, or all of a shorter run.
Memory is the proportional set size, which shares out what processes have in common, so close any other
copy of the game. Needs Linux.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from random import Random

import psutil
import pygame

from waizards.jobs.executors import main_script_hidden
from waizards.levels.file_format import load_level
from waizards.storage.library import LEVELS, SCRIPTS
from waizards.ui.app import App
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.screens.workshop.request import PageRequest, WorkshopRequest

LAP_MINUTES = 10
SAMPLE_SECONDS = 2
REST_SECONDS = 10
WINDOW_SIZE = 1536, 864  # As it opens on a desktop of 1920x1080.


def tour(app: App, rng: Random, lap: int) -> Iterator[float]:
    """Visit each screen once, yielding the seconds to stay there."""
    scripts = list(SCRIPTS.listing().values())
    for level in LEVELS.listing().values():
        app.go(ArenaRequest(tuple(rng.sample(scripts, 2)), load_level(level)))
        yield 10
    app.go(WorkshopRequest(rng.choice(scripts)))
    yield 15
    app.ui.controls.press("F4")
    yield 30
    for request in PageRequest("Trials", str(lap)), PageRequest("Levels"):
        app.go(request)
        yield 15
    app.go(CampaignRequest(advisor_plays=True))
    yield 2
    if app.ui.dialogs:  # It asks before the advisor takes over the last lap's campaign.
        app.ui.controls.press("Enter")
    yield 268
    assert not app.ui.dialogs
    app.go("Evolve")
    yield 2
    evolve = app.tabs["Evolve"]
    # A pause waits for the generation's end. On a busy machine, the last lap's may be waiting still.
    if not evolve.working:
        app.ui.controls.press("P" if lap > 1 else "Enter")
    yield 30
    assert not evolve.run_page.job.problem
    if evolve.working:
        app.ui.controls.press("P")
    yield 8


def stay(app: App, seconds: float) -> None:
    """Run the window's own loop for that long."""
    pygame.time.set_timer(pygame.QUIT, round(seconds * 1000), loops=1)
    app.running, app.quit = True, app.stop
    app.run()
    app.step()  # It sees through any change of screen.


def megabytes() -> tuple[float, float]:
    """Return the memory of the window's process, and of its workers together."""
    window, workers = psutil.Process(), 0
    for worker in window.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            workers += worker.memory_full_info().pss
    return window.memory_full_info().pss / 1e6, workers / 1e6


def most_megabytes(app: App, seconds: float) -> tuple[float, float]:
    """Stay for about that long, and return the largest of the samples of memory taken meanwhile."""
    samples, deadline = list[tuple[float, float]](), time.monotonic() + seconds
    while not samples or time.monotonic() + SAMPLE_SECONDS / 2 < deadline:
        stay(app, SAMPLE_SECONDS)
        samples.append(megabytes())
    return max(samples, key=sum)


def resting_share(app: App) -> float:
    stay(app, 3)
    start = time.process_time()
    stay(app, REST_SECONDS)
    return (time.process_time() - start) / REST_SECONDS


def main(app: App, minutes: float) -> None:
    app.window._window.size = WINDOW_SIZE
    began, rng, peaks = time.monotonic(), Random(1), []
    for lap in count(1):
        most = 0.0
        for seconds in tour(app, rng, lap):
            window, workers = most_megabytes(app, seconds * min(1, minutes / LAP_MINUTES))
            spent, most = (time.monotonic() - began) / 60, max(most, window + workers)
            print(
                f"{spent:5.1f} min {app.showing:9} window {window:4.0f} MB, workers {workers:4.0f}",
                flush=True,
            )
        peaks.append(f"{most:.0f}")
        if spent >= minutes:
            break
    print(f"the most in all, lap by lap: {', '.join(peaks)} MB")
    app.go(ArenaRequest())
    stay(app, 2)
    app.window.minimised = True
    print(f"minimised: {resting_share(app):.1%} of a core")
    app.window.minimised = False
    app.ui.controls.press("Space")
    print(f"paused: {resting_share(app):.1%} of a core")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, main_script_hidden():
        os.environ.update(WAIZARDS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        with closing(App()) as app:
            main(app, float(sys.argv[1]) if sys.argv[1:] else 60)
