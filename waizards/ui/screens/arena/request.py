"""Defines the requests that the Arena tab accepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from waizards.levels.file_format import is_level_file, load_level
from waizards.levels.level import Level
from waizards.script.tooling.diagnostics import without_layout
from waizards.storage.library import FIRST_SCRIPT, LEVELS, SCRIPTS
from waizards.ui.tab_requests import DroppedFiles, TabRequest

# The first script mostly loses this match, and mostly wins it without the words of the first edit.
OPENING_RIVAL, OPENING_LEVEL = "teams/ambush.txt", "level_shrines_keep.txt"
FIRST_EDIT = "and Random < 30"


@dataclass(frozen=True)
class ArenaRequest:
    """This request starts a match. Without scripts or a level, the current ones stay."""

    tab = "Arena"
    scripts: tuple[Path, ...] = ()
    level: Level | None = None
    team_size: int | None = None  # Goes with `scripts`. Without one, `line_up` chooses.
    seed: int | None = None


@dataclass(frozen=True)
class ReplayRequest:
    """This request opens a saved replay."""

    tab = "Arena"
    path: Path


def opening_request(seed: int | None = None) -> ArenaRequest:
    """Return the match that the window opens on: the player's first script against a bundled team."""
    scripts = SCRIPTS.find(FIRST_SCRIPT), SCRIPTS.bundled_folder / OPENING_RIVAL
    return ArenaRequest(scripts, load_level(LEVELS.bundled_folder / OPENING_LEVEL), seed=seed)


def awaits_first_edit(path: Path, text: str) -> bool:
    """Return whether that is the player's first script, with the words of the first edit still in force."""
    return (
        path.stem == FIRST_SCRIPT
        and FIRST_EDIT in text
        and without_layout(FIRST_EDIT) in without_layout(text)
    )


def request_of(request: TabRequest | None, running: Sequence[Path]) -> ArenaRequest:
    """Turn dropped files into a request. One script replaces the first team, and several replace all."""
    if not isinstance(request, DroppedFiles):
        return request if isinstance(request, ArenaRequest) else ArenaRequest()
    levels = [path for path in request.paths if is_level_file(path)]
    scripts = [path.absolute() for path in request.paths if path not in levels]
    if len(scripts) == 1:
        scripts += running[1:]
    return ArenaRequest(tuple(scripts), load_level(levels[0]) if levels else None)
