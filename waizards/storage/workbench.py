"""What was last on the Workshop's bench."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from waizards.storage import places
from waizards.storage.formats import Format, StoredPath


class Workbench(Struct, frozen=True):
    """`script` is as `places.from_home` gives it. With no `opponents`, all the bundled styles are."""

    script: StoredPath = ""
    opponents: tuple[str, ...] = ()
    level: str = "level_duel"
    team_size: Annotated[int, Meta(ge=1)] = 1


_FORMAT = Format("workbench", 1, Workbench)


def _path() -> Path:
    return places.home() / "workbench.json"


def load_workbench() -> Workbench:
    return _FORMAT.load_if_there(_path()) or Workbench()


def save_workbench(workbench: Workbench) -> None:
    _FORMAT.save(_path(), workbench)
