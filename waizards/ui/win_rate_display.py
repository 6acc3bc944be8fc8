"""Formats and draws win rates, and changes in them."""

from typing import NamedTuple

from waizards.analysis.statistics import Estimate
from waizards.spellbook.book import Spellbook
from waizards.spellbook.differences import rules_notice
from waizards.ui import theme
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets import Box, Ui, banner

LEAST_SCALE = 0.1


class GainStyle(NamedTuple):
    word: str
    colour: Colour
    glyph: str


def rate_colour(rate: float) -> Colour:
    return mix(theme.GOLD, theme.HEALTH if rate > 0.5 else theme.DANGER, abs(2 * rate - 1))


def gain_style(gain: Estimate) -> GainStyle:
    """Return how to show a gain in win rate. It is grey while it might be luck."""
    if gain.low > 0:
        return GainStyle("Better", theme.HEALTH, "arrow up")
    if gain.high < 0:
        return GainStyle("Worse", theme.DANGER, "arrow down")
    return GainStyle("No clear change", theme.QUIET, "swords")


def gain_text(gain: float) -> str:
    """Format a gain in percentage points."""
    return f"{round(100 * gain):+}" if round(100 * gain) else "0"


def draw_gain(ui: Ui, box: Box, gain: Estimate | None, largest: float) -> None:
    """Draw a gain as a number and a bar to either side of zero. None means not yet measured."""
    figure = box.cut_right(36, 4)
    middle = box.centre[0]
    ui.fill(Box(middle, box.y + 3, 1, box.height - 6), theme.LINE)
    if gain is None:
        ui.text(figure, "…", theme.FAINT, align="right")
        return
    reach, colour = gain.value / max(LEAST_SCALE, largest) * box.width / 2, gain_style(gain).colour
    ui.rounded(Box(middle + min(0, reach), box.centre[1] - 4, abs(reach), 8), colour, radius=2)
    ui.text(figure, gain_text(gain.value), colour, Face.CODE, align="right")


def draw_rules_notice(ui: Ui, box: Box, spellbook: Spellbook) -> None:
    """Name any rules that differ from the bundled ones, in a banner cut off the top of the box."""
    if notice := rules_notice(spellbook):
        banner(ui, box, notice, theme.GOLD)
