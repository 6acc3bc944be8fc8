"""Draws the top of the advisor's search as a tree."""

from waizards.campaign.ai.advisor import Advice, Option
from waizards.campaign.ai.search import Outlook
from waizards.campaign.rules.units import OwnedUnit
from waizards.errors import counted
from waizards.ui import theme
from waizards.ui.screens.campaign.unit_drawing import draw_portrait
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets import Box, Dialog, Point, Ui, meter

OUTLOOKS = {
    Outlook.EXPECTED: ("Expected", "A move scores the mean over all the shops that may come next."),
    Outlook.WORST: ("Worst case", "A move scores the worst of the shops that may come next: minimax proper."),
}


class SearchTree(Dialog):
    title = "The advisor's tree"
    size = 920, 620

    def __init__(self, advice: Advice, outlook: Outlook) -> None:
        self.advice, self.outlook = advice, outlook

    def draw(self, ui: Ui, box: Box) -> None:
        advice = self.advice
        effort = f"It looked {counted(advice.depth, 'shop')} deep, at {advice.nodes:,} moves."
        ui.text(box.cut_top(20, 8), f"{OUTLOOKS[self.outlook][1]} {effort}", theme.QUIET)
        root, options = box.cut_left(104, 48), box.cut_left(232, 64)
        ui.text(options.cut_top(24, 4), "Your move now", theme.GOLD)
        top = box.cut_top(24, 4)
        ui.text(top.cut_right(64), "Place", theme.GOLD, align="right")
        ui.text(top, "The best move at the next shop, and how often", theme.GOLD)
        root.cut_top(28)
        root = root.centred(root.width, 44)
        count = len(advice.options)
        for option, place, rows in zip(advice.options, options.rows(count), box.rows(count), strict=True):
            place, best = place.centred(place.width, 44), option is advice.best
            _draw_edge(ui, root, place, theme.ARCANE if best else theme.LINE)
            self._draw_branches(ui, place, rows, option)
            _draw_node(ui, place, option.label, option.place, theme.ARCANE if best else theme.LINE)
            ui.tip(place, option.reason)
        ui.rounded(root, theme.RAISED, theme.ARCANE)
        ui.text(root, "This shop", align="centre")
        if ui.key("T"):
            self.close(ui)

    def _draw_branches(self, ui: Ui, parent: Box, box: Box, option: Option) -> None:
        rows = [(branch.label, branch) for branch in option.branches]
        lines = box.centred(box.width, min(box.height, 34 * len(rows))).rows(len(rows), 2)
        for (text, branch), line in zip(rows, lines, strict=True):
            decides = self.outlook is Outlook.WORST and line is lines[-1]
            _draw_edge(ui, parent, line, theme.DANGER if decides else theme.LINE)
            ui.rounded(line, mix(theme.PANEL, theme.RAISED, 0.7), theme.DANGER if decides else None, radius=4)
            tip = f"The best move in {branch.share:.0%} of shops." + " It is the worst case." * decides
            ui.tip(line, tip)
            inside = line.inset(6, 0)
            ui.text(inside.cut_right(56, 12), f"{branch.forecast.place:.2f}", face=Face.CODE, align="right")
            ui.text(inside.cut_right(40, 6), f"{branch.share:.0%}", theme.QUIET, align="right")
            meter(ui, inside.cut_right(96, 8).centred(96, 6), branch.share, theme.MANA, theme.DARK)
            face = inside.cut_left(28, 6)
            if branch.buys:
                draw_portrait(ui, face, OwnedUnit(branch.buys))
            ui.text(inside, text)


def _draw_node(ui: Ui, box: Box, text: str, score: float, border: Colour) -> None:
    ui.rounded(box, theme.RAISED, border)
    inside = box.inset(12, 0)
    inside.cut_right(ui.text(inside, f"{score:.2f}", face=Face.CODE, align="right"), 8)
    ui.text(inside, text, size=15)


def _draw_edge(ui: Ui, parent: Box, child: Box, colour: Colour) -> None:
    def along(share: float) -> Point:
        rise = (child.centre[1] - parent.centre[1]) * share * share * (3 - 2 * share)
        return parent.right + (child.x - parent.right) * share, parent.centre[1] + rise

    ui.line([along(step / 12) for step in range(13)], colour, 2)
