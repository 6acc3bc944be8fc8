"""Records the battle that plays while the engine compiles: `python -m tools.first_battle`.

It looks through many matches between mixed teams of the bundled styles for a close one with much to see.
"""

from random import Random

from waizards.levels.file_format import load_level
from waizards.sim.frames import TICKS_PER_SECOND, EventKind
from waizards.sim.lineup import Lineup, largest_team, load_fighters
from waizards.sim.match import Match
from waizards.sim.replays.file_format import record, save_replay
from waizards.sim.replays.saved_replays import FIRST_BATTLE
from waizards.storage.library import FIRST_SCRIPT, LEVELS, SCRIPTS

LEVEL = "level_ruins"
SEEDS = 2000
SECONDS = 20, 28  # About as long as compiling takes.


def appeal(match: Match) -> float:
    """Score a match for watching: many kinds of spell and of death, few survivors, and no long lull."""
    report = match.forecast()
    if not SECONDS[0] <= report.ticks / TICKS_PER_SECOND <= SECONDS[1]:
        return 0
    events = match.fresh_copy().advance(report.ticks)
    spells = {event.spell for event in events if event.kind is EventKind.CAST}
    causes = {(wizard.cause, wizard.spell) for wizard in report.wizards}
    lively = {event.tick // TICKS_PER_SECOND for event in events if event.kind is EventKind.HURT}
    survivors = sum(not wizard.died for wizard in report.wizards)
    return len(spells) + len(causes) / 2 - survivors + 20 * len(lively) * TICKS_PER_SECOND / report.ticks


def main() -> None:
    level = load_level(LEVELS.find(LEVEL))
    styles = load_fighters([path for path in SCRIPTS.bundled() if path.stem != FIRST_SCRIPT])
    size = min(largest_team(level, 2), len(styles) // 2)

    def match(seed: int) -> Match:
        drawn = tuple(Random(seed).sample(styles, 2 * size))
        return Match(Lineup(level, (drawn[:size], drawn[size:])), seed)

    best = max(map(match, range(SEEDS)), key=appeal)
    save_replay(FIRST_BATTLE, record(best))
    print(f"Recorded seed {best.seed} in {FIRST_BATTLE}")


if __name__ == "__main__":
    main()
