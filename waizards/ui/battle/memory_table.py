"""Draws what a wizard keeps in mind: its state, target and numbers, and its team's numbers and call."""

from functools import partial
from math import ceil
from typing import NamedTuple

from waizards.script.syntax.tree import PICKS, Verb
from waizards.sim.frames import NOBODY
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.wording import short_name
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Scroll, Ui

ROW_HEIGHT = 20
MOST_ROWS = 3


class _Cell(NamedTuple):
    label: str
    value: str
    colour: Colour
    about: str
    wizard: int = NOBODY  # The one that the value names.


class MemoryTable:
    def __init__(self) -> None:
        self._scroll = Scroll()

    def draw(self, ui: Ui, box: Box, match: Match, wizard: int) -> None:
        """Draw the table in room cut off the top of the box, if the script has anything for it."""
        if not (cells := _cells(match, wizard)):
            return
        rows = ceil(len(cells) / 2)
        shown = rows if rows <= MOST_ROWS else MOST_ROWS + 0.5  # Half a row shows that it scrolls.
        table = box.cut_top(shown * ROW_HEIGHT + 8, 8)
        ui.rounded(table, theme.DARK)
        for row, line in self._scroll.rows(ui, table.inset(8, 4), rows, ROW_HEIGHT):
            for cell, place in zip(cells[2 * row :], line.columns(2, 16), strict=False):
                ui.tip(place, cell.about, title=f"{cell.label}: {cell.value}")
                label = place.cut_left(min(ui.measure(cell.label) + 1, place.width * 0.66), 4)
                ui.text(label, cell.label, theme.QUIET)
                if cell.wizard != NOBODY:
                    badge = partial(team_badge, match.scene.players[cell.wizard].team)
                    ui.picture(place.cut_right(14, 4), badge)
                ui.text(place, cell.value, cell.colour, Face.STRONG, align="right")


def _cells(match: Match, wizard: int) -> list[_Cell]:
    memory, decision, cells = match.memory(wizard), match.last_decision(), []
    verbs = {action.verb for each in match.program(wizard).blocks for action in each.block.actions}
    if memory.state:
        cells.append(_Cell("State", memory.state, theme.ARCANE, "The state that it is in now."))
    if verbs & PICKS:
        target = decision.target if decision else NOBODY
        about = "The target that its latest decision ended with."
        cells.append(_Cell("Target", short_name(match, target), theme.TEXT, about, target))
    for name, value in memory.own.items():
        cells.append(_Cell(name, str(value), theme.TEXT, "A number in its own memory."))
    for name, value in memory.shared.items():
        cells.append(_Cell(name, str(value), theme.MANA, "A number that its whole team shares."))
    if memory.called != NOBODY or verbs & {Verb.CALL, Verb.PICK_CALLED}:
        about = "The wizard that its team last called."
        cells.append(_Cell("Called", short_name(match, memory.called), theme.MANA, about, memory.called))
    return cells
