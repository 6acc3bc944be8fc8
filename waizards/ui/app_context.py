"""Defines what every screen may use of the running program."""

from collections.abc import Callable
from pathlib import Path

from waizards.errors import BadInput
from waizards.jobs.spare_work import SpareWork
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
        self.workers, self.spare_work = Workers(), SpareWork()
        self.saving: list[Job[Path]] = []  # Files that workers are writing.
        self._next_tab: tuple[str, TabRequest | None] | None = None

    def go(self, target: str | TabRequest) -> None:
        """Show a tab from the next frame on, given its name or a request for its `receive`."""
        if not isinstance(target, str):
            self._next_tab = target.tab, target
        elif self._next_tab is None or self._next_tab[0] != target:  # Keep a request that is waiting.
            self._next_tab = target, None
        self.ui.animate()

    def save_in_background(self, write: Callable[..., Path], *arguments: object) -> None:
        """Have a worker call `write`, and say in a toast where the file went. Until then, quitting asks."""
        self.saving.append(self.workers.start(write, *arguments, done=self._announce_save))

    def _announce_save(self, job: Job[Path]) -> None:
        self.saving.remove(job)
        if job.value:
            self.ui.toast_saved(job.value)
        else:
            self.ui.show_error(job.error)
