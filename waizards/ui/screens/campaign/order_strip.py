"""Draws the board's units with their orders, where the offers were, once the picks are spent."""

from waizards.campaign.rules.board import fielded
from waizards.campaign.rules.minds import mind_in_use
from waizards.campaign.rules.orders import STOCK
from waizards.campaign.rules.state import Campaign
from waizards.ui import theme
from waizards.ui.screens.campaign.unit_drawing import draw_portrait
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Ui, panel

WIDEST_UNIT = 96


def draw_order_strip(ui: Ui, box: Box, campaign: Campaign) -> int | None:
    """Draw one of each kind of unit on the board, and return the slot of the one that was clicked."""
    seat, box, clicked = campaign.player, panel(ui, box, padding=8), None
    top, prompt = box.cut_top(22, 4).inset(2, 0), "Click a unit to give it an order."
    top.cut_left(ui.text(top, "No picks left", theme.GOLD, Face.TITLE, 15), 10)
    if seat.board and ui.measure(prompt) <= top.width:
        ui.text(top, prompt, theme.QUIET)
    strongest_last = sorted(fielded(seat.slots).items(), key=lambda entry: entry[1])
    kinds = {unit.name: (slot, unit) for slot, unit in strongest_last}.values()
    places = box.cut_left(WIDEST_UNIT * len(kinds)).columns(len(kinds), 4)
    for (slot, unit), place in zip(kinds, places, strict=True):
        order, glow = mind_in_use(campaign, unit.name), ui.hover_fade(place)
        ui.rounded(place, mix(theme.RAISED, theme.TEXT, 0.08 * glow), mix(theme.LINE, theme.GOLD, glow))
        ui.tip(place, f"Order: {order}. Click to see what the others would do.", title=unit.name)
        if ui.clicked(place):
            clicked = slot
        ink = theme.QUIET if order == STOCK else theme.GOLD
        ui.text(place.cut_bottom(24).inset(1, 0), order, ink, size=13, align="centre")
        draw_portrait(ui, place.inset(2).moved(0, 3), unit, seat)
    return clicked
