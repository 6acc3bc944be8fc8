"""Stores what was last open in the Workshop."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from waizards.storage import places
from waizards.storage.formats import Format, StoredPath
from waizards.storage.library import LEVELS


class WorkshopState(Struct, frozen=True):
    """This holds the script that was being edited, and where and against whom it was tried.

    `script` is as `places.from_home` gives it. No `opponents` means all the bundled styles. `level` is a
    name, or the path of a file that was dropped on the window.
    """

    script: StoredPath = ""
    opponents: tuple[str, ...] = ()
    level: StoredPath = "level_duel"
    team_size: Annotated[int, Meta(ge=1)] = 1
    fits_members: bool = True  # Where a team file fights, its members set the size instead.


_FILE_NAME = "workbench.json"
_FORMAT = Format("workbench", 1, WorkshopState)


def load_workshop_state() -> WorkshopState:
    state = _FORMAT.load_if_there(places.home() / _FILE_NAME) or WorkshopState()
    if state.level.lower().endswith(LEVELS.suffixes):
        return replace(state, level=str(places.locate(state.level)))
    return state


def save_workshop_state(state: WorkshopState) -> None:
    if state.level.lower().endswith(LEVELS.suffixes):
        state = replace(state, level=places.from_home(Path(state.level)))
    _FORMAT.save(places.home() / _FILE_NAME, state)
