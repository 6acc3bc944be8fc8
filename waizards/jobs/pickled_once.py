"""Saves the work of sending the same objects to many jobs."""

import pickle
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TypeVar

Item = TypeVar("Item")


@lru_cache(maxsize=8)
def unpickle_once(pickled: bytes) -> object:
    """Return the same copy each time, since each copy of a script or level is packed anew for the engine."""
    return pickle.loads(pickled)


class PickledOnce(tuple[Item, ...]):
    """This tuple goes to many jobs, so it is pickled once, and unpickled once in each worker."""

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(tuple(self))

    def __reduce__(self) -> tuple[Callable[[bytes], object], tuple[bytes]]:
        return unpickle_once, (self._pickled,)
