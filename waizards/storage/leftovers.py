"""Clears away what earlier runs left behind: half-written files, and the engines of other versions."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from waizards.storage import places
from waizards.storage.files import TEMPORARY_FILES

HOUR = 3600
WEEK = 7 * 24 * HOUR


def clear_temporary_files() -> None:
    """Delete the files in the home that a killed program was writing. A newer one may still be in use."""
    with suppress(OSError):
        for path in places.home().rglob(TEMPORARY_FILES):
            if _age(path) > HOUR:
                path.unlink()


def clear_unused_engines(in_use: Path) -> None:
    """Mark one compiled engine as used now, and delete those that nothing has used for a week."""
    with suppress(OSError):
        os.utime(in_use)
        for folder in in_use.parent.glob("engine-*"):
            if _age(folder) > WEEK:
                shutil.rmtree(folder)


def _age(path: Path) -> float:
    return time.time() - path.lstat().st_mtime
