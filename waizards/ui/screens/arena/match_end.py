"""Shows a match's result in the Arena, with the countdown to the next match."""

import math

from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.battle.result_card import CARD_DELAY, ResultCard
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.widgets import Box, Ui, button, button_width

CARD_SECONDS = 6.0
CAMPAIGN_OFFERS = {
    "Draft a team": CampaignRequest(),
    "Watch the advisor draft": CampaignRequest(piloted=True),
}


class MatchEnd:
    def __init__(self, app: AppContext, view: BattleView) -> None:
        self.app, self.view = app, view
        self.card = ResultCard(view.match)
        self.hidden = False

    def draw(self, ui: Ui, field: Box) -> bool:
        """Draw the card, and stop the countdown while it is hovered. Return True on "Next match"."""
        self.view.pinned = False
        if self.hidden or self.view.playback.seconds_since_end < CARD_DELAY:
            return False
        card, foot = self.card.draw(ui, field, footer=36)
        self.view.pinned = ui.hovered(card)
        corner = card.inset(12).cut_top(32).cut_right(32)
        closed = button(ui, corner, glyph="close", tip="Look at the field", style="quiet")
        self.hidden = closed or ui.escaped("close the card")
        for label, payload in CAMPAIGN_OFFERS.items():
            if button(ui, foot.cut_left(button_width(ui, label), 8), label):
                self.app.go(payload)
        chosen = button(ui, foot.cut_right(112, 12), "Next match", tip="A new seed", key="N", style="primary")
        countdown = f"Next in {math.ceil(min(self.view.countdown, CARD_SECONDS))}"
        status = "Waiting for you" if self.view.waits_for_player(ui) else countdown
        ui.text(foot, status, theme.QUIET, align="right")
        ui.cover(card)
        return chosen
