"""Shows lessons in a player's first campaign, and the news of each round."""

from functools import partial

from waizards.campaign.rules import economy
from waizards.campaign.rules.state import Seat
from waizards.errors import counted
from waizards.ui import theme
from waizards.ui.art import emblem
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.screens.campaign.status_bar import income_words
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button

WIDEST = 328
NEWS_SECONDS = 5


class CampaignTips:
    def __init__(self, session: CampaignSession) -> None:
        self.session = session
        self._opening = session.campaign.player
        self._age = 0.0

    def draw(self, ui: Ui, room: Box) -> None:
        session, seat = self.session, self.session.campaign.player
        if session.shows_lessons and not session.piloted and (lesson := lesson_for(seat)):
            top = _draw_bubble(ui, room, *lesson, "advisor")
            closed = button(ui, top.cut_right(24), glyph="close", tip="No more lessons", style="quiet")
            if ui.escaped("no more lessons") or closed:
                session.shows_lessons = False
        elif seat is self._opening and seat.income and seat.deals == 1 and self._age < NEWS_SECONDS:
            self._age += ui.dt
            ui.animate()
            _draw_bubble(ui, room, f"+{sum(seat.income)} gold", _news(seat, seat.income), "gold")


def lesson_for(seat: Seat) -> tuple[str, str] | None:
    """Return the title and text of the lesson that suits this point of the round, if any."""
    picks, fresh = counted(seat.picks, "pick"), seat.deals == 1
    if seat.round == 1 and not seat.picks:
        return (
            "Now fight",
            "Drag a unit to move it, or click it to change its script: the win chance follows. "
            "Then press Fight. Outlast all seven rivals.",
        )
    if seat.round == 1 and not seat.board:
        text = "Click a card below, or drag it onto a blue tile. I mark the one that I would buy."
        return "Buy a unit", text
    if seat.round == 1 and len(seat.board) == 1:
        text = f"Either spends a pick and brings new cards. You have {picks} left. The lock holds a card."
        return "Buy or skip", text
    if seat.round == 1:
        return (
            "Build a team",
            "Three of a kind merge into one far stronger. Two different units of a school, such as Flame, "
            "earn its bonus.",
        )
    if seat.round == 2 and fresh:
        step = economy.GOLD_PER_INTEREST
        text = f"Every {step} gold that you keep earns 1 more a round. To sell a unit, drag it to the shop."
        return "Spend or save", text
    if seat.round == 3 and fresh:
        text = "You buy the body, but a script drives it. Click a unit to choose, edit or evolve its mind."
        return "Write its mind", text
    return None


def _news(seat: Seat, income: economy.Income) -> str:
    lines = [f"{income_words(income)}."]
    if seat.board_size > economy.board_size(seat.round - 1):
        lines.append(f"Your board now holds {seat.board_size}.")
    if new := [name for name in economy.on_sale(seat.round) if name not in economy.on_sale(seat.round - 1)]:
        lines.append(f"New in the shop: {', '.join(new)}.")
    return "\n".join(lines)


def _draw_bubble(ui: Ui, room: Box, title: str, text: str, sign: str) -> Box:
    """Draw a speech bubble, and return the line of its title."""
    width = min(WIDEST, room.width)
    box = room.centred(width, ui.paragraph_height(text, width - 24) + 52)
    box = box.moved(0, ui.ease(("bubble", title), 0, start=16))
    ink = theme.ARCANE if sign == "advisor" else theme.GOLD
    ui.rounded(box, theme.PANEL, ink, radius=10)
    inside = box.inset(12, 10)
    top = inside.cut_top(26, 6)
    ui.picture(top.cut_left(26, 8), partial(emblem, sign))
    ui.text(top, title, ink, Face.TITLE, 17)
    ui.paragraph(inside, text)
    return top
