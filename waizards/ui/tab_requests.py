"""Defines how a tab or a command asks a tab for something. Commands import this before pygame."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol


class TabRequest(Protocol):
    """A request asks a tab to show something. Each tab defines its own in its `request.py`."""

    @property
    def tab(self) -> str:
        """Return the name of the tab that handles this request."""


@dataclass(frozen=True)
class DroppedFiles:
    """This request hands files that were dropped on the window to a tab that can open them."""

    tab: str
    paths: list[Path]
