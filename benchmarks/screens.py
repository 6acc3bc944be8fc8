"""Times frames on each screen at 1920x1080, at a usual size and at ten times that.

Times are this thread's CPU time, at 60 frames a second on SDL's dummy display, with the mouse sweeping the
window. "opening" is the longest of a screen's first ten frames, in which it is built and its level painted.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pygame

from benchmarks.commands import write_inputs
from benchmarks.frames import SIZE, summary
from waizards.levels.file_format import load_level
from waizards.storage.library import LEVELS, SCRIPTS
from waizards.ui.app import App
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.screens.workshop.request import PageRequest, WorkshopRequest

FRAMES = 600
OPENING = 10


def screens(folder: Path) -> Iterator[tuple[str, object]]:
    """Yield each screen's name, and how to open it."""
    teams = SCRIPTS.find("kiter"), SCRIPTS.find("trapper")
    yield "Arena", ArenaRequest(teams, load_level(LEVELS.find("box")), seed=1)
    yield (
        "Arena, 10 x wizards and tiles",
        ArenaRequest(teams, load_level(folder / "wide.txt"), seed=1),
    )
    yield "Scripts", WorkshopRequest(folder / "usual.txt")
    yield "Scripts, 10 x blocks", WorkshopRequest(folder / "long.txt")
    yield "Trials", PageRequest("Trials")
    yield "Levels", PageRequest("Levels", LEVELS.find("box"))
    yield "Levels, 10 x tiles", PageRequest("Levels", folder / "wide.txt")
    yield "Campaign", CampaignRequest(seed=1)
    yield "Evolve", "Evolve"


def frame_times(app: App) -> list[float]:
    clock, times = pygame.Clock(), []
    for frame in range(FRAMES):
        spot = frame * 7 % SIZE[0], frame * 3 % SIZE[1]
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=spot))
        start = time.thread_time()
        app.step()
        times.append((time.thread_time() - start) * 1000)
        clock.tick(60)
    return times


def main(folder: Path) -> None:
    write_inputs(folder)
    app = App()
    app.window._window.size = SIZE
    while not app.tabs:
        app.step()
    for name, request in screens(folder):
        app.go(request)
        times = frame_times(app)
        print(f"{name:31}{summary(times[OPENING:])}; opening {max(times[:OPENING]):.0f}", flush=True)
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(WAIZARDS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main(Path(home))
