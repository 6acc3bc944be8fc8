"""Times the window's longest frame while it shows a script as costly as the limits allow.

256 wizards on 80 by 60 tiles each run 500 blocks, with nearly 4,000 tests and figures that count tiles,
search and try each candidate of a `Pick`. A player opens it, watches, inspects, seeks and reloads.
"""

from collections.abc import Iterator

from benchmarks.screens import time_tours
from tests.ui.driver import Driver
from waizards.levels.file_format import parse_level
from waizards.script.syntax.tree import MOST_BLOCKS
from waizards.storage import places
from waizards.ui.screens.arena.request import ArenaRequest

RUNS = 10  # Of one routine, as a file may not be long enough to hold every block.
BLOCK = """\
if Count DANGER within 99 + Count EXPOSED within 99 >= 0
Pick Weakest ENEMY where (Count EXPOSED within 99 < 0 or WALL Line) and Move Behind
"""


def costliest_match(game: Driver) -> Iterator[str]:
    blocks, script = BLOCK * (MOST_BLOCKS // RUNS - 1), places.home() / "costly.txt"
    script.write_text(text := f"routine search\n{blocks}end\n" + "if True  Run search\n" * RUNS)
    rows = (
        "".join("3" if x % 5 == 2 and y % 3 == 1 and y < 48 else "1" for x in range(80)) for y in range(60)
    )
    game.app.go(ArenaRequest((script,), parse_level("\n".join(rows), "crowd"), seed=1))
    yield "opening"
    playback = game.tab.view.playback
    yield "playing"
    playback.select(0)
    yield "inspecting"
    playback.seek(600)
    yield "seeking"
    script.write_text(text.replace(">= 0", ">= 1"))
    game.press("L")
    yield "reloading"
    game.press("N")
    yield "the next match"


if __name__ == "__main__":
    time_tours([costliest_match])
