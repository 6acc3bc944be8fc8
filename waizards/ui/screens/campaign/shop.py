"""Lays out the screen between battles: the standings, the board, the offers and the advisor."""

from collections.abc import Callable

from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.state import PLAYER, Seat
from waizards.campaign.rules.synergy import TIERS, Synergy, synergy
from waizards.campaign.rules.units import SCHOOLS, UNITS
from waizards.spellbook.describe import trait_figures
from waizards.ui import theme
from waizards.ui.screens.campaign.advisor_panel import AdvisorPanel
from waizards.ui.screens.campaign.board_view import BoardView
from waizards.ui.screens.campaign.mind_actions import offer_reload
from waizards.ui.screens.campaign.offer_cards import OFFERS_HEIGHT, OfferCards
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.screens.campaign.shop_actions import DraggedItem, ShopActions
from waizards.ui.screens.campaign.standings import draw_standings
from waizards.ui.screens.campaign.status_bar import STATUS_HEIGHT, draw_status_bar
from waizards.ui.screens.campaign.tips import CampaignTips
from waizards.ui.screens.campaign.unit_drawing import draw_emblem, draw_unit
from waizards.ui.screens.campaign.win_chance_panel import CHANCE_HEIGHT, WinChancePanel
from waizards.ui.widgets import Box, Ui, button, panel


class Shop:
    def __init__(self, session: CampaignSession, leave: Callable[[], object]) -> None:
        self.session, self.leave = session, leave
        self.actions = ShopActions(session)
        self.board, self.offers = BoardView(self.actions), OfferCards(self.actions)
        self.advisor, self.tips = AdvisorPanel(self.actions), CampaignTips(session)
        self.chance = WinChancePanel(session.app.workers, session.campaign)
        self.scouted: int | None = None

    def draw(self, ui: Ui, box: Box) -> None:
        session = self.session
        self.advisor.consult(ui)
        if self.scouted is not None and ui.escaped("stop scouting"):
            self.scouted = None
        left = box.cut_left(min(232, max(180, box.width * 0.155)), 8)
        right = box.cut_right(min(336, max(236, box.width * 0.225)), 8)
        status, offers = box.cut_top(STATUS_HEIGHT, 8), box.cut_bottom(OFFERS_HEIGHT, 12)
        self.board.draw(ui, box, self.scouted or session.campaign.pairing.seats[1])
        self.tips.draw(ui, self.board.middle)
        best = self.advisor.advice.best if self.advisor.advice else None
        self.offers.draw(ui, offers, best)
        draw_status_bar(ui, status, session.campaign)
        self._draw_table(ui, left)
        chance = right.cut_top(CHANCE_HEIGHT, 8)
        with ui.key_group("The advisor"):
            self.advisor.draw(ui, right)
        self.chance.draw(ui, chance, session.campaign)
        offer_reload(ui, self.board.middle, session)
        self.actions.animations.draw(ui, self.actions.tiles, session.app.settings.flashes)
        if isinstance(ui.dragged, DraggedItem) and ui.controls.down:
            side = self.actions.tiles[0].width
            draw_unit(ui, Box(*ui.mouse, 0, 0).centred(side, side), ui.dragged.unit)

    def _draw_table(self, ui: Ui, box: Box) -> None:
        campaign = self.session.campaign
        tip = "Start another campaign, or look back at past ones. This one is kept."
        if button(ui, box.cut_top(STATUS_HEIGHT, 8), "Campaigns", glyph="trophy", tip=tip, key="N"):
            self.leave()
        schools = box.cut_bottom(SYNERGY_LINES * min(28, box.height // 20) + 12, 8)
        draw_synergies(ui, panel(ui, schools, padding=6), campaign.player, campaign.figures)
        clicked = draw_standings(ui, panel(ui, box, padding=4), campaign, self.scouted)
        if clicked is not None:
            self.scouted = None if clicked in (self.scouted, PLAYER, campaign.pairing.seats[1]) else clicked


SYNERGY_LINES = len(SCHOOLS) + 1


def draw_synergies(ui: Ui, box: Box, seat: Seat, figures: BattleFigures) -> None:
    among = synergy(seat.board)
    *lines, last = box.rows(SYNERGY_LINES, 0)
    ranked = sorted(SCHOOLS, key=lambda school: -among.members[school])
    for school, line in zip(ranked, lines, strict=True):
        line = line.moved(0, ui.ease(("school", school), line.y - box.y) + box.y - line.y)
        members, tier = among.members[school], among.tiers[school]
        inside = _draw_ground(ui, line, school, tier)
        if ui.hovered(line):
            ui.tip(line, _about_school(school, seat, figures), title=f"{school}: {members} on the board")
        for pip, place in enumerate(inside.cut_right(52).columns(TIERS[-1], 0)):
            ink = (
                theme.LINE if pip >= members else theme.GOLD if tier and pip < TIERS[tier - 1] else theme.TEXT
            )
            ui.rounded(place.centred(9, 9).moved(2 if pip >= TIERS[0] else -1, 0), ink, radius=4)
        ink = theme.GOLD if tier else theme.TEXT if members else theme.FAINT
        draw_emblem(ui, inside, school, school, ink)
    _draw_balance(ui, last, among, figures)


def _draw_ground(ui: Ui, line: Box, name: str, tier: int) -> Box:
    if lit := ui.ease(("tier", name), tier, rate=8):
        ui.rounded(line.inset(0, 1), theme.mix(theme.PANEL, theme.GOLD, 0.13 * lit), radius=4)
    return line.inset(4, 0)


def _draw_balance(ui: Ui, line: Box, among: Synergy, figures: BattleFigures) -> None:
    inside = _draw_ground(ui, line, "Balance", among.balanced)
    ink = theme.GOLD if among.balanced else theme.QUIET
    tip = f"When they are within one of each other, for every unit: {trait_figures(figures.balance)}"
    ui.tip(line, tip, title=f"Balance: {among.melee} melee, {among.ranged} ranged")
    for sign, count in (("Ranged", among.ranged), ("Melee", among.melee)):
        draw_emblem(ui, inside.cut_right(33), sign, str(count), ink)
    draw_emblem(ui, inside, "Balance", "Balance", ink)


def _about_school(name: str, seat: Seat, figures: BattleFigures) -> str:
    school, fielded = figures.school(name), {unit.name for unit in seat.board}
    members = [unit.name for unit in UNITS.values() if name in unit.schools]
    tiers = zip(TIERS, (school.two, school.four), strict=True)
    lines = [school.about, *(f"With {count} different: {trait_figures(bonus)}" for count, bonus in tiers)]
    for label, names in (("On the board", fielded), ("Others", set(members) - fielded)):
        if listed := [member for member in members if member in names]:
            lines.append(f"{label}: {', '.join(listed)}.")
    return "\n".join(lines)
