"""What a tab is, and which there are."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from waizards.sim import engine_loading
from waizards.ui.app_context import AppContext
from waizards.ui.widgets import Box, Ui

# In the tab bar's order. A tab's module is imported, and the tab built, when it is first shown.
TABS = {
    "Arena": "waizards.ui.screens.arena.tab:ArenaTab",
    "Campaign": "waizards.ui.screens.campaign.tab:CampaignTab",
    "Evolve": "waizards.ui.screens.evolve.tab:EvolveTab",
    "Workshop": "waizards.ui.screens.workshop.tab:WorkshopTab",
}


class Tab:
    """One screen of the window. The engine is loaded before any is built."""

    warm_up = staticmethod(engine_loading.warm_up)  # What each worker does when the tab is first shown.

    def __init__(self, app: AppContext) -> None:
        self.app = app

    @classmethod
    def open(cls, app: AppContext, payload: object) -> Self:
        tab = cls(app)
        if payload is not None:
            tab.receive(payload)
        return tab

    @property
    def caption(self) -> str:
        """For the window's title."""
        return ""

    @property
    def working(self) -> str:
        """What it is doing in the background, which the tab bar marks."""
        return ""

    def draw(self, ui: Ui, box: Box) -> None:
        """Called on every frame while this is the tab on show, and at least twice a second."""
        raise NotImplementedError

    def receive(self, payload: object) -> None:
        """Takes what another tab or a command sent with `app.go`."""

    def drop(self, paths: Sequence[Path]) -> None:
        """Takes files dropped on the window."""
        self.app.go("Arena", list(paths))

    def save(self) -> None:
        """Stores what would be lost. Called on leaving the tab, on quitting and after a crash."""
