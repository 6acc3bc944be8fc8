"""Draws the card that ends a round: the player's result, and how every other battle went."""

from waizards.campaign.rules.battles import LEAST_LOSS
from waizards.campaign.rules.state import PLAYER, Battle, Campaign
from waizards.errors import counted
from waizards.ui import theme
from waizards.ui.screens.campaign.unit_drawing import draw_face, ordinal
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui

ROW_HEIGHT = 40
VERDICTS = {0: ("Victory", theme.GOLD), 1: ("Defeat", theme.DANGER), None: ("A draw", theme.TEXT)}


def draw_outcome(ui: Ui, field: Box, campaign: Campaign) -> Box:
    """Centre the card on the field, and return its box."""
    own = campaign.player_battles[-1]
    battles = [own, *(each for each in campaign.battles if each.round == own.round and each is not own)]
    card = field.centred(min(592, field.width - 16), 132 + ROW_HEIGHT * len(battles))
    card = card.moved(0, ui.ease("outcome", 0, start=24))
    verdict, ink = VERDICTS[own.winner]
    ui.rounded(card, theme.PANEL, theme.mix(theme.LINE, ink, 0.6), radius=12)
    inside = card.inset(16, 14)
    ui.text(inside.cut_top(52), verdict, ink, Face.TITLE, 40, "centre")
    ui.paragraph(inside.cut_top(44, 8), _explain_loss(campaign, own), theme.QUIET, size=15, align="centre")
    for battle in battles:
        line = inside.cut_top(ROW_HEIGHT)
        if battle is own:
            ui.rounded(line, theme.RAISED)
        left, right = line.inset(6, 2).columns(2, 36)
        ui.glyph(line, "swords", theme.FAINT, 16)
        _draw_side(ui, left, campaign, battle, 0)
        _draw_side(ui, right, campaign, battle, 1)
    return card


def _explain_loss(campaign: Campaign, battle: Battle) -> str:
    if battle.winner is None:
        return f"Nobody was left standing, so both sides lose {LEAST_LOSS} life."
    if battle.winner == 0 and battle.pairing.copy:
        return f"You beat a copy of {campaign.opponent.name}'s board, which had no life at stake."
    loss = max(battle.losses)
    late = loss - LEAST_LOSS - battle.survivors
    parts = f"{LEAST_LOSS} for losing, {battle.survivors} for {counted(battle.survivors, 'survivor')}"
    loser = "You lose" if battle.winner else f"{campaign.opponent.name} loses"
    return f"{loser} {loss} life:\n{parts}" + f", {late} for the round" * bool(late) + "."


def _draw_side(ui: Ui, box: Box, campaign: Campaign, battle: Battle, side: int) -> None:
    number = battle.pairing.seats[side]
    seat, loss = campaign.seats[number], battle.losses[side]
    draw_face(ui, box.cut_left(36, 4), seat, number)
    if side and battle.pairing.copy:
        ui.text(box, "A copy of your board" if number == PLAYER else f"A copy of {seat.name}", theme.QUIET)
        return
    left = f"Out: {ordinal(seat.place)}" if seat.life <= 0 else f"{seat.life} life"
    ink = theme.DANGER if seat.life <= 0 else theme.QUIET
    box.cut_right(max(48, ui.text(box, left, ink, align="right")), 6)
    change, ink = (f"-{loss}", theme.DANGER) if loss else ("won", theme.HEALTH)
    box.cut_right(ui.text(box, change, ink, Face.STRONG, align="right"), 4)
    ui.text(box, seat.name, face=Face.STRONG if number == PLAYER else Face.LABEL)
