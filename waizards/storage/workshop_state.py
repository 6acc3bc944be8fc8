"""What was last on the Workshop's bench."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from waizards.storage import places
from waizards.storage.formats import Format, StoredPath
from waizards.storage.library import LEVELS


class WorkshopState(Struct, frozen=True):
    """Holds the script that was being edited, and where and against whom it was tried.

    `script` is as `places.from_home` gives it. With no `opponents`, all the bundled styles are. `level` is a
    name, or the path of a file that was dropped on the window.
    """

    script: StoredPath = ""
    opponents: tuple[str, ...] = ()
    level: StoredPath = "level_duel"
    team_size: Annotated[int, Meta(ge=1)] = 1


_FORMAT = Format("workbench", 1, WorkshopState)


def _path() -> Path:
    return places.home() / "workbench.json"


def load_workshop_state() -> WorkshopState:
    workbench = _FORMAT.load_if_there(_path()) or WorkshopState()
    if workbench.level.lower().endswith(LEVELS.suffixes):
        return replace(workbench, level=str(places.locate(workbench.level)))
    return workbench


def save_workshop_state(workbench: WorkshopState) -> None:
    if workbench.level.lower().endswith(LEVELS.suffixes):
        workbench = replace(workbench, level=places.from_home(Path(workbench.level)))
    _FORMAT.save(_path(), workbench)
