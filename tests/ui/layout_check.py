"""Finds the faults of a frame's layout: text that is cut off or covered, and wizards that are covered."""

from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple

import pygame
import pytest

from waizards.sim.frames import Status
from waizards.ui import theme
from waizards.ui.battle.view import BattleView
from waizards.ui.theme import Face
from waizards.ui.widgets import Scroll, Ui
from waizards.ui.widgets.cached_layer import CachedLayer
from waizards.ui.widgets.canvas import SMALLEST_SIZE
from waizards.ui.widgets.notices import Toast


class Drawn(NamedTuple):
    kind: str  # One of text, button, shape and wizard.
    name: str
    rect: pygame.Rect


# The pairs that must not overlap, with the one that is drawn first on the left.
APART = {
    ("text", "text"), ("text", "shape"), ("button", "button"), ("wizard", "text"), ("wizard", "shape"),
}  # fmt: skip


def layout_faults(driver, size=SMALLEST_SIZE):
    """Draw a frame in a window of that size, and return a sentence for each fault.

    With a dialog open, only that is looked at.
    """
    driver.app.window._window.size = size
    driver.post(pygame.WINDOWLEAVE)  # So that no tooltip shows.
    driver.settle(2)
    driver.step(3, seconds=0.1)  # Dialogs slide in.
    assert driver.app.ui.surface.size == size
    with pytest.MonkeyPatch.context() as patch:
        frame = FrameRecord(driver.app.ui, patch)
        driver.settle()
    faults = frame.faults
    for under, over in combinations(frame.drawn, 2):
        if under.rect.colliderect(over.rect) and is_fault(under, over) and not frame.pops_up(over, under):
            faults.append(f"{over.kind} {over.name!r} at {over.rect} overlaps {under.kind} {under.name!r}")
    return faults


def is_fault(under, over):
    kinds = under.kind, over.kind
    if set(kinds) == {"text", "button"}:  # A button's own label lies within it.
        return not (under.rect.contains(over.rect) or over.rect.contains(under.rect))
    is_nested = kinds == ("button", "button") and under.rect.contains(over.rect)
    return kinds in APART and not is_nested


class FrameRecord:
    """The record notes what a `Ui` draws, in order and in pixels."""

    def __init__(self, ui, patch):
        self.ui, self.drawn, self.faults = ui, [], []
        self.popups, self._scrolling = [], 0
        for owner, name in (
            *((Ui, name) for name in ("text", "paragraph", "rounded", "hover_fade", "covered")),
            (BattleView, "_draw_field"),
        ):
            patch.setattr(owner, name, self._noting(getattr(owner, name), getattr(self, name)))
        patch.setattr(Scroll, "area", self._counting(Scroll.area))
        patch.setattr(CachedLayer, "_is_same", lambda *_: False)
        if ui.dialogs:  # A tall dialog may reach into the footer, but its content does not.
            patch.setattr(Toast, "draw", lambda *_: None)

    def pops_up(self, over, under):
        """Return whether that is part of a list that opens over the editor's text."""
        return under.kind == "text" and any(popup.contains(over.rect) for popup in self.popups)

    def _noting(self, method, note):
        def noted(owner, *arguments, **options):
            if self.ui.live and isinstance(owner, Ui):
                note(*arguments, **options)
            result = method(owner, *arguments, **options)
            if self.ui.live and isinstance(owner, BattleView):
                note(owner)
            return result

        return noted

    def _counting(self, area):
        @contextmanager
        def counted(*arguments):
            with area(*arguments) as content:
                self._scrolling += 1
                yield content
                self._scrolling -= 1

        return counted

    def _add(self, kind, name, rect):
        self.drawn.append(Drawn(kind, name, rect.clip(self.ui.surface.get_clip())))

    def text(self, box, text, colour=theme.TEXT, face=Face.LABEL, size=14, align="left"):
        ui, rect, clip = self.ui, self.ui.rect(box), self.ui.surface.get_clip()
        if not text.strip() or (self._scrolling and not ui.shows(box)):
            return
        shown = theme.shorten(text, face, ui.px(size), rect.width)
        if shown != theme.printable(text):
            self.faults.append(f"{text!r} is shortened")
        picture = theme.render(shown, face, ui.px(size), colour)
        anchor = {"left": "midleft", "centre": "center", "right": "midright"}[align]
        ink = picture.get_bounding_rect(128).move(picture.get_rect(**{anchor: getattr(rect, anchor)}).topleft)
        ink = ink.inflate(-2, -2)
        if ink.left < clip.left or ink.right > clip.right or not (self._scrolling or clip.contains(ink)):
            self.faults.append(f"{text!r} is cut off")
        self._add("text", text, ink)

    def paragraph(self, box, text, colour=None, face=Face.LABEL, size=14, align=None, gap=0):
        if self.ui.paragraph_height(text, box.width, face, size) > box.height + 1:
            self.faults.append(f"{text!r} loses its last lines")

    def rounded(self, box, fill, border=None, radius=6, opacity=1, thickness=1):
        is_dimming = (
            opacity < 1
            and border is None
            and not any(
                each.kind == "wizard" and each.rect.colliderect(self.ui.rect(box)) for each in self.drawn
            )
        )
        if fill and not is_dimming:
            self._add("shape", "", self.ui.rect(box))

    def covered(self, box):
        self.popups.append(self.ui.rect(box))

    def hover_fade(self, box):
        self._add("button", "", self.ui.rect(box).inflate(-2, -2))

    def _draw_field(self, view):
        for number, wizard in enumerate(view.playback.frame.wizards):
            if not wizard.status & Status.GONE:
                tile = view.playback.field.camera.tile_rect(round(wizard.x), round(wizard.y))
                self._add("wizard", str(number), tile)
