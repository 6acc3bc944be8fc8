"""Milliseconds to draw a battle that fills 1920x1080, with every spell in use and the bleed closing in.

Times are this thread's CPU time for `Battlefield.show` and `draw`, on every tick of a match. Each case has a
process of its own, so its pictures are made as it goes, as in a player's first match.
"""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pygame

from waizards.arena.frames import TICKS_PER_SECOND
from waizards.arena.lineup import Fighter, Lineup, Rules
from waizards.arena.match import Match
from waizards.levels.level import Level, Tile
from waizards.script.parser import parse
from waizards.spellbook.book import bundled_spellbook
from waizards.spellbook.traits import Traits
from waizards.ui.battlefield.view import Battlefield, Options

SIZE = 1920, 1080
SECONDS = 30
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


def hall(columns: int, rows: int) -> Level:
    def tile(x: int, y: int) -> Tile:
        rim = x in (0, columns - 1) or y in (0, rows - 1)
        return Tile.WALL if rim or x % 7 == y % 5 == 3 else Tile.FLOOR

    return Level(tuple(tuple(tile(x, y) for x in range(columns)) for y in range(rows)))


def melee(wizards: int, level: Level) -> Lineup:
    book = bundled_spellbook()
    basics, ultimates = list(book.basics), list(book.ultimates)
    teams = []
    for number in range(wizards):
        text = SCRIPT.format(basic=basics[number % len(basics)], ultimate=ultimates[number % len(ultimates)])
        spawn = level.floor[number * len(level.floor) // wizards]
        teams.append((Fighter(parse(text), perks=(STURDY,), spawn=spawn),))
    return Lineup(level, tuple(teams), Rules(book, bleed_from=SECONDS / 2, bleed_until=SECONDS * 1.5))


def watch(match: Match, ticks: int) -> list[float]:
    """The time for each frame. The first includes setting up."""
    surface, times = pygame.Surface(SIZE), []
    field = None
    for _ in range(ticks):
        events, frame = match.advance(), match.frame()
        start = time.thread_time()
        field = field or Battlefield(match.stage)
        field.show(frame, events)
        field.draw(surface, surface.get_rect(), frame.tick, Options())
        times.append((time.thread_time() - start) * 1000)
    return times


def measure(wizards: int, columns: int, rows: int) -> str:
    lineup = melee(wizards, hall(columns, rows))
    first, *times = watch(Match(lineup, seed=1), SECONDS * TICKS_PER_SECOND)
    (again,) = watch(Match(lineup, seed=2), 1)
    return (
        f"{wizards:3} wizards on {columns}x{rows}: mean {np.mean(times):4.1f}, "
        f"99th percentile {np.percentile(times, 99):4.1f}, worst {max(times):4.1f}; "
        f"first frame {first:3.0f}, of the next match {again:4.1f}"
    )


if __name__ == "__main__":
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for case in CASES:
            print(pool.submit(measure, *case).result())
