"""Records: classes that type-check as plain objects and are laid out in memory by numpy.

Compiled code receives one pointer to a record, with every offset and length known, which is far
cheaper than passing separate arrays.
"""

import mmap
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")
Table = NDArray[Any]
"""An array of records, as Python sees it."""


class Record:
    """Subclasses only declare fields. Arrays are `Annotated[Row[item], shape]`, then any narrower type."""


class Row(Protocol[Item]):
    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> "Row[Item]": ...
    def __setitem__(self, index: int, item: Item) -> None: ...
    def __iter__(self) -> Iterator[Item]: ...
    def __len__(self) -> int: ...
    def fill(self, item: Item) -> None: ...


@cache
def layout(kind: type) -> np.dtype[Any]:
    if not issubclass(kind, Record):
        return np.dtype(np.bool_ if kind is bool else np.int64)
    fields = [(name, _field(hint)) for name, hint in get_type_hints(kind, include_extras=True).items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def blank(kind: type, count: int = 1) -> Table:
    return np.zeros(count, layout(kind))


def roomy(kind: type) -> Table:
    """One blank record that is mostly spare room. Only its pages in use cost memory, or time to clear."""
    return np.frombuffer(mmap.mmap(-1, layout(kind).itemsize, access=mmap.ACCESS_COPY), layout(kind))


def table(kind: type, packed: bytes | bytearray) -> Table:
    return np.frombuffer(bytearray(packed), layout(kind))


def _field(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is not Annotated:
        return layout(hint)
    item, shape, *narrow = get_args(hint)
    while get_origin(item) is Row:
        (item,) = get_args(item)
    return cast("np.dtype[Any]", np.dtype((narrow[0] if narrow else layout(item), shape)))
