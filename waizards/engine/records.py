"""Lays out classes in memory as numpy records, which type-check as plain objects.

Compiled code receives one pointer to a record, with every offset and length known, which is far
cheaper than passing separate arrays.
"""

import mmap
from collections.abc import Callable, Iterator
from functools import cache
from struct import Struct
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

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
        return np.dtype(np.bool_ if kind is bool else np.int64)
    fields = [(name, _field(hint)) for name, hint in get_type_hints(kind, include_extras=True).items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def zeroed(kind: type, count: int = 1) -> RecordArray:
    return np.zeros(count, dtype_of(kind))


def lazily_zeroed(kind: type) -> RecordArray:
    """Return one zeroed record, of which only the pages in use cost memory or time to clear."""
    return np.frombuffer(mmap.mmap(-1, dtype_of(kind).itemsize, access=mmap.ACCESS_COPY), dtype_of(kind))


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
