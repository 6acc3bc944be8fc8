"""Keeps the player's shortest solution of each trial, each in a file of its own."""

from pathlib import Path

from msgspec import Struct

from waizards.storage import places
from waizards.storage.formats import Format
from waizards.trials.trial import Trial


class Solution(Struct, frozen=True):
    text: str
    blocks: int


_FORMAT = Format("solution", 1, Solution)


def script_path(trial: Trial) -> Path:
    """Return the path of the script that the player edits for this trial."""
    return places.home() / "trials" / f"{trial.name}.txt"


def best_solution(trial: Trial) -> Solution | None:
    return _FORMAT.load_if_there(_path(trial))


def stars_for(trial: Trial, solution: Solution | None) -> int:
    return trial.stars(solution.blocks) if solution else 0


def save_if_shortest(trial: Trial, solution: Solution) -> None:
    """Save the solution, unless a shorter one is saved already."""
    best = _FORMAT.load_unless_damaged(_path(trial))
    if best is None or solution.blocks <= best.blocks:
        _FORMAT.save(_path(trial), solution)


def _path(trial: Trial) -> Path:
    return script_path(trial).with_suffix(".json")
