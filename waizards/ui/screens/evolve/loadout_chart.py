"""The chart of what the population carries: a band for each spell or passive, as thick as it is common."""

from collections.abc import Sequence
from functools import partial

from waizards.evolution.history import Mix, Point
from waizards.spellbook.book import NO_PASSIVE
from waizards.spellbook.describe import title
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.art.spell_styles import style_of
from waizards.ui.screens.evolve.charts import AXIS_HEIGHT, CachedChartLayer, Plot, fill_below
from waizards.ui.widgets import Box, Ui, heading, picker

KINDS = ("Basics", "Ultimates", "Passives")
MOST_COLUMNS = 40
KEY_LINE = 20


class LoadoutChart:
    def __init__(self) -> None:
        self.kind = "Ultimates"
        self._painting = CachedChartLayer()

    def draw(self, ui: Ui, box: Box, points: Sequence[Point]) -> None:
        top = box.cut_top(24, 8)
        choose = partial(setattr, self, "kind")
        picker(ui, top.cut_right(112, 8).inset(0, -2), self.kind, lambda: KINDS, choose, tip="What to chart")
        heading(ui, top, "Loadouts")
        ui.tip(top, "What the whole population carries. What wins spreads, and what loses dies out.")
        if not points:
            ui.plate(box, theme.VOID)
            ui.text(box, "Spells that win will spread here.", theme.QUIET, align="centre")
            return
        key = box.cut_right(min(184, box.width * 0.6))
        box.cut_right(8)
        box.cut_bottom(AXIS_HEIGHT)
        plot = Plot(box, points[-1].generation)
        self._painting.draw(ui, box, (plot.span, self.kind), partial(self._paint, ui, plot, points))
        plot.draw_axis(ui)
        pointed = plot.pointed(ui, points)
        if pointed:
            ui.fill(plot.upright(pointed.generation), theme.TEXT)
            ui.tip(box, f"Generation {pointed.generation}")
        commonest = sorted(self._mix(pointed or points[-1]).items(), key=lambda entry: -entry[1])
        for name, share in commonest[: int(key.height // KEY_LINE)]:
            _draw_entry(ui, key.cut_top(KEY_LINE), name, share)

    def _mix(self, point: Point) -> Mix:
        return (point.basics, point.ultimates, point.passives)[KINDS.index(self.kind)]

    def _paint(self, ui: Ui, plot: Plot, points: Sequence[Point]) -> None:
        shown = points[:: -(len(points) // MOST_COLUMNS + 1)][::-1]
        generations = [0, *(point.generation for point in shown)]
        mixes = [self._mix(point) for point in (points[0], *shown)]
        tops = [1.0] * len(mixes)
        with ui.clipped(plot.box):
            for name in sorted({name for mix in mixes for name in mix}):
                edge = list(map(plot.place, generations, tops))
                fill_below(ui, plot, edge, _colour(name))
                ui.line(edge, theme.PANEL)
                tops = [max(0, top - mix.get(name, 0)) for top, mix in zip(tops, mixes, strict=True)]


def _colour(name: str) -> theme.Colour:
    return theme.LINE if name == NO_PASSIVE else theme.mix(theme.PANEL, style_of(name).colour, 0.75)


def _draw_entry(ui: Ui, box: Box, name: str, share: float) -> None:
    ui.tip(box, f"{title(name)}: {share:.0%}")
    ui.plate(box.cut_left(6, 4).inset(0, 3), _colour(name), radius=2)
    picture = box.cut_left(16, 4)
    if name != NO_PASSIVE:
        ui.picture(picture, partial(icon, name))
    ui.text(box.cut_right(36), f"{share:.0%}", theme.QUIET, align="right")
    ui.text(box, title(name))
