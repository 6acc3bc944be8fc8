"""Opens the window on a match or a recording."""

from pathlib import Path
from tempfile import TemporaryDirectory

from waizards.api.arguments import optional_whole_number
from waizards.api.recordings import Recording
from waizards.api.sources import LevelLike, ScriptLike, fighters_of, find_script, level_of
from waizards.errors import BadInput
from waizards.jobs.executors import main_script_hidden
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Fighter, line_up
from waizards.sim.replays.file_format import SUFFIX
from waizards.storage.library import FIRST_LEVEL, SCRIPTS
from waizards.ui.launch import open_window
from waizards.ui.screens.arena.request import ArenaRequest, ReplayRequest


def watch(
    *scripts: ScriptLike | Recording,
    level: LevelLike | None = None,
    team_size: int | None = None,
    seed: int | None = None,
) -> None:
    """Open the window on those scripts or on one recording, and return when it is closed.

    The level is `level_box` unless one is given. With nothing chosen, the window opens as it usually does.
    A parsed script is first saved in the home, since the window can edit it.
    """
    recordings = [each for each in scripts if isinstance(each, Recording)]
    fighting = [each for each in scripts if not isinstance(each, Recording)]
    if recordings and (len(scripts), level, team_size, seed) != (1, None, None, None):
        raise BadInput("a recording has its own scripts and settings; give it to watch alone")
    with main_script_hidden():
        if recordings:
            _watch_recording(recordings[0])
        else:
            open_window(_arena_request(fighting, level, team_size, seed))


def _arena_request(
    scripts: list[ScriptLike], level: LevelLike | None, team_size: int | None, seed: int | None
) -> ArenaRequest:
    team_size, seed = optional_whole_number("team_size", team_size), optional_whole_number("seed", seed)
    if not scripts and level is None and team_size is None:
        return ArenaRequest(seed=seed)
    found, loaded_level = list(map(find_script, scripts)), level_of(FIRST_LEVEL if level is None else level)
    # Mistakes in the arguments are refused here. One in the default script is shown in the window instead.
    line_up(loaded_level, fighters_of(found) or [Fighter(Script())], team_size)
    paths = tuple(each if isinstance(each, Path) else SCRIPTS.adopt(each.name, each.text) for each in found)
    return ArenaRequest(paths, loaded_level, team_size, seed)


def _watch_recording(recording: Recording) -> None:
    if recording._path:
        open_window(ReplayRequest(recording._path))
        return
    with TemporaryDirectory() as folder:
        recording.save(path := Path(folder, f"recording{SUFFIX}"))
        open_window(ReplayRequest(path))
