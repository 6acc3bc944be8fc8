"""Opening the window for a command, and what happens if it crashes."""

import logging
import os
import platform
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from waizards.errors import BadInput
from waizards.storage import places
from waizards.storage.files import write_text


def open_window(tab: str = "Arena", payload: object = None) -> None:
    """Runs until the player quits."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from waizards.ui.app import App

    debug = os.environ.get("WAIZARDS_DEBUG") == "1"
    logging.basicConfig(format="%(relativeCreated)6d ms %(name)s: %(message)s")
    logging.getLogger("waizards").setLevel(logging.DEBUG if debug else logging.WARNING)
    app = App(tab, payload, debug)
    try:
        app.run()
    except KeyboardInterrupt:
        app.save()
    except Exception:
        trace = traceback.format_exc()
        saved = "\n".join(app.save()) or "Your work is saved."
        message = f"WAIzards met an unexpected error and has to close.\n{saved}\n{_write_log(trace)}"
        print(message, file=sys.stderr)
        app.window.alert(message)
        sys.exit(1)
    finally:
        app.close()


def _write_log(trace: str) -> str:
    """Says where the log is, or failing that, what would have been in it."""
    name = f"crash-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}.log"
    for folder in (places.home() / "logs", Path(tempfile.gettempdir())):
        with suppress(BadInput):
            write_text(folder / name, f"Python {sys.version} on {platform.platform()}\n{trace}")
            return f"The details are in {folder / name}"
    return trace
