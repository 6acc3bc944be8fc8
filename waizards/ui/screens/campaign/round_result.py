"""Draws a round's result beside the field: the verdict, and how the other battles went."""

from waizards.campaign.rules.battles import loss_parts
from waizards.campaign.rules.state import PLAYER, Battle, Campaign
from waizards.ui import theme
from waizards.ui.screens.campaign.unit_drawing import ordinal
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, heading

ROW_HEIGHT = 22
VERDICTS = {0: ("Victory", theme.GOLD), 1: ("Defeat", theme.DANGER), None: ("A draw", theme.TEXT)}


def draw_verdict(ui: Ui, room: Box, campaign: Campaign) -> None:
    """Draw who won and what it cost, in a piece cut off the top of the room."""
    battle = campaign.player_battles[-1]
    (verdict, ink), cost = VERDICTS[battle.winner], _explain_cost(campaign, battle)
    card = room.cut_top(58 + ui.paragraph_height(cost, room.width - 20), 8)
    glow = ui.ease("verdict", 0.12, start=0.7, rate=4)
    ui.rounded(card, theme.mix(theme.PANEL, ink, glow), ink, radius=8)
    inside = card.inset(10, 6)
    ui.text(inside.cut_top(42), verdict, ink, Face.TITLE, 34, "centre")
    ui.paragraph(inside, cost, align="centre")


def _explain_cost(campaign: Campaign, battle: Battle) -> str:
    player, rival = campaign.player, campaign.opponent
    out = f"\nOut: {ordinal(player.place)} place." if player.life <= 0 else ""
    if battle.winner is None:
        return f"Neither side won, so you lose {battle.losses[0]} life.{out}"
    if battle.winner == 0 and battle.pairing.boss:
        prize = player.rules.boss_prize
        return f"You beat {rival.name}, and earn {prize} gold." if prize else f"You beat {rival.name}."
    if battle.winner == 0 and battle.pairing.copy:
        return f"You beat a copy of {rival.name}'s board, which had no life at stake."
    loser, loss = rival if battle.winner == 0 else player, max(battle.losses)
    parts = loss_parts(loser, battle.survivors)
    lead = "the score" if any(battle.scores) else "survivors"
    costs = zip(parts, ("losing", lead, "the round", "the rank"), strict=True)
    breakdown = ", ".join(f"{life} for {cause}" for life, cause in costs if life > 0)
    breakdown += f". A relic saves {-parts.relics_and_rank}" * (parts.relics_and_rank < 0)
    if loser is player:
        return f"You lose {loss} life:\n{breakdown}.{out}"
    return f"{rival.name} loses {loss} life{', and is out' * (rival.life <= 0)}:\n{breakdown}."


def _other_battles(campaign: Campaign) -> list[Battle]:
    return [
        each for each in campaign.battles if each.round == campaign.round and each.pairing.seats[0] != PLAYER
    ]


def other_battles_height(campaign: Campaign) -> float:
    count = len(_other_battles(campaign))
    return count and 28 + ROW_HEIGHT * count


def draw_other_battles(ui: Ui, box: Box, campaign: Campaign) -> None:
    if battles := _other_battles(campaign):
        heading(ui, box.cut_top(26, 2).inset(4, 0), "Other battles")
    for battle in battles:
        line = box.cut_top(ROW_HEIGHT).inset(4, 0)
        ui.glyph(line, "swords", theme.FAINT, 13)
        for side, half in enumerate(line.columns(2, 24)):
            _draw_side(ui, half, campaign, battle, side)


def _draw_side(ui: Ui, box: Box, campaign: Campaign, battle: Battle, side: int) -> None:
    seat, loss = campaign.seats[battle.pairing.seats[side]], battle.losses[side]
    if side and battle.pairing.copy:
        ui.text(box, battle.pairing.boss or "A copy", theme.QUIET, size=13)
        ui.tip(box, "" if battle.pairing.boss else f"A copy of the board of: {seat.name}")
        return
    ui.tip(
        box, f"Came {ordinal(seat.place)}." if seat.life <= 0 else f"{seat.life} life left.", title=seat.name
    )
    change, ink = ("out" if seat.life <= 0 else f"-{loss}", theme.DANGER) if loss else ("won", theme.HEALTH)
    box.cut_right(ui.text(box, change, ink, Face.STRONG, 13, "right"), 4)
    ui.text(box, seat.name, size=13)
