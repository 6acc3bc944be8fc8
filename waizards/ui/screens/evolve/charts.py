"""What the charts share: generations across, and shares up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame

from waizards.evolution import history
from waizards.ui import theme
from waizards.ui.theme import Colour
from waizards.ui.widgets import Box, Point, Ui

AXIS_HEIGHT = 20


@dataclass(frozen=True)
class Plot:
    box: Box
    span: int  # The generation at the right edge. The left one is generation 0.

    def place(self, generation: float, share: float) -> Point:
        across = min(1, generation / self.span)
        return self.box.x + self.box.width * across, self.box.bottom - self.box.height * share

    def pointed(self, ui: Ui, points: Sequence[history.Point]) -> history.Point | None:
        """The point nearest the mouse, while that is over the plot."""
        if not points or not ui.hovered(self.box.inset(-8)):
            return None
        return min(points, key=lambda point: abs(self.place(point.generation, 0)[0] - ui.mouse[0]))

    def draw_axis(self, ui: Ui) -> None:
        foot = Box(self.box.x, self.box.bottom + 4, self.box.width, 18)
        foot.cut_left(ui.text(foot, "0", theme.QUIET), 6)
        foot.cut_right(ui.text(foot, f"{self.span:,}", theme.QUIET, align="right"), 6)
        if foot.width > ui.measure("generation"):
            ui.text(foot, "generation", theme.FAINT, align="centre")

    def upright(self, generation: float) -> Box:
        return Box(self.place(generation, 0)[0] - 0.5, self.box.y, 1, self.box.height)


class CachedChartLayer:
    """Part of a chart that changes only with each generation, and so is painted only then."""

    def __init__(self) -> None:
        self._key: object = None
        self._picture = pygame.Surface((0, 0))

    def draw(self, ui: Ui, box: Box, key: object, paint: Callable[[], object]) -> None:
        rect = ui.rect(box).clip(ui.surface.get_clip())
        if self._key == (key, rect):
            ui.surface.blit(self._picture, rect)
        else:
            paint()
            self._key, self._picture = (key, rect), ui.surface.subsurface(rect).copy()


def fill_below(ui: Ui, plot: Plot, edge: Sequence[Point], colour: Colour) -> None:
    corners = [(edge[0][0], plot.box.bottom), *edge, (edge[-1][0], plot.box.bottom)]
    pygame.draw.polygon(ui.surface, colour, list(map(ui.pixel, corners)))


def draw_curve(ui: Ui, plot: Plot, points: Sequence[history.Point], thickness: float = 2) -> None:
    """Of the champions' strength."""
    shares = [point.strength for point in points]
    bends = [
        point for at, point in enumerate(points) if shares[max(0, at - 1) : at + 2].count(point.strength) < 3
    ]
    edge = [plot.place(point.generation, point.strength) for point in bends]
    if edge:
        edge.insert(0, (plot.box.x, edge[0][1]))
        fill_below(ui, plot, edge, theme.mix(theme.PANEL, theme.GOLD, 0.16))
        ui.line(edge, theme.GOLD, thickness)
