"""Keeps glibc from holding on to memory that is free. With any other C library, these do nothing."""

import ctypes
import sys

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Have threads that start from now on share a heap, so that each can reuse what another has freed."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def release_free_memory() -> None:
    """Hand the heap's free pages back to the system."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
