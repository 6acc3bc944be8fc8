"""How the engine is compiled. Every option is set here."""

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


def rule(function: Function) -> Function:
    """A function that compiled code calls."""
    return cast(Function, register_jitable(forceinline=False, **_OPTIONS)(function))


def phase(function: Function) -> Function:
    """A rule that runs on every tick and mostly has nothing to do. It is inlined, to save the call."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def entry(function: Function) -> Function:
    """The function that Python calls. With nowhere to keep it, it is compiled on each run."""
    keep = cache.is_filled() or cache.is_writable()
    return cast(Function, numba.njit(nogil=True, cache=keep, **_OPTIONS)(function))


@rule
def widen(narrow: int) -> int:
    """From a narrow array's item to int64, so that what it is passed to is compiled only once."""
    return int(numba.int64(narrow))


@rule
def lowest_bit(bits: int) -> int:
    """Its index. One machine instruction."""
    return int(trailing_zeros(bits))


@rule
def highest_bit(bits: int) -> int:
    return 63 - int(leading_zeros(bits))


@phase
def unsigned(index: int) -> int:
    """Spares a hot loop the test for an index that counts from the end."""
    return numba.uint64(index)  # type: ignore[no-any-return]
