"""Times every frame of a tour of all screens and dialogs at 1920x1080, cuts included, on SDL's dummy display.

A frame's cost is this thread's CPU time, which a busy machine hardly changes. The wall time also counts any
wait for a thread, a file or a core. The tour draws a frame for each report that it waits for, and stays at
each stop with the mouse sweeping the window. Then it opens some screens at ten times their usual size.
"""

import os
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import pygame
import pytest

from benchmarks.commands import write_inputs
from benchmarks.frames import SIZE, summary
from tests.ui.driver import Driver
from tests.ui.tour import PARTS
from waizards.jobs.executors import main_script_hidden
from waizards.levels.file_format import load_level
from waizards.storage import places
from waizards.storage.library import SCRIPTS
from waizards.storage.settings import Settings, save_settings
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.workshop.request import PageRequest, WorkshopRequest

FRAMES_AT_A_STOP = 30
LATE, VERY_LATE = 1000 / 60, 1000 / 30

Part = Callable[[Driver], Iterator[str]]  # It acts, and yields the name of each stop.


class FrameTime(NamedTuple):
    cpu: float  # In milliseconds.
    wall: float
    is_fading: bool


class TimedDriver(Driver):
    def __init__(self, monkeypatch: pytest.MonkeyPatch) -> None:
        super().__init__(monkeypatch)
        self.times: list[FrameTime] = []
        self._next_frame, self.app.next_frame = self.app.next_frame, self.timed_frame

    def timed_frame(self, seconds: float) -> None:
        # `step` gives a fade's frames no time, but real ones take it to dim the window.
        is_fading = self.app.fade.is_preparing
        cpu, wall = time.thread_time(), time.perf_counter()
        self._next_frame(1 / 60 if is_fading else seconds)
        cpu, wall = time.thread_time() - cpu, time.perf_counter() - wall
        self.times.append(FrameTime(cpu * 1000, wall * 1000, is_fading))


def ten_times(game: Driver) -> Iterator[str]:
    write_inputs(folder := places.home())
    teams = SCRIPTS.find("kiter"), SCRIPTS.find("trapper")
    for stop, request in {
        "Arena, 10 x wizards and tiles": ArenaRequest(teams, load_level(folder / "wide.txt"), seed=1),
        "Scripts, 10 x blocks": WorkshopRequest(folder / "long.txt"),
        "Levels, 10 x tiles": PageRequest("Levels", folder / "wide.txt"),
    }.items():
        game.app.go(request)
        yield stop


def time_tour(game: TimedDriver, parts: Iterable[Part]) -> None:
    every_frame, game.times = [], []
    for stop in (stop for part in parts for stop in part(game)):
        for frame in range(FRAMES_AT_A_STOP):
            game.post(pygame.MOUSEMOTION, pos=(frame * 41 % SIZE[0], frame * 23 % SIZE[1]))
            game.step()
        late = " ".join(f"{each.cpu:.0f}" for each in game.times if each.cpu > LATE)
        fading = sum(each.is_fading for each in game.times)
        notes = f"; {fading} frames of fade" * bool(fading) + f"; late: {late}" * bool(late)
        print(f"{stop:31}{summary([each.cpu for each in game.times])}{notes}", flush=True)
        every_frame, game.times = every_frame + game.times, []
    print(f"{sum(each.is_fading for each in every_frame)} of the frames only showed a fade")
    cpu, wall, _ = zip(*every_frame, strict=True)
    for clock, times in ("CPU time", cpu), ("wall time", wall):
        late, very_late = (sum(each > limit for each in times) for limit in (LATE, VERY_LATE))
        counts = f"{late} ({late / len(times):.2%}) over 16.7 ms, {very_late} over 33"
        print(f"{clock} of {len(times)} frames: {summary(list(times))}; {counts}")


def time_tours(*tours: Iterable[Part]) -> None:
    """Open the window in a new home, and print the frame times of each tour."""
    with (
        tempfile.TemporaryDirectory() as home,
        pytest.MonkeyPatch.context() as monkeypatch,
        main_script_hidden(),
    ):
        os.environ.update(WAIZARDS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        save_settings(Settings(window_size=SIZE))
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [SIZE])
        game = TimedDriver(monkeypatch)
        for parts in tours:
            time_tour(game, parts)
        game.app.close()


if __name__ == "__main__":
    time_tours(PARTS, [ten_times])
