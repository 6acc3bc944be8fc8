"""Checks the arguments that a program gives to the API. Each error names its argument."""

import math
import os
import reprlib
from collections.abc import Iterable
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from waizards.errors import BadInput
from waizards.storage.files import typed_path

MOST_JOBS = 256
MOST_MATCHES = 10_000_000
MOST_MATCHES_A_PAIRING = MOST_MATCHES // 100
MOST_GOLD = 1_000_000
MOST_DEPTH = 100
GIF_WIDTHS = 160, 1920
USUAL_GIF_WIDTH = 640
USUAL_COACHED_MATCHES = 40
USUAL_MINUTES = 1

PathLike = str | os.PathLike[str]


class BadArgument(BadInput):
    """An argument is wrong. The message has its name in backticks, so that a command can put its option."""


def wrong(name: str, wanted: str, value: object) -> BadArgument:
    return BadArgument(f"`{name}` must be {wanted}, not {reprlib.repr(value)}")


def whole_number(name: str, value: object, least: float = -math.inf, most: float = math.inf) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    limits = f" from {least:,}" * (least > -math.inf) + f" to {most:,}" * (most < math.inf)
    raise wrong(name, f"a whole number{limits}", value)


def optional_whole_number(
    name: str, value: object, least: float = -math.inf, most: float = math.inf
) -> int | None:
    return None if value is None else whole_number(name, value, least, most)


def real_number(name: str, value: object) -> float:
    if not isinstance(value, Real) or isinstance(value, bool):
        raise wrong(name, "a number", value)
    return float(value)


def optional_duration(name: str, value: object) -> float | None:
    if value is not None and not real_number(name, value) > 0:
        raise wrong(name, "above 0", value)
    return None if value is None else real_number(name, value)


def job_count(jobs: object) -> int | None:
    return optional_whole_number("jobs", jobs, 1, MOST_JOBS)


def text_of(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong(name, "a string", value)
    return value


def path_of(name: str, value: object, wanted: str = "a path") -> Path:
    text = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(text, str) or not text or "\0" in text:
        raise wrong(name, wanted, value)
    return typed_path(text)


def one_or_more(value: object) -> list[Any]:
    """Return the items of an argument that takes several, one alone, or None."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return list(value)
    return [] if value is None else [value]
