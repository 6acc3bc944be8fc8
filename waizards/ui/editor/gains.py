"""Showing a change in win rate. It is grey while it might be luck."""

from waizards.arena.odds import Estimate
from waizards.ui import theme
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui

LEAST_SCALE = 0.1


def gain_colour(gain: Estimate) -> Colour:
    return theme.HEALTH if gain.low > 0 else theme.DANGER if gain.high < 0 else theme.QUIET


def gain_text(gain: float) -> str:
    """In points of a hundred."""
    return f"{round(100 * gain):+}" if round(100 * gain) else "0"


def draw_gain(ui: Ui, box: Box, gain: Estimate | None, largest: float) -> None:
    """The figure, and a bar to either side of nought. None is a figure that is still to come."""
    figure = box.cut_right(36, 4)
    middle = box.centre[0]
    ui.fill(Box(middle, box.y + 3, 1, box.height - 6), theme.LINE)
    if gain is None:
        ui.text(figure, "…", theme.FAINT, align="right")
        return
    reach = gain.value / max(LEAST_SCALE, largest) * box.width / 2
    ui.plate(Box(middle + min(0, reach), box.centre[1] - 4, abs(reach), 8), gain_colour(gain), radius=2)
    ui.text(figure, gain_text(gain.value), gain_colour(gain), Face.CODE, align="right")
