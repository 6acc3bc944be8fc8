"""Times how long the timeline takes to reach a tick, with a wizard inspected and five reloads on the way.

Times are this thread's CPU time for `Playback.seek`, to 60 ticks in no order, the match's last among them.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import median

from benchmarks.simulation import free_for_all, styles, tenfold
from waizards.levels.file_format import load_level
from waizards.script.syntax.tree import MOST_BLOCKS
from waizards.script.syntax.walking import expand
from waizards.sim.lineup import Fighter, Lineup, line_up
from waizards.sim.match import Match
from waizards.storage.library import FIRST_LEVEL, LEVELS
from waizards.ui.battle.playback import Playback

RELOADS = 5
SEEKS = 60


def lengthened(fighter: Fighter) -> Fighter:
    """Repeat a fighter's blocks as often as the limit allows."""
    script = fighter.script
    return replace(
        fighter, script=replace(script, blocks=script.blocks * (MOST_BLOCKS // len(expand(script))))
    )


def seek_times(lineup: Lineup) -> str:
    end = Match(lineup, 1).forecast().ticks
    playback = Playback(Match.reloaded({end * n // (RELOADS + 1): lineup for n in range(RELOADS + 1)}, 1))
    start = time.thread_time()
    playback.match.forecast()
    opening, times = time.thread_time() - start, []
    playback.select(0)
    for tick in [end, *Random(1).sample(range(end), SEEKS - 1)]:
        start = time.thread_time()
        playback.seek(tick)
        times.append(time.thread_time() - start)
    seeks = f"median {median(times) * 1000:.1f} ms, worst {max(times) * 1000:.1f} ms"
    return f"{seeks}, over {end:,} ticks; {opening * 1000:.0f} ms to lay out the timeline"


def measure() -> Iterator[tuple[str, str]]:
    box, fighters = load_level(LEVELS.find(FIRST_LEVEL)), styles()
    long = list(map(lengthened, fighters))
    for label, lineup in (
        ("a duel", line_up(box, fighters[:2], 1)),
        ("all styles", free_for_all(box, fighters)),
        (f"all styles at {MOST_BLOCKS} blocks", free_for_all(box, long)),
        ("all styles on 80 by 60 tiles", free_for_all(tenfold(box), fighters)),
        (f"the same at {MOST_BLOCKS} blocks", free_for_all(tenfold(box), long)),
    ):
        yield f"seeking in {label}, {len(lineup.fighters)} wizards", seek_times(lineup)


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=": ")
