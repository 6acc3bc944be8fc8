"""Records the battle that plays while the engine compiles, and the README's GIF of its liveliest stretch.

Run `python -m tools.first_battle`. It looks through matches for orbs between the bundled teams, for a close
one with much to see.
"""

from pathlib import Path
from random import Random

from waizards.levels.file_format import load_level
from waizards.sim.frames import TICKS_PER_SECOND, EventKind
from waizards.sim.lineup import line_up, load_fighters
from waizards.sim.match import Match
from waizards.sim.replays.file_format import record, save_replay
from waizards.sim.replays.saved_replays import FIRST_BATTLE
from waizards.storage.files import write_bytes
from waizards.storage.library import LEVELS, SCRIPTS
from waizards.ui.gif import Gif

LEVEL = "level_orbs_court"
SEEDS = 600
SECONDS = 20, 36  # About as long as compiling takes.
GIF = Path(__file__).parents[1] / "docs" / "battle.gif"
GIF_SECONDS, GIF_WIDTH = 9, 720
WORTH_SEEING = {EventKind.CAST: 1, EventKind.DIED: 4, EventKind.PICKED_UP: 4, EventKind.DELIVERED: 12}


def appeal(match: Match) -> float:
    """Score a match for watching: many kinds of spell, a close score, and no long lull."""
    report = match.forecast()
    if not SECONDS[0] <= report.ticks / TICKS_PER_SECOND <= SECONDS[1]:
        return 0
    events = match.fresh_copy().advance(report.ticks)
    spells = {event.spell for event in events if event.kind is EventKind.CAST}
    lively = {event.tick // TICKS_PER_SECOND for event in events if event.kind is EventKind.HURT}
    return len(spells) + 3 * min(report.scores) + 10 * len(lively) * TICKS_PER_SECOND / report.ticks


def liveliest_second(match: Match) -> int:
    """Return the second from which a GIF would show the most."""
    ticks = match.forecast().ticks
    seconds = [0] * (ticks // TICKS_PER_SECOND + 1)
    for event in match.fresh_copy().advance(ticks):
        seconds[event.tick // TICKS_PER_SECOND] += WORTH_SEEING.get(event.kind, 0)
    return max(range(len(seconds)), key=lambda start: sum(seconds[start : start + GIF_SECONDS - 1]))


def main() -> None:
    level = load_level(LEVELS.find(LEVEL))
    teams = load_fighters(SCRIPTS.files_in(SCRIPTS.bundled_folder / "teams"))
    matches = (Match(line_up(level, Random(seed).sample(teams, 2)), seed) for seed in range(SEEDS))
    best = max(matches, key=appeal)
    save_replay(FIRST_BATTLE, replay := record(best))
    print(f"Recorded seed {best.seed} in {FIRST_BATTLE}")
    start = liveliest_second(best)
    gif = Gif(replay.recorded_match(), start, start + GIF_SECONDS, GIF_WIDTH)
    write_bytes(GIF, gif.encode(gif.palette(), lambda frames: None))
    print(f"Wrote {GIF.stat().st_size / 1e6:.1f} MB from second {start} to {GIF}")


if __name__ == "__main__":
    main()
