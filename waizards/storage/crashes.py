"""The log of an error that nobody expected."""

import os
import platform
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from waizards.errors import BadInput
from waizards.storage import places
from waizards.storage.files import write_text


def write_log(trace: str) -> str:
    """Says where the log is, or failing that, what would have been in it."""
    name = f"crash-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}.log"
    for folder in (_logs, tempfile.gettempdir):
        with suppress(BadInput, OSError):  # On a full disk, even asking for a temporary folder fails.
            write_text(
                path := Path(folder(), name), f"Python {sys.version} on {platform.platform()}\n{trace}"
            )
            return f"The details are in {path}"
    return trace


def _logs() -> str:
    return str(places.home() / "logs")
