"""Measures memory over long play, then CPU at rest: `python -m benchmarks.endurance [MINUTES]`.

It tours the window in real time on SDL's dummy display: the Arena on each level, the Workshop and its
coach, a campaign that the advisor plays, and evolution. A lap takes ten minutes, or all of a shorter run.
Memory is the proportional set size, which shares out what processes have in common. Needs Linux.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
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
SHORTEST_STAY = 2
REST_SECONDS = 10
WINDOW_SIZE = 1536, 864  # As it opens on a desktop of 1920x1080.


def tour(app: App) -> Iterator[float]:
    """Visit each screen in turn, yielding the seconds to stay there."""
    rng, scripts = Random(1), list(SCRIPTS.listing().values())
    for lap in count():
        for level in LEVELS.listing().values():
            app.go(ArenaRequest(tuple(rng.sample(scripts, 2)), load_level(level)))
            yield 10
        app.go(WorkshopRequest(rng.choice(scripts)))
        yield 15
        app.ui.controls.press("F4")
        yield 30
        for request in PageRequest("Trials", str(lap + 1)), PageRequest("Levels"):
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
        app.ui.controls.press("P" if lap else "Enter")
        yield 30
        assert app.tabs["Evolve"].working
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
    window = psutil.Process()
    workers = sum(worker.memory_full_info().pss for worker in window.children(recursive=True))
    return window.memory_full_info().pss / 1e6, workers / 1e6


def resting_share(app: App) -> float:
    stay(app, 3)
    start = time.process_time()
    stay(app, REST_SECONDS)
    return (time.process_time() - start) / REST_SECONDS


def main(minutes: float) -> None:
    app, began, most = App(), time.monotonic(), 0.0
    app.window._window.size = WINDOW_SIZE
    for seconds in tour(app):
        stay(app, max(SHORTEST_STAY, seconds * min(1, minutes / LAP_MINUTES)))
        spent, (window, workers) = (time.monotonic() - began) / 60, megabytes()
        print(f"{spent:5.1f} min {app.showing:9} window {window:4.0f} MB, workers {workers:4.0f}", flush=True)
        most = max(most, window + workers)
        if spent >= minutes and "Evolve" in app.tabs and app.tabs["Evolve"].run_page:
            break
    print(f"at most {most:.0f} MB in all")
    app.go(ArenaRequest())
    stay(app, 2)
    app.window.minimised = True
    print(f"minimised: {resting_share(app):.1%} of a core")
    app.window.minimised = False
    app.ui.controls.press("Space")
    print(f"paused: {resting_share(app):.1%} of a core")
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, main_script_hidden():
        os.environ.update(WAIZARDS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main(float(sys.argv[1]) if sys.argv[1:] else 60)
