"""Defines what every screen may use of the running program."""

from pathlib import Path

from waizards.errors import BadInput
from waizards.jobs.worker_pool import Job, Workers
from waizards.storage.settings import Settings, load_settings
from waizards.ui import theme
from waizards.ui.sound import Sounds
from waizards.ui.tab_requests import TabRequest
from waizards.ui.widgets import Ui


class AppContext:
    """The context holds what all screens share. `App` adds the window, the tabs and the main loop."""

    def __init__(self, debug: bool) -> None:
        self.debug = debug
        self.ui = Ui(lambda name: self.sounds.play(name))
        try:
            self.settings = load_settings()
        except BadInput as error:
            self.settings = Settings()
            self.ui.toast(f"{error}. The usual settings apply, and the file is kept.", theme.DANGER)
        self.sounds = Sounds(self.settings.volume)
        self.workers = Workers()
        self.saving: list[Job[Path]] = []  # Files that workers are writing.
        self._next_tab: tuple[str, object] | None = None

    def go(self, target: str | TabRequest, payload: object = None) -> None:
        """Show a tab from the next frame on, given its name or a request for its `receive`."""
        if not isinstance(target, str):
            self._next_tab = target.tab, target
        elif payload is not None or self._next_tab is None or self._next_tab[0] != target:
            self._next_tab = target, payload
        self.ui.animate()
