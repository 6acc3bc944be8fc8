"""Shows a match's result in the Arena, with the countdown to the next match."""

import math

from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.battle.result_card import ResultCard
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.widgets import Box, Ui, button

CARD_SECONDS = 6.0
CAMPAIGN_OFFERS = {
    "Draft a team": CampaignRequest(),
    "Watch the advisor draft": CampaignRequest(advisor_plays=True),
}


class MatchEnd:
    def __init__(self, app: AppContext, view: BattleView) -> None:
        self.app, self.view = app, view
        self.card = ResultCard(view.match)
        self._is_hidden = False

    @property
    def is_shown(self) -> bool:
        return self.view.shows_result and not self._is_hidden

    def draw(self, ui: Ui, box: Box) -> None:
        """Draw the card, and stop the countdown while it is hovered."""
        coach = self.view.coach
        offers_coach = bool(coach.mistakes) and self.card.report.winner != coach.team
        foot = self.card.draw(ui, box, footer=108 if offers_coach else 68)
        self.view.pinned = ui.hovered(box)
        if offers_coach:
            label = f"See where {self.card.names[coach.team]} went wrong"
            if button(ui, foot.cut_top(32, 8), label, glyph="eye", tip="Ask the coach", key="C"):
                coach.open_next()
        offers = foot.cut_top(28, 8)
        for label, request in CAMPAIGN_OFFERS.items():
            if button(ui, offers.cut_left(ui.measure(label) + 20, 8), label):
                self.app.go(request)
        closed = button(ui, foot.cut_right(32, 8), glyph="close", tip="Back to the script")
        self._is_hidden = closed or ui.escaped("close the card")
        if button(ui, foot.cut_right(112, 12), "Next match", tip="A new seed", style="primary"):
            ui.controls.press("N")
        countdown = f"Next in {math.ceil(min(self.view.countdown, CARD_SECONDS))}"
        ui.text(foot, "Waiting for you" if self.view.waits_for_player(ui) else countdown, theme.QUIET)
