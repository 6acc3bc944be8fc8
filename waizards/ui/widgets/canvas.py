"""Draws shapes and text in logical units, at the window's real resolution."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Literal

import pygame

from waizards.ui import theme
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets.box import Box, Point
from waizards.ui.widgets.button_icons import glyph
from waizards.ui.widgets.rounded_rectangles import draw_rounded, fill_rectangle, rectangle_picture

Align = Literal["left", "centre", "right"]

USUAL_SIZE = 1280, 720
SMALLEST_SIZE = 1024, 600
LARGEST_KEPT_AREA = 16_000  # In pixels. A smaller rounded rectangle is quicker to draw from a picture.
SMALLEST_TYPE = 10
LEADING = 1.4  # A line's height, as a multiple of its type size.


def darken(picture: pygame.Surface, share: float) -> None:
    """Take that share of a picture's brightness."""
    if share > 0:
        picture.fill([round(255 * (1 - share))] * 3, special_flags=pygame.BLEND_RGB_MULT)


class Canvas:
    """A canvas scales units to pixels. Its `screen` is at least 1024 by 600 units of a pixel or more."""

    def __init__(self) -> None:
        self.draw_on(pygame.Surface((1, 1)))

    def draw_on(self, surface: pygame.Surface, density: float = 1) -> None:
        """Use that surface from now on. `density` is the display's pixels per point."""
        self.surface = surface
        usual = min(surface.width / USUAL_SIZE[0], surface.height / USUAL_SIZE[1])
        largest = min(surface.width / SMALLEST_SIZE[0], surface.height / SMALLEST_SIZE[1])
        self.scale = max(1, usual, min(density, largest))
        width, height = surface.width / self.scale, surface.height / self.scale
        self.screen = Box(0, 0, max(width, SMALLEST_SIZE[0]), max(height, SMALLEST_SIZE[1]))

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixel(self, point: Point) -> tuple[int, int]:
        return self.px(point[0]), self.px(point[1])

    def rect(self, box: Box) -> pygame.Rect:
        """Return the box in real pixels, for drawing on `surface` directly."""
        scale = self.scale  # As `px`, without its calls: all drawing passes through here.
        left, top = round(box.x * scale), round(box.y * scale)
        right, bottom = round((box.x + box.width) * scale), round((box.y + box.height) * scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    def box(self, rect: pygame.Rect) -> Box:
        return Box(*(length / self.scale for length in rect))

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """Limit drawing, and pointing with the mouse, to the box."""
        outer = self.surface.get_clip()
        self.surface.set_clip(outer.clip(self.rect(box)))
        try:
            yield
        finally:
            self.surface.set_clip(outer)

    def shows(self, box: Box) -> bool:
        """Return whether any of the box lies inside the clip."""
        return self.surface.get_clip().colliderect(self.rect(box))

    def rounded(
        self,
        box: Box,
        fill: Colour | None,
        border: Colour | None = None,
        radius: float = 6,
        opacity: float = 1,
        thickness: float = 1,
    ) -> None:
        """Draw a rounded rectangle."""
        rect, shape = self.rect(box), (fill, border, self.px(radius), max(1, int(thickness * self.scale)))
        if rect.width <= 0 or rect.height <= 0:
            return
        if opacity >= 1 and rect.width * rect.height > LARGEST_KEPT_AREA:
            draw_rounded(self.surface, rect, *shape)
        else:
            picture = rectangle_picture(rect.size, *shape)
            picture.set_alpha(round(255 * min(1, opacity)))
            self.surface.blit(picture, rect)

    def fill(self, box: Box, colour: Colour) -> None:
        fill_rectangle(self.surface, colour, self.rect(box).clip(self.surface.get_clip()))

    def line(self, points: Sequence[Point], colour: Colour, thickness: float = 1) -> None:
        pixels = list(map(self.pixel, points))
        for start, end in pairwise(pixels):
            pygame.draw.aaline(self.surface, colour, start, end, max(1, self.px(thickness)))

    def picture(self, box: Box, make: Callable[[int], pygame.Surface]) -> None:
        """Centre the square picture that `make` returns for the box's shorter side in pixels."""
        picture = make(max(1, self.px(min(box.width, box.height))))
        self.surface.blit(picture, picture.get_rect(center=self.rect(box).center))

    def glyph(self, box: Box, name: str, colour: Colour = theme.TEXT, size: float = 18) -> None:
        self.picture(box.centred(size, size), lambda side: glyph(name, side, colour))

    def measure(self, text: str, face: Face = Face.LABEL, size: float = 14) -> float:
        """Return the width of a box that just fits the text."""
        return (theme.measure(text, face, self.px(size)) + 1) / self.scale

    def fitting_size(self, text: str, width: float, face: Face = Face.LABEL, size: int = 14) -> int:
        """Return the largest type size, up to that one, at which the text fits the width."""
        sizes = range(size, SMALLEST_TYPE, -1)
        return next((each for each in sizes if self.measure(text, face, each) <= width), SMALLEST_TYPE)

    def text(
        self,
        box: Box,
        text: str,
        colour: Colour = theme.TEXT,
        face: Face = Face.LABEL,
        size: float = 14,
        align: Align = "left",
    ) -> float:
        """Draw one line, centred vertically and shortened to fit the box, and return its width."""
        rect, pixels = self.rect(box), self.px(size)
        picture = theme.render(theme.shorten(text, face, pixels, rect.width), face, pixels, colour)
        spare = rect.width - picture.width
        left = rect.x + (0 if align == "left" else spare if align == "right" else spare // 2)
        self.surface.blit(picture, (left, rect.centery - picture.height // 2))
        return picture.width / self.scale

    def wrap(self, text: str, width: float, face: Face = Face.LABEL, size: float = 14) -> tuple[str, ...]:
        return theme.wrap(text, face, self.px(size), self.px(width) - 1)

    def paragraph_height(self, text: str, width: float, face: Face = Face.LABEL, size: float = 14) -> float:
        return len(self.wrap(text, width, face, size)) * round(size * LEADING)

    def paragraph(
        self,
        box: Box,
        text: str,
        colour: Colour = theme.TEXT,
        face: Face = Face.LABEL,
        size: float = 14,
        align: Align = "left",
        gap: float = 0,
    ) -> None:
        """Draw wrapped text, and cut its lines and then `gap` off the top of the box."""
        height = round(size * LEADING)
        for line in self.wrap(text, box.width, face, size):
            if box.height > height - 1:
                self.text(box.cut_top(height), line, colour, face, size, align)
        box.cut_top(gap)
