"""What the Workshop can be asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from waizards.sim.script_slot import ScriptSlot


@dataclass(frozen=True)
class WorkshopRequest:
    """The payload for `app.go("Workshop", ...)`.

    A `ring` fixes who fights, where and by which rules. The file then need not exist yet: it starts as the
    script of the ring's pupil. With `back`, a button saves, calls `deliver` with the file's path (which
    "Save as" may have changed) and returns to that tab.
    """

    tab = "Workshop"
    path: Path
    ring: ScriptSlot | None = None
    title: str = ""  # Shown with a ring: "Knight against Morgana's board".
    back: str = ""
    deliver: Callable[[Path], object] | None = None
    other_rings: tuple[
        ScriptSlot, ...
    ] = ()  # Other battles of the same pupil, which "Improve this" plays too.


class PageRequest(NamedTuple):
    """The payload for turning to a page. Any other payload goes to the first page."""

    page: str
    payload: str | Path | None = None  # A trial's name, or a level's file.

    @property
    def tab(self) -> str:
        return "Workshop"
