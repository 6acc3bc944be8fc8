"""Draws the eight seats, the best first."""

from waizards.campaign.rules.state import PLAYER, Campaign, Phase, Seat
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.screens.campaign.unit_drawing import draw_face, draw_life, ordinal
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, row

POLICY_DESCRIPTIONS = {
    "advisor": "Plans ahead, as your advisor does.",
    "planner": "Plans its shopping ahead, but not its battles.",
    "classic": "Plans by one guess at each shop to come.",
    "greedy": "Buys the best that it can afford.",
    "random": "Buys on a whim.",
    "echo": "Shops as you do, once it has seen enough of you.",
}


def draw_standings(ui: Ui, box: Box, campaign: Campaign, scouted: int | None = None) -> int | None:
    """Return the seat that was clicked."""
    clicked, shopping = None, campaign.phase is Phase.SHOP
    for number, line in zip(campaign.standings, box.rows(len(campaign.seats), 0), strict=True):
        seat, is_next = campaign.seats[number], shopping and number == campaign.pairing.seats[1] != PLAYER
        if number == PLAYER:
            ui.rounded(line, theme.mix(theme.PANEL, team_colour(0), 0.18))
        if row(ui, line, number == scouted):
            clicked = number
        if ui.hovered(line):
            ui.tip(line, _about(seat, is_next), title=seat.name)
        line = line.inset(4, 1)
        draw_face(ui, line.cut_left(min(line.height, 56), 4), seat, number)
        top = line.centred(line.width, 28)
        bar = top.cut_bottom(5, 3)
        if seat.life > 0:
            draw_life(ui, bar, seat.life)
        figure = ordinal(seat.place) if seat.place else str(seat.life)
        ink = theme.TEXT if seat.life > 0 else theme.QUIET
        top = top if seat.life > 0 else line
        top.cut_right(ui.text(top, figure, ink, Face.STRONG, align="right"), 2)
        if is_next:
            ui.glyph(top.cut_right(16, 2), "swords", team_colour(1), 14)
        ui.text(top, seat.name, team_colour(1) if is_next else ink)
    return clicked


def _about(seat: Seat, is_next: bool) -> str:
    state = f"Came {ordinal(seat.place)}." if seat.place else f"{seat.life} life."
    relics = f"\nRelics: {', '.join(seat.relics)}." * bool(seat.relics)
    if seat.policy is None:
        loss = "A lost battle costs life: more for each enemy left standing, and more as rounds pass."
        return f"{state} {loss}{relics}"
    role = "Your next opponent." if is_next else "Click to scout its board and relics."
    return f"{state} Favours {seat.school}. {POLICY_DESCRIPTIONS[seat.policy]}{relics}\n{role}"
