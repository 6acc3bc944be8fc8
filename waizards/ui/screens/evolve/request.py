"""What the Evolve tab is asked to breed a mind for."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from waizards.evolution.run_plan import FixedUnit


@dataclass(frozen=True)
class EvolveRequest:
    """The payload for `app.go("Evolve", ...)`. Breeding starts at once.

    A button saves the script on show among the player's own, calls `deliver` with that file's path and
    returns to the tab named `back`.
    """

    tab = "Evolve"
    body: FixedUnit
    back: str
    deliver: Callable[[Path], object]
