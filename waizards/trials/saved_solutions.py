"""Keeps the player's best solution of each trial, each in a file of its own."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from waizards.storage import places
from waizards.storage.formats import Format
from waizards.trials.trial import Chapter, Rung, Trial, trials_in


class Solution(Struct, frozen=True):
    text: str
    blocks: int
    met: int = 0  # Matches that met the goal, which decide a rung's stars.


_FORMAT = Format("solution", 1, Solution)


def script_path(trial: Trial) -> Path:
    """Return the path of the script that the player edits for this trial. All rungs share one."""
    return (
        _path(trial).with_name("ladder.txt") if isinstance(trial, Rung) else _path(trial).with_suffix(".txt")
    )


def best_solution(trial: Trial) -> Solution | None:
    return _FORMAT.load_if_there(_path(trial))


def stars_for(trial: Trial, solution: Solution | None) -> int:
    return trial.stars(solution.blocks, solution.met) if solution else 0


def highest_rung(stars: Mapping[str, int]) -> Trial | None:
    """Return the highest rung that is passed, given the stars of each trial by name."""
    return next((rung for rung in reversed(trials_in(Chapter.LADDER)) if stars[rung.name]), None)


def is_better(trial: Trial, solution: Solution, other: Solution | None) -> bool:
    return other is None or trial.pass_quality(solution.blocks, solution.met) > trial.pass_quality(
        other.blocks, other.met
    )


def save_if_best(trial: Trial, solution: Solution) -> None:
    """Save the solution, unless a better one is saved already."""
    best = _FORMAT.load_unless_damaged(_path(trial))
    if best is None or not is_better(trial, best, solution):
        _FORMAT.save(_path(trial), solution)


def _path(trial: Trial) -> Path:
    return places.home() / "trials" / f"{trial.name}.json"
