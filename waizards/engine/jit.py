"""Provides the decorators that compile the engine with numba, and a few machine-level helpers."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import register_jitable

from waizards.engine import cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing is allocated, so reference counting can go; no divisor is zero, so neither need that be checked.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "boundscheck": cache.DEBUG, "no_cfunc_wrapper": True}

numba.config.CACHE_LOCATOR_CLASSES = f"{cache.__name__}.{cache.Locator.__name__}"


def compiled(function: Function) -> Function:
    """Mark a function that compiled code may call."""
    return cast(Function, register_jitable(forceinline=False, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Mark a function that is compiled into each of its callers, because a call would cost more than it."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """Mark the function that Python calls. With no cache folder, it is compiled on each run."""
    keep = cache.is_filled() or cache.is_writable()
    return cast(Function, numba.njit(nogil=True, cache=keep, **_OPTIONS)(function))


@compiled
def widen(narrow: int) -> int:
    """Convert an item of a narrow array to int64, so that what it is passed to is compiled only once."""
    return int(numba.int64(narrow))


@compiled
def lowest_bit(bits: int) -> int:
    """Return the index of the lowest bit that is set."""
    return int(trailing_zeros(bits))


@compiled
def highest_bit(bits: int) -> int:
    return 63 - int(leading_zeros(bits))


@inlined
def unsigned(index: int) -> int:
    """Cast an index to unsigned, which spares a hot loop numba's test for a negative one."""
    return numba.uint64(index)  # type: ignore[no-any-return]
