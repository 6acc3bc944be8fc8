"""Judges scripts on levels that they never trained on, and fetches the champions of release 0.1.0."""

import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.balance import BOOK, RULES, TEST_LEVELS, played
from waizards.script.syntax.parser import parse
from waizards.sim.batch import MatchSeries
from waizards.sim.lineup import Fighter, line_up, load_fighters
from waizards.storage.library import SCRIPTS

RUNGS = load_fighters(SCRIPTS.files_in(SCRIPTS.bundled_folder / "ladder"))
RELEASE = "8d8cc48"
CHAMPIONS = "avalanche", "ember", "nightshade"
FIRST_SEED = 1_000_000  # No script was bred or tuned on the seeds from here up.


def old_scripts(others: Iterable[Path]) -> list[Fighter]:
    """Return the release's champions, and then the other scripts. All play by today's rules."""
    champions = [Fighter(parse(_released_text(name), spellbook=BOOK), f"old {name}") for name in CHAMPIONS]
    return [*champions, *load_fighters(list(others))]


def share_won(fighter: Fighter, rivals: Sequence[Fighter], matches: int, size: int = 1) -> float:
    """Return the share of wins in so many matches for each rival, test level and side. A draw is no win."""
    lineups = (
        line_up(level, pair, size, RULES)
        for rival in rivals
        for level in TEST_LEVELS
        for pair in ((fighter, rival), (rival, fighter))
    )
    results = played([MatchSeries(lineup, seed, matches) for seed, lineup in enumerate(lineups, FIRST_SEED)])
    return float(np.mean([result.wins(number % 2) for number, result in enumerate(results)])) / matches


def _released_text(champion: str) -> str:
    command = ["git", "show", f"{RELEASE}:resources/ai/champions/{champion}.txt"]
    return subprocess.check_output(command, cwd=Path(__file__).parent, text=True)
