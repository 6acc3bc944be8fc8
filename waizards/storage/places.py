"""Where files live: what ships, what the player owns, and what can be rebuilt."""

import os
from pathlib import Path, PureWindowsPath

import platformdirs

from waizards.storage.files import typed_path

_PACKAGE = Path(__file__).resolve().parent.parent

INSTALLED = (_PACKAGE / "resources").is_dir()
RESOURCES = (_PACKAGE if INSTALLED else _PACKAGE.parent) / "resources"

_BUNDLED = "bundled:"


def home() -> Path:
    """The player's own folder. It may not exist yet."""
    chosen = os.environ.get("WAIZARDS_HOME")
    if chosen:
        return typed_path(chosen).absolute()
    return platformdirs.user_data_path("waizards", appauthor=False)


def from_home(path: Path) -> str:
    """Returns the name to store for a file, so that `locate` finds it after the home or the game moves."""
    if path.is_relative_to(RESOURCES):
        return _BUNDLED + path.relative_to(RESOURCES).as_posix()
    return path.relative_to(home()).as_posix() if path.is_relative_to(home()) else str(path)


def locate(stored: str) -> Path:
    """Returns the file that `from_home` named, or that release 0.1.0 stored by its full path."""
    if stored.startswith(_BUNDLED):
        return RESOURCES / stored.removeprefix(_BUNDLED)
    path, written = home() / stored, PureWindowsPath(stored)  # This class splits either system's paths.
    if not written.anchor or (Path(stored).is_absolute() and path.is_relative_to(home())):
        return path
    parts = written.parts
    for start in reversed(range(1, len(parts) - 1)):
        if parts[start] == RESOURCES.name and not os.path.lexists(path):
            if os.path.lexists(bundled := RESOURCES.joinpath(*parts[start + 1 :])):
                return bundled
        elif parts[start] in ("ai", "levels"):
            own, old_home = home().joinpath(*parts[start:]), Path(*path.parts[: start - len(parts)])
            moved = not os.path.lexists(path)
            copied = os.path.lexists(old_home / "campaign")  # Only campaigns held full paths of a home.
            if os.path.lexists(own) and (moved or copied):
                return own
    return path


def cache() -> Path:
    """The folder for compiled code. It may not exist yet."""
    return platformdirs.user_cache_path("waizards", appauthor=False)
