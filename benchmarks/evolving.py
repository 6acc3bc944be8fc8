"""Milliseconds a frame on the Evolve tab at 1920x1080, from the click on Start through a minute of breeding.

The run is a real one, in its worker, and the display is SDL's dummy. CPU time is the whole process's, so it
counts the thread that takes in the run's reports. Wall time also counts waiting for a core.
"""

import os
import tempfile
import time

import pygame

from benchmarks.frames import SIZE, summary
from waizards.ui.app import App

SECONDS = 60
BUDGET = 1000 / 60


def measure() -> None:
    app = App("Evolve")
    app.window._window.size = SIZE
    while "Evolve" not in app.tabs:
        app.step()
    app.ui.controls.press("Enter")
    clock, cpu, wall = pygame.Clock(), [], []
    end, spent = time.monotonic() + SECONDS, time.process_time()
    while time.monotonic() < end:
        began = time.perf_counter()
        app.step(clock.get_time() / 1000)
        wall.append((time.perf_counter() - began) * 1000)
        before, spent = spent, time.process_time()
        cpu.append((spent - before) * 1000)
        clock.tick(60)
    assert app.window.surface.size == SIZE
    generations = app.tabs["Evolve"].run_page.job.progress.generation
    app.close()
    print(f"{len(cpu) / SECONDS:.1f} frames a second over {generations} generations")
    for name, times in (("CPU", cpu), ("wall", wall)):
        late = sum(taken > BUDGET for taken in times)
        print(f"{name:5}{summary(times)}; {late} of {len(times)} over {BUDGET:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            WAIZARDS_HOME=home,
            SDL_VIDEODRIVER="dummy",
            SDL_AUDIODRIVER="dummy",
            PYGAME_HIDE_SUPPORT_PROMPT="1",
        )
        measure()
