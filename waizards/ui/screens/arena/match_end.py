"""Between two matches: the result, and the wait for the next."""

import math

from waizards.ui import theme
from waizards.ui.app import App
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
    def __init__(self, app: App, view: BattleView) -> None:
        self.app, self.view = app, view
        self.card = ResultCard(view.match)
        self.left = CARD_SECONDS
        self.hidden = False

    def draw(self, ui: Ui, field: Box) -> bool:
        """True when it is time for the next match."""
        playback = self.view.playback
        if playback.aftermath < CARD_DELAY:
            return False
        waiting = playback.paused or self.view.selected is not None or not ui.live
        if not self.hidden:
            card, foot = self.card.draw(ui, field, footer=36)
            waiting = waiting or ui.hovered(card)
            if self._draw_buttons(ui, card, foot, waiting):
                return True
            ui.cover(card)
        self.left -= 0 if waiting else ui.dt
        if self.left > 0:
            return False
        self.left = CARD_SECONDS  # Should the next match fail to start.
        return True

    def _draw_buttons(self, ui: Ui, card: Box, foot: Box, waiting: bool) -> bool:
        corner = card.inset(12).cut_top(32).cut_right(32)
        closed = button(ui, corner, glyph="close", tip="Look at the field", style="quiet")
        self.hidden = closed or ui.escaped("close the card")
        for label, payload in CAMPAIGN_OFFERS.items():
            if button(ui, foot.cut_left(button_width(ui, label), 8), label):
                self.app.go("Campaign", payload)
        chosen = button(ui, foot.cut_right(112, 12), "Next match", tip="A new seed", key="N", style="primary")
        ui.text(
            foot,
            "Waiting for you" if waiting else f"Next in {math.ceil(self.left)}",
            theme.QUIET,
            align="right",
        )
        return chosen
