"""Provides the decorators that compile the engine with numba, and a few machine-level helpers."""

import platform
from collections.abc import Callable
from contextlib import AbstractContextManager
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic, register_jitable
from numba.np import arrayobj

from waizards.engine import cache
from waizards.storage.leftovers import clear_unused_engines

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing is allocated, so reference counting can go; no divisor is zero, so neither need that be checked.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "boundscheck": cache.DEBUG, "no_cfunc_wrapper": True}
_ATTRIBUTES: dict[Callable[..., Any], tuple[str, ...]] = {}  # LLVM's, for those functions that have any.

# LLVM expects long loops and regular branches, but a match has short loops and random ones. These settings
# last as long as the process that compiles, and change no result.
_LLVM_OPTIONS = ["-force-vector-interleave=1", "-unroll-runtime=false"]
if platform.machine() in ("x86_64", "AMD64"):
    _LLVM_OPTIONS.append("-x86-cmov-converter=false")

numba.config.CACHE_LOCATOR_CLASSES = f"{cache.__name__}.{cache.Locator.__name__}"


class _InnerLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A library holds one function that only compiled code calls, to be linked into the entry point.

    numba would optimise each and make machine code of it, with all that it calls, again at every level of
    calls. Doing that once, for the entry point, takes a fraction of the time.
    """

    attributes: tuple[str, ...] = ()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "external" and not function.is_declaration:
                for attribute in self.attributes:
                    function.add_function_attribute(attribute)

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


class _InnerCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _InnerLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.attributes = _ATTRIBUTES.get(function, ())
        # numba tests every index for being negative, to count it from the end. No index here ever is.
        with _replaced(arrayobj, "fix_integer_index", _plain_index):
            return super().compile_extra(function)


def _replaced(owner: object, name: str, value: object) -> AbstractContextManager[object]:
    from unittest.mock import patch  # Slow to import, and needed only while compiling.

    return patch.object(owner, name, value)


def _plain_index(context: Any, builder: Any, kind: Any, index: Any, size: Any) -> Any:
    return context.cast(builder, index, kind, numba.intp)


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A library holds an entry point with all that it calls.

    Those functions are made private to it, which frees LLVM to inline them and to change how they are called.
    """

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        for option in _LLVM_OPTIONS:
            llvm.set_option("", option)
        super()._optimize_final_module()


class _EntryCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        # numba spells a record's type out for every line that it compiles, which takes a sixth of the time.
        with _replaced(numba.types.Record, "__repr__", numba.types.Record.__str__):
            return super().compile_extra(function)


_INNER_OPTIONS = _OPTIONS | {"pipeline_class": _InnerCompiler}


def compiled(function: Function) -> Function:
    """Mark a function that compiled code may call."""
    return cast(Function, register_jitable(**_INNER_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Mark a function that is compiled into each of its callers, because a call would cost more than it."""
    # numba's own option would have it compile all that this calls a second time.
    _ATTRIBUTES[function] = ("alwaysinline",)
    return compiled(function)


def not_inlined(function: Function) -> Function:
    """Mark a function that stays a call, off its callers' usual path, so that this is short and straight."""
    _ATTRIBUTES[function] = ("noinline", "cold")
    return compiled(function)


def entry_point(function: Function) -> Function:
    """Mark the function that Python calls. With no cache folder, it is compiled on each run."""
    keep = cache.is_filled() or cache.is_writable()
    clear_unused_engines(cache.folder())
    entry = numba.njit(nogil=True, cache=keep, pipeline_class=_EntryCompiler, **_OPTIONS)(function)
    if keep:
        # numba would first import all that it could compile, which costs each process 30 MB and 0.15 s.
        entry._cache.load_overload = entry._cache._load_overload
        entry._cache._impl.rebuild = _load_machine_code
    return cast(Function, entry)


def _load_machine_code(context: Any, stored: Any) -> Any:
    """Load a cached entry point, but parse its bitcode, which takes 13 MB, only if another is to call it."""
    (name, kind, (machine_code, bitcode)), description, *rest = stored
    context.codegen()._engine._defined_symbols.add(description.llvm_cpython_wrapper_name)
    without_bitcode = name, kind, (machine_code, llvm.parse_assembly("").as_bitcode())
    loaded = CompileResult._rebuild(context, without_bitcode, description, *rest)
    loaded.library._get_module_for_linking = lambda: llvm.parse_bitcode(bitcode)
    return loaded


@compiled
def widen(narrow: int) -> int:
    """Convert an item of a narrow array to int64, so that what it is passed to is compiled only once."""
    return int(numba.int64(narrow))


@inlined
def narrow(wide: int) -> int:
    """Convert to int32, so that a loop can work on twice as many numbers at once."""
    return numba.int32(wide)  # type: ignore[no-any-return]


@compiled
def lowest_bit(bits: int) -> int:
    """Return the index of the lowest bit that is set."""
    return int(trailing_zeros(bits))


@compiled
def highest_bit(bits: int) -> int:
    return 63 - int(leading_zeros(bits))


@compiled
def bit_count(bits: int) -> int:
    return int(_population_count(bits))  # type: ignore[call-arg, unused-ignore]


@intrinsic  # type: ignore[untyped-decorator]
def _population_count(typing_context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@inlined
def divided(dividend: int, divisor: int) -> int:
    """Return `dividend // divisor` for numbers that are not negative and fit 32 bits, which is quicker."""
    return int(numba.int64(numba.uint32(dividend) // numba.uint32(divisor)))


@inlined
def halved(bits: int) -> int:
    """Return `bits >> 1` for a number that is not negative. A vector shifts those in one step."""
    return int(numba.int64(numba.uint64(bits) >> numba.uint64(1)))
