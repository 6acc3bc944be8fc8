"""Says where files live: the bundled resources, the player's home and the cache."""

import os
from pathlib import Path, PureWindowsPath

import platformdirs

from waizards.storage.files import typed_path

_PACKAGE = Path(__file__).resolve().parent.parent

INSTALLED = (_PACKAGE / "resources").is_dir()
RESOURCES = (_PACKAGE if INSTALLED else _PACKAGE.parent) / "resources"

_BUNDLED = "bundled:"
_ELSEWHERE = "file:"


def home() -> Path:
    """Return the player's own folder. It may not exist yet."""
    chosen = os.environ.get("WAIZARDS_HOME")
    if chosen:
        return typed_path(chosen).absolute()
    return platformdirs.user_data_path("waizards", appauthor=False)


def from_home(path: Path) -> str:
    """Return the name to store for a file, so that `locate` finds it after the home or the game moves."""
    if path.is_relative_to(RESOURCES):
        return _BUNDLED + path.relative_to(RESOURCES).as_posix()
    return path.relative_to(home()).as_posix() if path.is_relative_to(home()) else f"{_ELSEWHERE}{path}"


def locate(stored: str) -> Path:
    """Return the file that `from_home` named, or that release 0.1.0 stored by its full path."""
    if stored.startswith(_BUNDLED):
        return RESOURCES / stored.removeprefix(_BUNDLED)
    if stored.startswith(_ELSEWHERE):
        return Path(stored.removeprefix(_ELSEWHERE))
    return _locate_full_path(stored) if PureWindowsPath(stored).anchor else home() / stored


def _locate_full_path(stored: str) -> Path:
    """Return a file from a home or a checkout that may since have been copied or moved."""
    path = Path(stored)
    if path.is_relative_to(home()):
        return path
    # Only campaigns stored the full paths of files in the home, so a home that was copied has a campaign.
    for folder in path.parents:
        if path.is_absolute() and os.path.lexists(folder / "campaign/campaign.json"):
            return home() / path.relative_to(folder)
    if os.path.lexists(path):
        return path
    parts = PureWindowsPath(stored).parts  # This class splits either system's paths.
    for start in range(1, len(parts)):
        folder = RESOURCES if parts[start - 1] == RESOURCES.name else home()
        if os.path.lexists(moved := folder.joinpath(*parts[start:])):
            return moved
    return path


def cache() -> Path:
    """Return the folder for compiled code. It may not exist yet."""
    return platformdirs.user_cache_path("waizards", appauthor=False)
