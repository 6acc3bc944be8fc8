"""Opens the window for a command, and saves the player's work if it crashes."""

import logging
import os
import sys
import traceback

from waizards.storage.crashes import write_log
from waizards.ui.tab_requests import TabRequest


def open_window(start: str | TabRequest = "Arena") -> None:
    """Run the window until the player quits."""
    from waizards.ui.app import App

    debug = os.environ.get("WAIZARDS_DEBUG") == "1"
    logging.basicConfig(format="%(relativeCreated)6d ms %(name)s: %(message)s")
    logging.getLogger("waizards").setLevel(logging.DEBUG if debug else logging.WARNING)
    app = App(start, debug)
    try:
        app.run()
    except KeyboardInterrupt:
        app.save()
    except Exception:
        trace = traceback.format_exc()
        saved = "\n".join(app.save()) or "Your work is saved."
        message = f"WAIzards met an unexpected error and has to close.\n{saved}\n{write_log(trace)}"
        print(message, file=sys.stderr)
        app.window.alert(message)
        sys.exit(1)
    finally:
        app.close()
