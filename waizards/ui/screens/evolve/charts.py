"""Draws a run's two charts by generation: the champion's strength, and the population's loadouts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from waizards.errors import counted
from waizards.evolution.run import HistoryPoint, Shares
from waizards.spellbook.book import NO_PASSIVE
from waizards.spellbook.describe import title
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.art.spell_styles import style_of
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Point, Ui
from waizards.ui.widgets.cached_layer import CachedLayer

SHORTEST_SPAN = 10
RIPPLE_SECONDS = 1.2
KINDS = ("Basics", "Ultimates", "Passives")
STRENGTH_TIP = "All play the same matches, from both sides. A draw counts half. Above 50% it is ahead."
LOADOUTS_TIP = "What the whole population carries. What wins spreads, and what loses dies out."
MOST_COLUMNS = 40
KEY_LINE = 20
AXIS_HEIGHT = 20


@dataclass(frozen=True)
class Plot:
    box: Box
    span: int  # The generation at the right edge. The left one is generation 0.

    def place(self, generation: float, share: float) -> Point:
        across = min(1, generation / self.span)
        return self.box.x + self.box.width * across, self.box.bottom - self.box.height * share

    def pointed(self, ui: Ui, points: Sequence[HistoryPoint]) -> HistoryPoint | None:
        """Return the point nearest the mouse, while that is over the plot."""
        if not points or not ui.hovered(self.box.inset(-8)):
            return None
        return min(points, key=lambda point: abs(self.place(point.generation, 0)[0] - ui.mouse[0]))

    def draw_axis(self, ui: Ui) -> None:
        foot = Box(self.box.x, self.box.bottom + 4, self.box.width, 18)
        foot.cut_left(ui.text(foot, "0", theme.QUIET), 6)
        foot.cut_right(ui.text(foot, f"{self.span:,}", theme.QUIET, align="right"), 6)
        if foot.width > ui.measure("generation"):
            ui.text(foot, "generation", theme.FAINT, align="centre")

    def vertical_line(self, generation: float) -> Box:
        return Box(self.place(generation, 0)[0] - 0.5, self.box.y, 1, self.box.height)


def _fill_below(ui: Ui, plot: Plot, edge: Sequence[Point], colour: Colour) -> None:
    corners = [(edge[0][0], plot.box.bottom), *edge, (edge[-1][0], plot.box.bottom)]
    pygame.draw.polygon(ui.surface, colour, list(map(ui.pixel, corners)))


def draw_curve(ui: Ui, plot: Plot, points: Sequence[HistoryPoint], thickness: float = 2) -> None:
    """Draw the champions' strength as a filled line."""
    shares = [point.strength for point in points]
    bends = [
        point for at, point in enumerate(points) if shares[max(0, at - 1) : at + 2].count(point.strength) < 3
    ]
    edge = [plot.place(point.generation, point.strength) for point in bends]
    if edge:
        edge.insert(0, (plot.box.x, edge[0][1]))
        _fill_below(ui, plot, edge, theme.mix(theme.PANEL, theme.GOLD, 0.16))
        ui.line(edge, theme.GOLD, thickness)


class StrengthChart:
    def __init__(self, references: str) -> None:
        self._references_name = references
        self._layer = CachedLayer()
        self._newest = 0, -RIPPLE_SECONDS  # The newest, and when it was first seen.

    def draw(self, ui: Ui, box: Box, points: Sequence[HistoryPoint], picked: int | None) -> int | None:
        """Draw the chart, and return the generation that is clicked."""
        top = box.cut_top(18, 10)
        ui.text(top, f"Wins against {self._references_name}", theme.QUIET, size=13, align="centre")
        ui.tip(top, STRENGTH_TIP)
        box.cut_bottom(AXIS_HEIGHT)
        labels, scale = box.cut_left(34, 4), box.cut_right(56)
        newest = points[-1].generation if points else 0
        plot = Plot(box, max(SHORTEST_SPAN, newest))
        self._layer.draw(ui, box.inset(-2), newest, partial(self._paint, ui, plot, points))
        for share in (0, 0.5, 1):
            label = Box(labels.x, plot.place(0, share)[1], labels.width, 0).inset(0, -9)
            ui.text(label, f"{share:.0%}", theme.QUIET, size=12, align="right")
        plot.draw_axis(ui)
        if not points:
            waiting = plot.box.inset().cut_top(plot.box.height / 2)
            ui.text(waiting, "The first generation is fighting.", theme.QUIET, align="centre")
            return None
        self._draw_newest(ui, plot, points[-1], scale.width)
        if picked is not None:
            _draw_mark(ui, plot, min(points, key=lambda point: abs(point.generation - picked)), theme.MANA)
        if (point := plot.pointed(ui, points)) is None:
            return None
        _draw_mark(ui, plot, point, theme.TEXT)
        about = f"Wins {point.strength:.0%} with {counted(point.blocks, 'block')}. Click to watch it."
        ui.tip(plot.box.inset(-8), about, title=f"Generation {point.generation}")
        return point.generation if ui.clicked(plot.box.inset(-8)) else None

    def _paint(self, ui: Ui, plot: Plot, points: Sequence[HistoryPoint]) -> None:
        draw_curve(ui, plot, points)
        for share in (0, 0.5, 1):
            ui.fill(Box(*plot.place(0, share), plot.box.width, 1), theme.LINE)

    def _draw_newest(self, ui: Ui, plot: Plot, point: HistoryPoint, room: float) -> None:
        """Mark the present champion, with a ripple when it is new."""
        if point.crowned != self._newest[0]:
            self._newest = point.crowned, ui.time
        spot = Box(*plot.place(point.generation, point.strength), 0, 0)
        if (age := (ui.time - self._newest[1]) / RIPPLE_SECONDS) < 1:
            reach = round(5 + 16 * age)
            ui.rounded(spot.inset(-reach), None, theme.mix(theme.GOLD, theme.PANEL, round(age, 1)), reach)
            ui.animate()
        ui.rounded(spot.inset(-5), theme.GOLD, radius=5)
        figure = Box(spot.x + 10, spot.y - 10, room, 20)
        ui.text(figure, f"{point.strength:.0%}", theme.GOLD, Face.STRONG, 17)


def _draw_mark(ui: Ui, plot: Plot, point: HistoryPoint, colour: theme.Colour) -> None:
    ui.fill(plot.vertical_line(point.generation), colour)
    ui.rounded(Box(*plot.place(point.generation, point.strength), 0, 0).inset(-5), colour, radius=5)


class LoadoutChart:
    def __init__(self) -> None:
        self._layer = CachedLayer()

    def draw(self, ui: Ui, box: Box, points: Sequence[HistoryPoint], kind: str) -> None:
        """Draw the shares of one of the `KINDS`."""
        if not points:
            ui.rounded(box, theme.DARK)
            ui.text(box, "Spells that win will spread here.", theme.QUIET, align="centre")
            return
        key = box.cut_right(min(184, box.width * 0.6))
        box.cut_right(8)
        box.cut_bottom(AXIS_HEIGHT)
        plot = Plot(box, points[-1].generation)
        self._layer.draw(ui, box, (plot.span, kind), partial(self._paint, ui, plot, points, kind))
        plot.draw_axis(ui)
        pointed = plot.pointed(ui, points)
        if pointed:
            ui.fill(plot.vertical_line(pointed.generation), theme.TEXT)
            ui.tip(box, f"Generation {pointed.generation}")
        commonest = sorted(_shares(pointed or points[-1], kind).items(), key=lambda entry: -entry[1])
        for name, share in commonest[: int(key.height // KEY_LINE)]:
            _draw_entry(ui, key.cut_top(KEY_LINE), name, share)

    def _paint(self, ui: Ui, plot: Plot, points: Sequence[HistoryPoint], kind: str) -> None:
        shown = points[:: -(len(points) // MOST_COLUMNS + 1)][::-1]
        generations = [0, *(point.generation for point in shown)]
        mixes = [_shares(point, kind) for point in (points[0], *shown)]
        tops = [1.0] * len(mixes)
        with ui.clipped(plot.box):
            for name in sorted({name for mix in mixes for name in mix}):
                edge = list(map(plot.place, generations, tops))
                _fill_below(ui, plot, edge, _colour(name))
                ui.line(edge, theme.PANEL)
                tops = [max(0, top - mix.get(name, 0)) for top, mix in zip(tops, mixes, strict=True)]


def _shares(point: HistoryPoint, kind: str) -> Shares:
    return (point.basics, point.ultimates, point.passives)[KINDS.index(kind)]


def _colour(name: str) -> theme.Colour:
    return theme.LINE if name == NO_PASSIVE else theme.mix(theme.PANEL, style_of(name).colour, 0.75)


def _draw_entry(ui: Ui, box: Box, name: str, share: float) -> None:
    ui.tip(box, f"{title(name)}: {share:.0%}")
    ui.rounded(box.cut_left(6, 4).inset(0, 3), _colour(name), radius=2)
    picture = box.cut_left(16, 4)
    if name != NO_PASSIVE:
        ui.picture(picture, partial(icon, name))
    ui.text(box.cut_right(36), f"{share:.0%}", theme.QUIET, align="right")
    ui.text(box, title(name))
