"""Beside each block: how often it fired and decided, and what it is worth."""

from waizards.arena.odds import Estimate
from waizards.script.review import Review
from waizards.ui import theme
from waizards.ui.editor.gains import gain_colour, gain_text
from waizards.ui.screens.workshop.scripts.judge import Judge
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui

COLUMNS = {
    "fired": "How often its condition held, in a match.",
    "acted": "How often its action was the one carried out, in a match.",
    "worth": "How many points of win rate the script would lose without it.",
}
TALLY_WIDTH = 44 * len(COLUMNS) + 8


def draw_tally_headings(ui: Ui, box: Box) -> None:
    for (name, about), cell in zip(COLUMNS.items(), _cells(box), strict=True):
        ui.text(cell, name, theme.QUIET, align="right")
        ui.tip(cell, about, title="For each block")


class Tallies:
    """Good for one frame."""

    def __init__(self, judge: Judge, review: Review | None) -> None:
        self.judge = judge
        self._blocks = {first: block for block, (first, _) in enumerate(review.spans)} if review else {}

    def draw(self, ui: Ui, box: Box, line: int) -> None:
        verdict, block = self.judge.verdict, self._blocks.get(line)
        if verdict is None or block is None:
            return
        fired, acted, worth = _cells(box)
        if not verdict.fired[block]:
            ui.text(fired, "never", theme.DANGER, align="right")
            ui.tip(box, "Its condition did not hold once in all these matches.")
            return
        firings, actions = _count(verdict.fired[block]), _count(verdict.decided[block])
        ui.text(fired, firings, theme.QUIET, Face.CODE, align="right")
        ui.text(acted, actions, theme.QUIET, Face.CODE, align="right")
        about = f"In a match it fires {firings} times, and has the last word {actions} times."
        if block < len(self.judge.without):
            without = self.judge.without[block]
            gain = Estimate(-without.value, -without.high, -without.low)
            ui.text(worth, gain_text(gain.value), gain_colour(gain), Face.CODE, align="right")
            about += f" Deleting it would change the win rate by {gain_text(without.value)} points."
        ui.tip(box, about)


def _cells(box: Box) -> list[Box]:
    return box.inset().cut_left(box.width - 8).columns(len(COLUMNS), 0)


def _count(times: float) -> str:
    return f"{times:.0f}" if times >= 9.95 or not times else f"{times:.1f}" if times >= 0.05 else "<0.1"
