"""Defines the request that the Evolve tab accepts."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from waizards.evolution.run_plan import FixedUnit


@dataclass(frozen=True)
class EvolveRequest:
    """This request starts breeding a script for one campaign unit.

    A button then saves the script, calls `deliver` with its path and returns to the tab named `back`.
    """

    tab = "Evolve"
    unit: FixedUnit
    back: str
    deliver: Callable[[Path], object]
