"""Explains each part of the campaign when it first matters, and says when minds were carried over."""

from functools import partial
from typing import NamedTuple

from waizards.campaign.rules import economy
from waizards.campaign.rules.battles import level_of
from waizards.campaign.rules.minds import drop_carried_minds
from waizards.campaign.rules.state import Campaign
from waizards.errors import counted
from waizards.ui import theme
from waizards.ui.art import emblem
from waizards.ui.battle.wording import about_mode
from waizards.ui.screens.campaign.map_labels import ABOUT_BLEED
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button

WIDEST = 328
CLOSED = 0  # In place of the round in which a tip was first shown.


class CampaignTip(NamedTuple):
    title: str
    text: str


BLEED_TIP = CampaignTip("The bleed", f"{ABOUT_BLEED} Units that hold back are caught first.")


def due_lesson(session: CampaignSession) -> CampaignTip | None:
    """Return the lesson that suits this point of the round, if any."""
    lessons = _lessons_for(session.campaign) if session.shows_lessons else []
    return next((tip for tip in lessons if is_due(session, tip)), None)


def draw_central_tip(ui: Ui, room: Box, session: CampaignSession, lesson: CampaignTip | None) -> None:
    """Say in the middle of the room that minds were carried over, or else draw that lesson there."""
    campaign = session.campaign
    carried = [name for name in campaign.carried_minds if name in campaign.minds]
    if carried and campaign.round == 1 and is_due(session, notice := _carried_minds_tip(carried)):
        _draw_carried_minds(ui, room, session, notice)
    elif lesson:
        draw_lesson(ui, _centred(ui, room, lesson), session, lesson)


def is_due(session: CampaignSession, tip: CampaignTip) -> bool:
    """Return whether the tip may be shown: only in the round in which it first was, until it is closed."""
    now = session.campaign.round
    return not session.advisor_plays and session.tip_rounds.get(tip.title, now) == now


def _lessons_for(campaign: Campaign) -> list[CampaignTip]:
    """Return the lessons that suit this point of the round, the most urgent first."""
    seat = campaign.player
    if seat.round == 1:
        return [_first_round_lesson(campaign)]
    mode, fresh, step = level_of(campaign).mode(2), seat.deals == 1, economy.GOLD_PER_INTEREST
    relic = "A relic bends the rules in your favour. Point at one to light the units that it helps."
    orders = "Click one of your units. Its card shows what each order does to your chance. Orders are free."
    saving = f"Every {step} gold that you keep earns 1 more a round. To sell a unit, drag it to the shop."
    tome = "The blue offer on the map swaps a spell for one kind of unit. Check its orders again afterwards."
    minds = "An order is only a script. On a unit's card you can edit it, or evolve a better one."
    lessons = [
        (seat.relic_offers, CampaignTip("Relics", relic)),
        (not (seat.picks or seat.orders or campaign.minds), CampaignTip("Give orders", orders)),
        (fresh and seat.round == 2, CampaignTip("Spend or save", saving)),
        (fresh and mode.is_scored, CampaignTip(mode.name.title(), f"{about_mode(mode)} The fallen return.")),
        (fresh and seat.tome_offer, CampaignTip("Tomes", tome)),
        (not (seat.picks or campaign.minds) and seat.round > 2, CampaignTip("Write a mind", minds)),
    ]
    return [tip for suits, tip in lessons if suits]


def _first_round_lesson(campaign: Campaign) -> CampaignTip:
    seat = campaign.player
    if not seat.picks:
        text = "Click a unit to give it an order, or drag it: the win chance follows. Then press Fight."
        return CampaignTip("Now fight", text)
    if not seat.board:
        text = "Click a card below. I mark the one that I would buy. Outlast all seven rivals to win."
        return CampaignTip("Buy a unit", text)
    if len(seat.board) == 1:
        picks = counted(seat.picks, "pick")
        text = f"Either spends a pick and brings new cards. You have {picks} left. The lock holds a card."
        return CampaignTip("Buy or skip", text)
    text = "Three of a kind merge into one far stronger. Two different units of a school earn its bonus."
    return CampaignTip("Build a team", text)


def tip_height(ui: Ui, tip: CampaignTip, width: float) -> float:
    return ui.paragraph_height(tip.text, width - 24) + 52


def draw_lesson(ui: Ui, box: Box, session: CampaignSession, tip: CampaignTip) -> None:
    _draw_bubble(ui, box, session, tip)
    if ui.escaped("no more lessons"):
        session.shows_lessons = False


def _carried_minds_tip(units: list[str]) -> CampaignTip:
    whose = ", ".join(units) if len(units) <= 3 else f"{len(units)} kinds of unit"
    return CampaignTip("Your minds", f"The scripts that you gave in your last campaign carry over: {whose}.")


def _draw_carried_minds(ui: Ui, room: Box, session: CampaignSession, tip: CampaignTip) -> None:
    keep, drop = _draw_bubble(ui, _centred(ui, room, tip, 40), session, tip).cut_bottom(32).columns(2, 6)
    if button(ui, keep, "Keep them", style="chosen") or ui.escaped("keep them"):
        session.tip_rounds[tip.title] = CLOSED
    if button(ui, drop, "Drop them", tip="Units run the minds they came with. Your files are kept."):
        session.update(drop_carried_minds(session.campaign))


def _centred(ui: Ui, room: Box, tip: CampaignTip, extra_height: float = 0) -> Box:
    width = min(WIDEST, room.width)
    return room.centred(width, tip_height(ui, tip, width) + extra_height)


def _draw_bubble(ui: Ui, box: Box, session: CampaignSession, tip: CampaignTip) -> Box:
    """Draw a tip with a button that closes it, and return the room left under its text."""
    session.tip_rounds[tip.title] = session.campaign.round
    ui.rounded(box, theme.PANEL, theme.ARCANE, radius=10)
    inside = box.inset(12, 10)
    top = inside.cut_top(26, 6)
    if button(ui, top.cut_right(24), glyph="close", tip="Close this tip", style="quiet"):
        session.tip_rounds[tip.title] = CLOSED
    if ui.measure(tip.title, Face.TITLE, 16) + 32 <= top.width:
        ui.picture(top.cut_left(26, 6), partial(emblem, "advisor"))
    ui.text(top, tip.title, theme.ARCANE, Face.TITLE, 16)
    ui.paragraph(inside, tip.text)
    return inside
