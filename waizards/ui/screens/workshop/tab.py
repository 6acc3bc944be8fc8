"""Draws the Workshop's row of pages, and switches between them."""

import pkgutil
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from waizards.ui.app_context import AppContext
from waizards.ui.screens.workshop.request import PageRequest
from waizards.ui.tab import Tab
from waizards.ui.tab_requests import TabRequest
from waizards.ui.widgets import Box, Ui, segments

# In the row's order. A page's module is imported, and the page built, when it is first shown.
PAGES = {
    "Scripts": "waizards.ui.screens.workshop.scripts.page:ScriptsPage",
    "Trials": "waizards.ui.screens.workshop.trials.page:TrialsPage",
    "Levels": "waizards.ui.screens.workshop.painter.page:LevelsPage",
}
PAGE_WIDTH = 84


class Page(Tab):
    """A page is a tab within the Workshop."""

    def draw_tools(self, ui: Ui, box: Box) -> None:
        """Fill the rest of the row of pages. It is called before `draw`."""


class WorkshopTab(Tab):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.pages: dict[str, Page] = {}
        self.showing = next(iter(PAGES))

    @classmethod
    def open(cls, app: AppContext, request: TabRequest | None) -> Self:
        tab = cls(app)
        tab.receive(request or PageRequest(tab.showing))
        return tab

    @property
    def page(self) -> Page:
        return self.pages[self.showing]

    @property
    def caption(self) -> str:
        return self.page.caption

    def receive(self, request: TabRequest) -> None:
        name = request.page if isinstance(request, PageRequest) else "Scripts"
        if name not in self.pages:
            self.pages[name] = pkgutil.resolve_name(PAGES[name]).open(self.app, request)
        else:
            self.pages[name].receive(request)
        if name != self.showing and self.showing in self.pages:
            with self.app.ui.showing_errors():
                self.page.save()
        self.showing = name

    def drop(self, paths: Sequence[Path]) -> None:
        self.page.drop(paths)

    def save(self) -> None:
        # The page on show first: the others saved when they were left.
        for page in sorted(self.pages.values(), key=lambda page: page is not self.page):
            page.save()

    def draw(self, ui: Ui, box: Box) -> None:
        top, names = box.cut_top(32, 8), list(PAGES)
        chosen = segments(ui, top.cut_left(PAGE_WIDTH * len(names), 12), names, names.index(self.showing))
        if names[chosen] != self.showing:
            self.app.go(PageRequest(names[chosen]))
        with ui.showing_errors():
            self.page.draw_tools(ui, top)
        self.page.draw(ui, box)
