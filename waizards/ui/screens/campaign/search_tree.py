"""Draws the advisor's search as a tree: this move, the next shop, and the battle."""

from waizards.campaign.ai.advisor import Advice, Branch, Option
from waizards.campaign.ai.round_game import Forecast
from waizards.campaign.ai.search import Outlook
from waizards.campaign.rules.units import OwnedUnit
from waizards.errors import counted
from waizards.ui import theme
from waizards.ui.screens.campaign.unit_drawing import draw_portrait
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets import Box, Dialog, Point, Scroll, Ui
from waizards.ui.widgets.scrolling import BAR_WIDTH
from waizards.ui.win_rate_display import rate_colour

OUTLOOKS = {
    Outlook.EXPECTED: ("Expected", "A move is judged by the mean over all the shops that may come next."),
    Outlook.WORST: ("Worst case", "A move is judged by the worst shop that may come next: minimax proper."),
}
ABOUT_PLACE = "Where you finish on average if you go on following the advice, orders too. Lower is better."
LEAF_HEIGHT = 28
OPTION_GAP = 12
OPTION_WIDTH, BRANCH_WIDTH, EDGE_WIDTH = 232, 256, 40
LEAF_TITLES = ("Battle", "Place if won", "If lost", "Avg. place")


class SearchTree(Dialog):
    title = "The advisor's tree"

    def __init__(self, advice: Advice, outlook: Outlook) -> None:
        self.advice, self.outlook = advice, outlook
        self._heights = [
            max(1.5, len(option.branches)) * LEAF_HEIGHT + OPTION_GAP for option in advice.options
        ]
        self.size = 976, 144 + sum(self._heights)
        self._scroll = Scroll()

    def draw(self, ui: Ui, box: Box) -> None:
        advice = self.advice
        effort = f"It looked {counted(advice.depth, 'shop')} deep, at {counted(advice.nodes, 'move')}."
        ui.text(box.cut_top(20, 8), f"{OUTLOOKS[self.outlook][1]} {effort}", theme.QUIET)
        move, shop, battle = _levels(box.cut_top(24, 4), box.width)
        ui.text(move, "Your move now", theme.GOLD)
        if any(option.branches for option in advice.options):
            ui.text(shop, "At the next shop, and how often", theme.GOLD)
        for title, cell in zip(LEAF_TITLES, battle.inset(6, 0).columns(len(LEAF_TITLES), 0), strict=True):
            ui.text(cell, title, theme.GOLD, align="right")
        with self._scroll.area(ui, box, sum(self._heights)) as content:
            for option, height in zip(advice.options, self._heights, strict=True):
                self._draw_option(
                    ui, *_levels(content.cut_top(height - OPTION_GAP, OPTION_GAP), box.width), option
                )
        if ui.key("T"):
            self.close(ui)

    def _draw_option(self, ui: Ui, move: Box, shop: Box, battle: Box, option: Option) -> None:
        node, ink = move.centred(move.width, 40), theme.ARCANE if option is self.advice.best else theme.LINE
        count = len(option.branches)
        if not count:
            leaf = battle.centred(battle.width, LEAF_HEIGHT - 2)
            _draw_edge(ui, node, leaf, ink)
            _draw_forecast(ui, leaf, option.forecast)
        lines, leaves = (
            level.centred(level.width, count * LEAF_HEIGHT).rows(count, 2) for level in (shop, battle)
        )
        for branch, line, leaf in zip(option.branches, lines, leaves, strict=True):
            decides = self.outlook is Outlook.WORST and line is lines[-1]
            _draw_edge(ui, node, line, theme.DANGER if decides else ink)
            _draw_edge(ui, line, leaf, theme.DANGER if decides else ink)
            _draw_branch(ui, line, branch, decides)
            _draw_forecast(ui, leaf, branch.forecast)
        ui.rounded(node, theme.RAISED, ink)
        ui.tip(node, f"{option.reason} {option.steps}", title=option.label)
        inside = node.inset(10, 0)
        inside.cut_right(ui.text(inside, f"{option.place:.2f}", face=Face.STRONG, align="right"), 6)
        ui.text(inside, option.label)


def _levels(line: Box, width: float) -> tuple[Box, Box, Box]:
    """Cut a line into the tree's three levels, which keep their places with or without a scroll bar."""
    line.width = width - BAR_WIDTH
    return line.cut_left(OPTION_WIDTH, EDGE_WIDTH), line.cut_left(BRANCH_WIDTH, EDGE_WIDTH / 2), line


def _draw_branch(ui: Ui, box: Box, branch: Branch, decides: bool) -> None:
    ui.rounded(box, mix(theme.PANEL, theme.RAISED, 0.7), theme.DANGER if decides else None, radius=4)
    ui.tip(box, f"The best move in {branch.share:.0%} of shops." + " It is the worst case." * decides)
    inside = box.inset(6, 0)
    ui.text(inside.cut_right(40, 4), f"{branch.share:.0%}", theme.QUIET, align="right")
    face = inside.cut_left(26, 6)
    if branch.buys:
        draw_portrait(ui, face, OwnedUnit(branch.buys))
    ui.text(inside, branch.label)


def _draw_forecast(ui: Ui, box: Box, forecast: Forecast) -> None:
    ui.rounded(box, mix(theme.PANEL, theme.RAISED, 0.7), radius=4)
    chance, won, lost, place = box.inset(6, 0).columns(len(LEAF_TITLES), 0)
    ui.tip(box, ABOUT_PLACE)
    ui.tip(chance, "Your chance in the next battle, after the rest of this round's shopping.")
    ui.text(chance, f"{forecast.chance:.0%} to win", rate_colour(forecast.chance), align="right")
    ui.text(won, f"{forecast.if_won:.2f}", theme.QUIET, align="right")
    ui.text(lost, f"{forecast.if_lost:.2f}", theme.QUIET, align="right")
    ui.text(place, f"{forecast.place:.2f}", face=Face.STRONG, align="right")


def _draw_edge(ui: Ui, parent: Box, child: Box, colour: Colour) -> None:
    def along(share: float) -> Point:
        rise = (child.centre[1] - parent.centre[1]) * share * share * (3 - 2 * share)
        return parent.right + (child.x - parent.right) * share, parent.centre[1] + rise

    ui.line([along(step / 12) for step in range(13)], colour, 2)
