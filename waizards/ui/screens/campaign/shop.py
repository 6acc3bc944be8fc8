"""Lays out the screen between battles: the standings, the map, the offers and the advisor."""

from collections.abc import Callable

from waizards.campaign.rules.battles import level_of
from waizards.campaign.rules.bosses import boss_in
from waizards.campaign.rules.state import PLAYER, Seat
from waizards.ui.screens.campaign.advisor_panel import AdvisorPanel
from waizards.ui.screens.campaign.board_view import BENCH_WIDTH, BoardView
from waizards.ui.screens.campaign.map_labels import (
    LABEL_HEIGHT,
    draw_boss_notice,
    draw_map_name,
    draw_nameplates,
)
from waizards.ui.screens.campaign.mind_actions import offer_reload
from waizards.ui.screens.campaign.offer_cards import OFFERS_HEIGHT, OfferCards
from waizards.ui.screens.campaign.relic_cards import (
    TOME_HEIGHT,
    draw_relic_offers,
    draw_relic_prompt,
    draw_tome_offer,
)
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.screens.campaign.shop_actions import DraggedItem, ShopActions
from waizards.ui.screens.campaign.standings import draw_standings
from waizards.ui.screens.campaign.status_bar import STATUS_HEIGHT, draw_status_bar, round_news
from waizards.ui.screens.campaign.synergy_panel import SYNERGY_LINES, draw_synergies
from waizards.ui.screens.campaign.tips import (
    CampaignTip,
    draw_central_tip,
    draw_lesson,
    due_lesson,
    tip_height,
)
from waizards.ui.screens.campaign.unit_drawing import StandingUnit, draw_units
from waizards.ui.screens.campaign.win_chance_panel import CHANCE_HEIGHT, WinChancePanel
from waizards.ui.widgets import Box, Ui, button, panel


class Shop:
    """The shop is the scene for one round, from its first offers until the fight."""

    def __init__(self, session: CampaignSession, leave: Callable[[], object]) -> None:
        self.session, self.leave = session, leave
        self.actions = ShopActions(session)
        self.board = BoardView(self.actions)
        self.offers = OfferCards(self.actions, self.board.open_card)
        self.advisor, self.chance = AdvisorPanel(self.actions), WinChancePanel(self.actions)
        self.scouted: int | None = None
        if session.campaign.player.deals == 1 and (news := round_news(session.campaign.player)):
            session.app.ui.toast(news)

    def cancel_jobs(self) -> None:
        """Free the workers of questions about a shop that has closed."""
        for job in self.advisor, self.chance.chances, self.chance.arrangements, self.board.openings:
            job.cancel()

    def draw(self, ui: Ui, box: Box) -> None:
        session = self.session
        self.advisor.consult(ui)
        ui.hints |= _key_hints(session.campaign.player)
        if self.scouted is not None and ui.escaped("stop scouting"):
            self.scouted = None
        left = box.cut_left(min(232, max(180, box.width * 0.15)), 8)
        right = box.cut_right(min(336, max(236, box.width * 0.26)), 8)
        status, offers = box.cut_top(STATUS_HEIGHT, 8), box.cut_bottom(OFFERS_HEIGHT, 10)
        self.board.draw_bench(ui, box.cut_left(BENCH_WIDTH, 6))
        # Shrines and orbs lie in the middle of the map, so there a lesson goes beside it.
        lesson, is_scored = due_lesson(session), level_of(session.campaign).mode(2).is_scored
        self._draw_map(ui, box, None if is_scored else lesson)
        if session.campaign.player.relic_offers:
            self.board.lit_slots = draw_relic_offers(ui, offers, self.actions, self.advisor.marked_in_shop)
        else:
            self.offers.draw(ui, offers, self.advisor.marked_in_shop)
        draw_status_bar(ui, status, session.campaign)
        self._draw_left_column(ui, left, lesson if is_scored else None)
        chance = right.cut_top(CHANCE_HEIGHT, 8)
        with ui.key_group("The advisor"):
            self.advisor.draw(ui, right)
        self.chance.draw(ui, chance)
        seat, tiles = session.campaign.player, self.actions.tiles
        self.actions.animations.draw(ui, tiles, seat, session.app.settings.flashes)
        if isinstance(ui.dragged, DraggedItem) and ui.controls.down:
            carried = Box(*ui.mouse, 0, 0).centred(tiles[0].width, tiles[0].width)
            draw_units(ui, [StandingUnit(carried, ui.dragged.unit)], seat)

    def _draw_map(self, ui: Ui, box: Box, lesson: CampaignTip | None) -> None:
        campaign, board, full_height = self.session.campaign, self.board, box.height
        for round in campaign.round, campaign.round + 1:
            if boss := boss_in(campaign.seed, round):
                draw_boss_notice(ui, box, boss, round == campaign.round, campaign.player.rules.boss_prize)
        rival = campaign.seats[self.scouted] if self.scouted else campaign.opponent
        board.draw(ui, box, full_height, rival)
        edge, seat = box.inset(5), campaign.player
        draw_nameplates(ui, edge.cut_top(LABEL_HEIGHT), campaign, rival)
        foot, board.lit_slots = edge.cut_bottom(TOME_HEIGHT), ()
        if seat.relic_offers:
            draw_relic_prompt(ui, foot)
        elif seat.tome_offer:
            board.lit_slots = draw_tome_offer(
                ui, foot, self.actions, seat.tome_offer, self.advisor.marked_in_shop
            )
        draw_map_name(ui, foot, campaign)
        offer_reload(ui, board.middle, self.session)
        if not board.is_unit_hovered:
            draw_central_tip(ui, board.middle, self.session, lesson)

    def _draw_left_column(self, ui: Ui, box: Box, lesson: CampaignTip | None) -> None:
        campaign = self.session.campaign
        tip = "Start another campaign, or look back at past ones. This one is kept."
        if button(ui, box.cut_top(STATUS_HEIGHT, 8), "Campaigns", glyph="trophy", tip=tip, key="N"):
            self.leave()
        schools = box.cut_bottom(SYNERGY_LINES * min(28, box.height // 20) + 12, 8)
        draw_synergies(ui, panel(ui, schools, padding=6), campaign.player, campaign.figures)
        bubble = box.inset().cut_bottom(tip_height(ui, lesson, box.width) if lesson else 0)
        with ui.covered(bubble):
            clicked = draw_standings(ui, panel(ui, box, padding=4), campaign, self.scouted)
        if lesson:
            draw_lesson(ui, bubble, self.session, lesson)
        if clicked is not None:
            self.scouted = None if clicked in (self.scouted, PLAYER, campaign.pairing.seats[1]) else clicked


def _key_hints(seat: Seat) -> dict[str, str]:
    if seat.relic_offers:
        return {f"1-{len(seat.relic_offers)}": "take a relic"}
    return {f"1-{len(seat.shop)}": "buy", "S": "skip", "F": "fight"} if seat.picks else {"F": "fight"}
