"""Defines the base class of tabs, and lists the tabs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from waizards.sim import engine_loading
from waizards.ui.app_context import AppContext
from waizards.ui.tab_requests import DroppedFiles, TabRequest
from waizards.ui.widgets import Box, Ui

# In the tab bar's order. A tab's module is imported, and the tab built, when it is first shown.
TABS = {
    "Arena": "waizards.ui.screens.arena.tab:ArenaTab",
    "Campaign": "waizards.ui.screens.campaign.tab:CampaignTab",
    "Evolve": "waizards.ui.screens.evolve.tab:EvolveTab",
    "Workshop": "waizards.ui.screens.workshop.tab:WorkshopTab",
}


class Tab:
    """A tab is one screen of the window. The engine is loaded before any tab is built."""

    warm_up = staticmethod(engine_loading.warm_up)  # What each worker does when the tab is first shown.

    def __init__(self, app: AppContext) -> None:
        self.app = app

    @classmethod
    def open(cls, app: AppContext, request: TabRequest | None) -> Self:
        tab = cls(app)
        if request is not None:
            tab.receive(request)
        return tab

    @property
    def caption(self) -> str:
        """Return the text for the window's title."""
        return ""

    @property
    def working(self) -> str:
        """Return what the tab is doing in the background, if anything. The tab bar marks it."""
        return ""

    def draw(self, ui: Ui, box: Box) -> None:
        """Draw the tab. It is called on every frame while the tab is shown, at least twice a second."""
        raise NotImplementedError

    def receive(self, request: TabRequest) -> None:
        """Handle a request that was sent with `app.go`."""

    def drop(self, paths: Sequence[Path]) -> None:
        """Handle files that were dropped on the window."""
        self.app.go(DroppedFiles("Arena", list(paths)))

    def save(self) -> None:
        """Store unsaved work. It is called on leaving the tab, on quitting and after a crash."""
