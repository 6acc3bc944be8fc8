"""Keeps a picture of a part of a screen that seldom changes."""

from collections.abc import Callable

import pygame

from waizards.ui.widgets.box import Box
from waizards.ui.widgets.context import Ui


class CachedLayer:
    """A layer is painted only while its key changes, it is animated, or the mouse is using it."""

    def __init__(self) -> None:
        self._painted_for: object = None
        self._picture: pygame.Surface | None = None

    def draw(self, ui: Ui, box: Box, key: object, paint: Callable[[], object]) -> None:
        """Draw the box. `paint` must listen for no keys, and `key` must hold all that it shows."""
        rect = ui.rect(box).clip(ui.surface.get_clip())
        wanted = None if ui.hovered(box) or ui.held(box) else (key, rect, ui.scale)
        is_same, self._painted_for = self._is_same(wanted), wanted
        if is_same and self._picture:
            ui.surface.blit(self._picture, rect)
            return
        was_moving, ui.moving = ui.moving, False
        paint()
        self._picture = ui.surface.subsurface(rect).copy() if is_same and rect and not ui.moving else None
        ui.moving |= was_moving

    def _is_same(self, wanted: object) -> bool:
        return wanted is not None and wanted == self._painted_for
