"""Lists the minds that a kind of unit can run, each with the chance that it gives in the next battle."""

from waizards.analysis.statistics import Estimate
from waizards.campaign.ai.arranging import order_chances
from waizards.campaign.rules.minds import mind_choices, mind_in_use
from waizards.campaign.rules.moves import GiveOrder, act
from waizards.campaign.rules.orders import ORDERS, OWN, STOCK
from waizards.campaign.rules.state import Phase
from waizards.jobs.latest_job import LatestJob
from waizards.ui import theme
from waizards.ui.screens.campaign.mind_actions import STOCK_MIND, mind_title
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Ui, heading, row
from waizards.ui.win_rate_display import gain_style, gain_text, rate_colour

ROW_HEIGHT = 42
LUCK = 0.045  # A gain or a loss that is no larger is shown in grey.


class OrderList:
    def __init__(self, session: CampaignSession, unit: str) -> None:
        self.session, self.unit = session, unit
        self._asked = session.campaign  # The chances do not depend on which of the orders is in use.
        self._latest: LatestJob[dict[str, float]] = LatestJob(session.app.workers)

    def cancel(self) -> None:
        self._latest.forget()

    def draw(self, ui: Ui, room: Box) -> None:
        """Draw the list in a piece cut off the top of the room."""
        campaign = self.session.campaign
        chances, note = self._chances()
        heading(ui, room.cut_top(24, 4), "Orders", note)
        abouts = {order.name: order.about for order in ORDERS[self.unit]} | {STOCK: f"{STOCK_MIND}."}
        if self.unit in campaign.minds:
            abouts[OWN] = f"The script {mind_title(campaign.minds[self.unit])}."
        in_use = mind_in_use(campaign, self.unit)
        for number, choice in enumerate(mind_choices(campaign, self.unit), 1):
            line = room.cut_top(ROW_HEIGHT, 2)
            ui.rounded(line, mix(theme.PANEL, theme.RAISED, 0.5))
            if row(ui, line, choice == in_use) or ui.key(str(number), f"Give the order {choice}"):
                self.session.update(act(campaign, GiveOrder(self.unit, choice)))
                ui.play("click")
            ui.tip(line, f"{abouts[choice]}\nFree, for every {self.unit} of yours.", str(number), choice)
            inside = line.inset(10, 2)
            dot = inside.cut_left(14, 10).centred(14, 14)
            ui.rounded(dot, theme.GOLD if choice == in_use else None, theme.QUIET, radius=7)
            top = inside.cut_top(20)
            if choice in chances and in_use in chances:
                _draw_chance(ui, top, chances[choice], None if choice == in_use else chances[in_use])
            ui.text(top, choice, theme.GOLD if choice == in_use else theme.TEXT, Face.STRONG)
            ui.text(inside, abouts[choice], theme.QUIET, size=13)
        room.cut_top(6)

    def _chances(self) -> tuple[dict[str, float], str]:
        """Return the chance under each choice, so far as it is known, and a note on what it means."""
        campaign = self.session.campaign
        if campaign.phase is not Phase.SHOP:
            return {}, "given in the shop"
        if all(unit.name != self.unit for unit in campaign.player.board):
            return {}, f"field a {self.unit} to see what they do"
        if campaign.minds != self._asked.minds:
            self._asked = campaign
        job = self._latest.ask(order_chances, self._asked, self.unit)
        note = "playing battles…" if job.running else f"chance against {campaign.opponent.name}"
        return job.value or {}, job.error or note


def _draw_chance(ui: Ui, line: Box, chance: float, present: float | None) -> None:
    ui.text(line.cut_right(50), f"{chance:.0%}", rate_colour(chance), Face.STRONG, 16, "right")
    if present is not None and (gain := round(chance, 2) - round(present, 2)):
        ink = gain_style(Estimate(gain, gain - LUCK, gain + LUCK)).colour
        ui.text(line.cut_right(40, 8), gain_text(gain), ink, align="right")
