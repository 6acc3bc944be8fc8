"""Chooses the folder in which the compiled engine is kept.

numba notices a change only in the file of the function that it caches, so the folder is named by a hash of
every source that the engine draws on.
"""

import hashlib
import os
import platform
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

from waizards.storage import places

DEBUG = os.environ.get("WAIZARDS_DEBUG") == "1"

_PACKAGE = Path(__file__).resolve().parent.parent
_SOURCES = (
    "engine/**/*.py",
    "script/syntax/tree.py",
    "script/compile.py",
    "levels/level.py",
    "spellbook/spells.py",
)


@cache
def folder() -> Path:
    digest = hashlib.sha256(f"{version('numba')} {sys.version} {platform.machine()} {DEBUG}".encode())
    for pattern in _SOURCES:
        for path in sorted(_PACKAGE.glob(pattern)):
            digest.update(path.read_bytes())
    return places.cache() / f"engine-{digest.hexdigest()[:16]}"


def is_filled() -> bool:
    return any(folder().glob("*.nbc"))


def is_writable() -> bool:
    try:
        folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder()).close()
    except OSError:
        return False
    return True


class Locator:
    """Points numba at the folder, wherever the package lies and whenever its files were written."""

    @classmethod
    def from_function(cls, function: object, source: str) -> "Locator":
        return cls()

    def ensure_cache_path(self) -> None:
        folder().mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(folder())

    def get_source_stamp(self) -> str:
        return folder().name

    def get_disambiguator(self) -> str:
        return "0"
