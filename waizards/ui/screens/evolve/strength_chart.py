"""The chart of the champions' strength, on which a generation is picked."""

from collections.abc import Sequence
from functools import partial

from waizards.errors import counted
from waizards.evolution.history import Point
from waizards.ui import theme
from waizards.ui.screens.evolve.charts import AXIS_HEIGHT, CachedChartLayer, Plot, draw_curve
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, heading

SHORTEST_SPAN = 10
RIPPLE_SECONDS = 1.2


class StrengthChart:
    def __init__(self, yardstick: str) -> None:
        self._yardstick = yardstick
        self._painting = CachedChartLayer()
        self._crowning = 0, -RIPPLE_SECONDS  # The newest, and when it was first seen.

    def draw(self, ui: Ui, box: Box, points: Sequence[Point], picked: int | None) -> int | None:
        """Returns the generation that is clicked."""
        top = box.cut_top(24, 8)
        heading(ui, top, "Strength", f"wins against {self._yardstick}")
        ui.tip(top, "All play the same matches, from both sides. A draw counts half. Above 50% it is ahead.")
        box.cut_top(4)
        box.cut_bottom(AXIS_HEIGHT)
        labels, scale = box.cut_left(40, 4), box.cut_right(52)
        newest = points[-1].generation if points else 0
        plot = Plot(box, max(SHORTEST_SPAN, newest))
        self._painting.draw(ui, box.inset(-2), newest, partial(_paint, ui, plot, points))
        for share in (0, 0.5, 1):
            label = Box(labels.x, plot.place(0, share)[1], labels.width, 0).inset(0, -9)
            ui.text(label, f"{share:.0%}", theme.QUIET, align="right")
        plot.draw_axis(ui)
        if not points:
            waiting = plot.box.inset().cut_top(plot.box.height / 2)
            ui.text(waiting, "The first generation is fighting it out.", theme.QUIET, align="centre")
            return None
        self._draw_tip(ui, plot, points[-1], scale.width)
        if picked is not None:
            _draw_mark(ui, plot, min(points, key=lambda point: abs(point.generation - picked)), theme.MANA)
        if (point := plot.pointed(ui, points)) is None:
            return None
        _draw_mark(ui, plot, point, theme.TEXT)
        about = f"Wins {point.strength:.0%} with {counted(point.blocks, 'block')}. Click to watch it."
        ui.tip(plot.box.inset(-8), about, title=f"Generation {point.generation}")
        return point.generation if ui.clicked(plot.box.inset(-8)) else None

    def _draw_tip(self, ui: Ui, plot: Plot, point: Point, room: float) -> None:
        """The present champion. A ripple greets a new one."""
        if point.crowned != self._crowning[0]:
            self._crowning = point.crowned, ui.time
        spot = Box(*plot.place(point.generation, point.strength), 0, 0)
        if (age := (ui.time - self._crowning[1]) / RIPPLE_SECONDS) < 1:
            reach = round(5 + 16 * age)
            ui.plate(spot.inset(-reach), None, theme.mix(theme.GOLD, theme.PANEL, round(age, 1)), reach)
            ui.animate()
        ui.plate(spot.inset(-5), theme.GOLD, radius=5)
        figure = Box(spot.x + 10, spot.y - 10, room, 20)
        ui.text(figure, f"{point.strength:.0%}", theme.GOLD, Face.STRONG, 17)


def _paint(ui: Ui, plot: Plot, points: Sequence[Point]) -> None:
    draw_curve(ui, plot, points)
    for share in (0, 0.5, 1):
        ui.fill(Box(*plot.place(0, share), plot.box.width, 1), theme.LINE)


def _draw_mark(ui: Ui, plot: Plot, point: Point, colour: theme.Colour) -> None:
    ui.fill(plot.upright(point.generation), colour)
    ui.plate(Box(*plot.place(point.generation, point.strength), 0, 0).inset(-5), colour, radius=5)
