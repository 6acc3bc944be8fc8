"""Getting the engine ready to play."""

from waizards.engine import cache
from waizards.sim.batch import play


def is_compiled() -> bool:
    """Whether `warm_up` will take a moment rather than half a minute. Does not load numba."""
    return cache.is_filled()


def warm_up() -> None:
    """Loads the engine into this process, compiling it first if need be."""
    play([])
