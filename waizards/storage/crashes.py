"""Writes the log of an unexpected error."""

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
    """Write the trace to a new log and return a sentence that says where, or the trace if that fails."""
    name = f"crash-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}.log"
    for folder in (lambda: places.home() / "logs", tempfile.gettempdir):
        with suppress(BadInput, OSError):  # On a full disk, even asking for a temporary folder fails.
            path = Path(str(folder()), name)
            write_text(path, f"Python {sys.version} on {platform.platform()}\n{trace}")
            return f"The details are in {path}"
    return trace
