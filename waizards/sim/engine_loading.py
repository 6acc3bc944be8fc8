"""Gets the engine ready to play."""

from waizards.engine import cache
from waizards.sim.batch import play


def is_compiled() -> bool:
    """Return whether `warm_up` will take a moment rather than half a minute, without loading numba."""
    return cache.is_filled()


def warm_up() -> None:
    """Load the engine into this process, compiling it first if need be."""
    play([])
