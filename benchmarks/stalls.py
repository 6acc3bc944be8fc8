"""Times the window's longest frame while it shows a script as costly as the limits allow.

256 wizards on 80 by 60 tiles each run 500 blocks, with nearly 4,000 tests and figures that count tiles,
search and try each candidate of a `Pick`. A player opens it, watches, inspects, seeks and reloads.
"""

import os
import time
from collections.abc import Callable, Iterator
from statistics import median
from types import SimpleNamespace
from typing import cast

import pygame

from waizards.jobs.spare_work import SpareWork
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import MOST_BLOCKS
from waizards.sim.lineup import Fighter, Lineup, line_up
from waizards.sim.match import Match
from waizards.storage.settings import Settings
from waizards.ui.app_context import AppContext
from waizards.ui.battle.view import BattleView
from waizards.ui.widgets import Box, Ui

FRAMES = 120  # After each thing that the player does.
RUNS = 10  # Of one routine, as a file may not be long enough to hold every block.
BLOCK = """\
if Count DANGER within 99 + Count EXPOSED within 99 >= 0
Pick Weakest ENEMY where (Count EXPOSED within 99 < 0 or WALL Line) and Move Behind
"""


def costliest_lineup() -> Lineup:
    blocks = BLOCK * (MOST_BLOCKS // RUNS - 1)
    script = parse(f"routine search\n{blocks}end\n" + "if True  Run search\n" * RUNS)
    rows = (
        "".join("3" if x % 5 == 2 and y % 3 == 1 and y < 48 else "1" for x in range(80)) for y in range(60)
    )
    return line_up(parse_level("\n".join(rows), "crowd"), [Fighter(script)])


def measure() -> Iterator[tuple[str, str]]:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    lineup, ui = costliest_lineup(), Ui(lambda sound: None)
    ui.draw_on(pygame.display.set_mode((1280, 720)))
    sounds = SimpleNamespace(play_events=lambda events: None)
    app = cast(
        AppContext, SimpleNamespace(settings=Settings(), debug=False, sounds=sounds, spare_work=SpareWork())
    )
    view = BattleView(app, Match(lineup, 1))  # This also loads the engine.
    deeds: dict[str, Callable[[], object]] = {
        "opening": lambda: view.start(Match(lineup, 1)),
        "playing": lambda: None,
        "inspecting": lambda: view.playback.select(0),
        "seeking": lambda: view.playback.seek(600),
        "reloading": lambda: view.playback.reload(lineup),
    }
    for name, deed in deeds.items():
        times, own_times = [], []
        for frame in range(FRAMES):
            start, own_start = time.perf_counter(), time.thread_time()
            if frame == 0:
                deed()
            with ui.frame(1 / 60, 1):
                view.draw(ui, Box(0, 0, 1280, 720))
            times.append(time.perf_counter() - start)
            own_times.append(time.thread_time() - own_start)
            time.sleep(max(0, 1 / 60 - times[-1]))
        frames = f"median {median(times) * 1000:.0f} ms, worst {max(times) * 1000:.0f} ms"
        yield (
            f"{name}, {len(lineup.fighters)} wizards",
            f"{frames} ({max(own_times) * 1000:.0f} of its own CPU time), now at tick {view.match.tick}",
        )


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=": ", flush=True)
