"""Between battles: lays out the standings, the field, the counter and the advisor."""

from collections.abc import Callable

from waizards.campaign.rules.state import PLAYER
from waizards.ui.screens.campaign.advisor_panel import AdvisorPanel
from waizards.ui.screens.campaign.board_view import BoardView
from waizards.ui.screens.campaign.minds import offer_reload
from waizards.ui.screens.campaign.offer_cards import COUNTER_HEIGHT, OfferCards
from waizards.ui.screens.campaign.shop_actions import DraggedItem, ShopActions
from waizards.ui.screens.campaign.sitting import Sitting
from waizards.ui.screens.campaign.standings import draw_standings
from waizards.ui.screens.campaign.status_bar import PURSE_HEIGHT, draw_status_bar
from waizards.ui.screens.campaign.synergies import SYNERGY_LINES, draw_synergies
from waizards.ui.screens.campaign.tips import CampaignTips
from waizards.ui.screens.campaign.unit_drawing import draw_piece
from waizards.ui.screens.campaign.win_chance import CHANCE_HEIGHT, WinChance
from waizards.ui.widgets import Box, Ui, button, panel


class Shop:
    def __init__(self, sitting: Sitting, leave: Callable[[], object]) -> None:
        self.sitting, self.leave = sitting, leave
        self.hands = ShopActions(sitting)
        self.field, self.counter = BoardView(self.hands), OfferCards(self.hands)
        self.counsel, self.coach = AdvisorPanel(self.hands), CampaignTips(sitting)
        self.chance = WinChance(sitting.app.workers, sitting.campaign)
        self.scouted: int | None = None

    def draw(self, ui: Ui, box: Box) -> None:
        sitting = self.sitting
        self.counsel.consult(ui)
        if self.scouted is not None and ui.escaped("stop scouting"):
            self.scouted = None
        left = box.cut_left(min(232, max(180, box.width * 0.155)), 8)
        right = box.cut_right(min(336, max(236, box.width * 0.225)), 8)
        purse, counter = box.cut_top(PURSE_HEIGHT, 8), box.cut_bottom(COUNTER_HEIGHT, 12)
        self.field.draw(ui, box, self.scouted or sitting.campaign.pairing.seats[1])
        self.coach.draw(ui, self.field.middle)
        best = self.counsel.advice.best if self.counsel.advice else None
        self.counter.draw(ui, counter, best)
        draw_status_bar(ui, purse, sitting.campaign)
        self._draw_table(ui, left)
        chance = right.cut_top(CHANCE_HEIGHT, 8)
        with ui.key_group("The advisor"):
            self.counsel.draw(ui, right)
        self.chance.draw(ui, chance, sitting.campaign)
        offer_reload(ui, self.field.middle, sitting)
        self.hands.flourishes.draw(ui, self.hands.tiles, sitting.app.settings.flashes)
        if isinstance(ui.dragged, DraggedItem) and ui.controls.down:
            side = self.hands.tiles[0].width
            draw_piece(ui, Box(*ui.mouse, 0, 0).centred(side, side), ui.dragged.piece)

    def _draw_table(self, ui: Ui, box: Box) -> None:
        campaign = self.sitting.campaign
        tip = "Start another campaign, or look back at past ones. This one is kept."
        if button(ui, box.cut_top(PURSE_HEIGHT, 8), "Campaigns", glyph="trophy", tip=tip, key="N"):
            self.leave()
        schools = box.cut_bottom(SYNERGY_LINES * min(28, box.height // 20) + 12, 8)
        draw_synergies(ui, panel(ui, schools, padding=6), campaign.player, campaign.figures)
        clicked = draw_standings(ui, panel(ui, box, padding=4), campaign, self.scouted)
        if clicked is not None:
            self.scouted = None if clicked in (self.scouted, PLAYER, campaign.pairing.seats[1]) else clicked
