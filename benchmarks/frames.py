"""Times frames at 1920x1080, with every spell in use and the bleed closing in.

Each battle is timed twice: the battlefield alone, filling the screen, and the whole Arena tab, with its
engine ticks and panels, on SDL's dummy display. Times are this thread's CPU time. Every tick is drawn in
stretches spread evenly over the battle. Each run has a process of its own, so its pictures are made as it
goes, as in a player's first match.
"""

import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pygame

from waizards.levels.level import Level, Tile
from waizards.script.syntax.parser import parse
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.sim.lineup import Fighter, Lineup, Rules
from waizards.sim.match import Match
from waizards.spellbook.book import bundled_spellbook
from waizards.spellbook.traits import Traits
from waizards.ui.app import App
from waizards.ui.art import portrait
from waizards.ui.art.gradual_painting import gradual_painter
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.sky import sky
from waizards.ui.battlefield.view import LONGEST_EFFECT, Battlefield

SIZE = 1920, 1080
SECONDS = 30
STRETCHES, STRETCH_TICKS = 10, 24
SKIPPED_TICKS = SECONDS * TICKS_PER_SECOND // STRETCHES - STRETCH_TICKS  # Before each stretch.
CASES = ((18, 28, 14), (200, 60, 34), (256, 80, 60))  # Wizards, columns and rows.
STURDY = Traits(health=10_000)  # So that all of them cast to the end.
SCRIPT = """
Basic: {basic}
Ultimate: {ultimate}
if True
Move Toward
if Random < 25
Basic Random
if BasicReaches Aim
Basic Aim
if Random < 25
Ultimate Random
"""


def pillared_level(columns: int, rows: int) -> Level:
    def tile(x: int, y: int) -> Tile:
        rim = x in (0, columns - 1) or y in (0, rows - 1)
        return Tile.WALL if rim or x % 7 == y % 5 == 3 else Tile.FLOOR

    return Level(tuple(tuple(tile(x, y) for x in range(columns)) for y in range(rows)))


def casting_lineup(wizards: int, level: Level) -> Lineup:
    book = bundled_spellbook()
    basics, ultimates = list(book.basics), list(book.ultimates)
    teams = []
    for number in range(wizards):
        text = SCRIPT.format(basic=basics[number % len(basics)], ultimate=ultimates[number % len(ultimates)])
        spawn = level.floor[number * len(level.floor) // wizards]
        teams.append((Fighter(parse(text), perks=(STURDY,), spawn=spawn),))
    return Lineup(level, tuple(teams), Rules(book, bleed_from=SECONDS / 2, bleed_until=SECONDS * 1.5))


def timed_frame(field: Battlefield, match: Match, surface: pygame.Surface, ticks: int) -> float:
    """Play that many ticks, and return the milliseconds that it takes to show and draw them."""
    events, frame = match.advance(ticks), match.frame()
    start = time.thread_time()
    gradual_painter.begin_frame(surface)
    field.show(frame, events)
    field.draw(surface, surface.get_rect(), frame.tick, DrawOptions())
    return (time.thread_time() - start) * 1000


def summary(times: list[float]) -> str:
    mean, high = np.mean(times), np.percentile(times, 99)
    return f"mean {mean:4.1f}, 99th percentile {high:4.1f}, worst {max(times):4.1f}"


def battlefield(wizards: int, columns: int, rows: int) -> str:
    match = Match(casting_lineup(wizards, pillared_level(columns, rows)), seed=1)
    field, surface = Battlefield(match.scene), pygame.Surface(SIZE)
    surface.blit(sky(SIZE, "forest"))  # The window has shown something, and so read the art's files.
    surface.blit(portrait("", 0, 64))
    painting = [timed_frame(field, match, surface, 0)]
    while gradual_painter.is_busy:
        painting.append(timed_frame(field, match, surface, 0))
    times = []
    for _ in range(STRETCHES):
        timed_frame(field, match, surface, SKIPPED_TICKS)
        times += [timed_frame(field, match, surface, 1) for _ in range(STRETCH_TICKS)]
    return (
        f"{summary(times)}; painted and faded in over {len(painting)} frames, the worst {max(painting):.1f}"
    )


def window(wizards: int, columns: int, rows: int) -> str:
    app, times = App(), []
    while "Arena" not in app.tabs:
        app.step()
    app.window._window.size = SIZE
    app.tabs["Arena"].view.start(Match(casting_lineup(wizards, pillared_level(columns, rows)), seed=1))
    app.step(0)
    while gradual_painter.is_busy:
        app.step(0)
    playback = app.tabs["Arena"].view.playback
    for stretch in range(STRETCHES):
        goal = stretch * (SKIPPED_TICKS + STRETCH_TICKS) + SKIPPED_TICKS
        playback.seek(goal - LONGEST_EFFECT)
        while playback.is_busy or playback.source.tick < goal:  # A crowd is played on a thread, in parts.
            playback.run((goal - playback.source.tick) / TICKS_PER_SECOND)
            time.sleep(0.001)
            playback.poll()
        app.step(0)
        for _ in range(STRETCH_TICKS):
            start = time.thread_time()
            app.step(1 / TICKS_PER_SECOND)
            times.append((time.thread_time() - start) * 1000)
    assert app.window.surface.size == SIZE
    app.close()
    return summary(times)


if __name__ == "__main__":
    spawning = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(1, spawning, max_tasks_per_child=1) as pool,
    ):
        os.environ.update(
            WAIZARDS_HOME=home,
            SDL_VIDEODRIVER="dummy",
            SDL_AUDIODRIVER="dummy",
            PYGAME_HIDE_SUPPORT_PROMPT="1",
        )
        for wizards, columns, rows in CASES:
            print(f"{wizards} wizards on {columns}x{rows}")
            for measure in (battlefield, window):
                print(f"  {measure.__name__:12}{pool.submit(measure, wizards, columns, rows).result()}")
