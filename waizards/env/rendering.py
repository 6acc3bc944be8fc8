"""Shows an environment's matches, by playing them again with the actions that its agents took."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from waizards.sim.episodes import Episodes
from waizards.sim.match import Match

if TYPE_CHECKING:
    from waizards.ui.plain_view import PlainView, PlainWindow

Picture = NDArray[np.uint8]


class EpisodeRenderer:
    """A renderer loads pygame only when it is first asked to draw."""

    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        self._views: dict[int, tuple[tuple[int, int], PlainView]] = {}  # By place, with the match's identity.
        self._window: PlainWindow | None = None

    def picture(self, index: int) -> Picture:
        """Return the match in that place as it stands, as rows of red, green and blue."""
        view, tick = self._view(index)
        return view.picture_at(tick)

    def show_first(self) -> None:
        """Play the first match in a window, in real time, up to where it stands."""
        view, tick = self._view(0)
        from waizards.ui.plain_view import PlainWindow

        self._window = self._window or PlainWindow()
        self._window.play(view, tick)

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._views, self._window = {}, None

    def _view(self, index: int) -> tuple[PlainView, int]:
        from waizards.ui.plain_view import PlainView

        episodes = self._episodes
        number, tick = episodes.position(index)
        which = episodes.resets, number
        if index not in self._views or self._views[index][0] != which:
            self._views[index] = which, PlainView(Match(episodes.sides[number % 2], episodes.seed, number))
        _, view = self._views[index]
        view.match.overrides = episodes.overrides(index, view.match)
        return view, tick
