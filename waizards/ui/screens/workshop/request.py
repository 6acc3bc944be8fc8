"""Defines what other tabs can ask the Workshop to open."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from waizards.sim.script_slot import ScriptSlot, Slots


@dataclass(frozen=True)
class WorkshopRequest:
    """This request opens a script on the Scripts page.

    A `slot` fixes who fights, where and by which rules. The file then need not exist yet: it starts as the
    script of the slot's fighter. With `back`, a button saves, calls `deliver` with the file's path (which
    "Save as" may have changed) and returns to that tab.
    """

    tab = "Workshop"
    path: Path
    slot: ScriptSlot | None = None
    title: str = ""  # Shown with a slot: "Knight against Morgana's board".
    back: str = ""
    deliver: Callable[[Path], object] | None = None
    other_slots: Slots = ()  # Other battles of the same unit, which "Improve this" plays too.


@dataclass(frozen=True)
class PageRequest:
    """This request turns to a page of the Workshop."""

    tab = "Workshop"

    page: str
    subject: str | Path | None = None  # A trial's name, or a level's file.
