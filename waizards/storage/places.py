"""Where files live: what ships, what the player owns, and what can be rebuilt."""

import os
from pathlib import Path

import platformdirs

from waizards.storage.files import typed_path

_PACKAGE = Path(__file__).resolve().parent.parent

INSTALLED = (_PACKAGE / "resources").is_dir()
RESOURCES = (_PACKAGE if INSTALLED else _PACKAGE.parent) / "resources"


def home() -> Path:
    """The player's own folder. It may not exist yet."""
    chosen = os.environ.get("WAIZARDS_HOME")
    if chosen:
        return typed_path(chosen).absolute()
    return platformdirs.user_data_path("waizards", appauthor=False)


def from_home(path: Path) -> str:
    """How a file is named in what we store, so that the home may move. `home() / name` finds it again."""
    return path.relative_to(home()).as_posix() if path.is_relative_to(home()) else str(path)


def cache() -> Path:
    """The folder for compiled code. It may not exist yet."""
    return platformdirs.user_cache_path("waizards", appauthor=False)
