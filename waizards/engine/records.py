"""Lays out classes in memory as numpy records, which type-check as plain objects.

Compiled code receives one pointer to a record, with every offset and length known, which is far
cheaper than passing separate arrays.
"""

import mmap
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from struct import Struct
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

_MAP_NORESERVE = 0x4000  # Linux's. Python names it only from 3.13.
_SCALARS: dict[type, type] = {bool: np.bool_, float: np.float32}

Item = TypeVar("Item")
RecordArray = NDArray[Any]
"""An array of records, as Python sees it."""


class Record:
    """A record only declares fields. An array is `Annotated[Array[item], shape]`, then any narrower type."""


class Array(Protocol[Item]):
    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> "Array[Item]": ...
    def __setitem__(self, index: int, item: Item) -> None: ...
    def __iter__(self) -> Iterator[Item]: ...
    def __len__(self) -> int: ...
    def fill(self, item: Item) -> None: ...


@cache
def dtype_of(kind: type) -> np.dtype[Any]:
    if not issubclass(kind, Record):
        return np.dtype(_SCALARS.get(kind, np.int64))
    fields = [(name, _field(hint)) for name, hint in get_type_hints(kind, include_extras=True).items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def zeroed(kind: type, count: int = 1) -> RecordArray:
    return np.zeros(count, dtype_of(kind))


def lazily_zeroed(kind: type, count: int = 1) -> RecordArray:
    """Return zeroed records, of which only the pages in use cost memory or time to clear."""
    size = count * dtype_of(kind).itemsize
    if sys.platform == "linux":
        # Otherwise Linux refuses more than the machine has, and may hand out 2 MB for each byte in use.
        memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE | _MAP_NORESERVE)
        with suppress(OSError):  # A kernel without huge pages.
            memory.madvise(mmap.MADV_NOHUGEPAGE)
    else:
        memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, dtype_of(kind))


@cache
def packer(kind: type) -> Callable[..., bytes]:
    """Return a function that packs a record of plain integers from keywords. Fields left out are 0."""
    zeros = dict.fromkeys(dtype_of(kind).names or (), 0)
    pack = Struct(f"{len(zeros)}q").pack
    return lambda **fields: pack(*(zeros | fields).values())


def from_bytes(kind: type, packed: bytes | bytearray) -> RecordArray:
    return np.frombuffer(bytearray(packed), dtype_of(kind))


def _field(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is not Annotated:
        return dtype_of(hint)
    item, shape, *narrow = get_args(hint)
    while get_origin(item) is Array:
        (item,) = get_args(item)
    return cast("np.dtype[Any]", np.dtype((narrow[0] if narrow else dtype_of(item), shape)))
