"""Shows a unit's card: its figures, its loadout, its orders and its mind."""

from collections.abc import Callable

from waizards.campaign.rules.economy import sale_price
from waizards.campaign.rules.minds import loadout_of, mind_in_use, script_of
from waizards.campaign.rules.orders import OWN, STOCK
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.synergy import body, synergy
from waizards.campaign.rules.units import MOST_STARS, OwnedUnit
from waizards.script.syntax.printer import source_text
from waizards.script.tooling.text_edits import with_loadout
from waizards.spellbook.describe import trait_figures
from waizards.spellbook.traits import Traits
from waizards.ui import theme
from waizards.ui.screens.campaign import mind_actions
from waizards.ui.screens.campaign.order_list import OrderList
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.screens.campaign.unit_drawing import (
    about_emblem,
    draw_emblem,
    draw_portrait,
    draw_spell,
    spells_of,
    title_of,
)
from waizards.ui.script_highlighting import Listing
from waizards.ui.widgets import Box, Dialog, Ui, button, heading

ROLES = ("Basic", "Ultimate", "Passive", "Passive")


class UnitDialog(Dialog):
    """Shows one unit. A `rival`'s unit can be read but not changed."""

    size = 920, 620

    def __init__(
        self,
        session: CampaignSession,
        unit: OwnedUnit,
        traits: Traits,
        rival: Seat | None = None,
        sell: Callable[[], object] | None = None,
    ) -> None:
        self.session, self.unit, self.traits, self.rival, self.sell = session, unit, traits, rival, sell
        self.title = f"{rival.name}'s {title_of(unit)}" if rival else title_of(unit)
        self._figures, self._listing = session.campaign.figures, Listing()
        self._orders = OrderList(session, unit.name)

    def close(self, ui: Ui) -> None:
        self._orders.cancel()
        super().close(ui)

    def draw(self, ui: Ui, box: Box) -> None:
        if ui.controls.clicks > 1 and ui.controls.released:
            ui.cover(box)  # The double click that opened the card must not also sell or give an order.
        self._draw_body(ui, box.cut_left(288, 24), self.rival or self.session.campaign.player)
        if not self.rival:
            self._orders.draw(ui, box)
            self._draw_buttons(ui, box.cut_bottom(36, 8))
        self._draw_mind(ui, box)

    def _draw_mind(self, ui: Ui, box: Box) -> None:
        campaign, name, top = self.session.campaign, self.unit.name, box.cut_top(24, 4)
        if not self.rival and mind_in_use(campaign, name) == OWN:
            mind = campaign.minds[name]
            note, text = mind_actions.mind_title(mind), mind.text
            ui.tip(top, f"{mind.path}\nThe unit keeps its own loadout, whatever the script names.")
        else:
            seat = self.rival or campaign.player
            note, text = seat.order_of(name) or "evolved" * seat.evolved, source_text(script_of(seat, name))
            if seat.tomes_for(name) and seat.order_of(name) in ("", STOCK):  # Orders name no loadout.
                text = with_loadout(text, loadout_of(seat, name), self._figures.book)
        heading(ui, top, "Mind", note)
        self._listing.draw(ui, box, text, {})

    def _draw_body(self, ui: Ui, box: Box, seat: Seat) -> None:
        unit, kind, figures, among = self.unit, self.unit.kind, self.traits, synergy(seat.board)
        label = f"Sell for {sale_price(unit, seat.rules)} gold"
        if self.sell and button(ui, box.cut_bottom(36, 8), label, style="danger"):
            self.close(ui)
            self.sell()
        top = box.cut_top(128, 12)
        face = top.cut_left(128, 16)
        ui.rounded(face, theme.DARK, theme.LINE, radius=8)
        draw_portrait(ui, face.inset(8), unit, seat, bool(self.rival))
        lines, all_figures = top.rows(5, 0), trait_figures(figures)
        draw_emblem(ui, lines[0], "life", f"{figures.health} health", tip=all_figures)
        draw_emblem(ui, lines[1], "power", f"{figures.power}% damage", tip=all_figures)
        for sign, line in zip((kind.trait, *kind.schools), lines[2:], strict=False):
            ink = theme.GOLD if among.tiers.get(sign) and unit in seat.board else theme.TEXT
            draw_emblem(ui, line, sign, sign, ink, about_emblem(sign))
        ui.paragraph(box, kind.about, size=15, gap=4)
        if unit.stars < MOST_STARS:
            now, grown = (body(OwnedUnit(unit.name, unit.stars + more), self._figures) for more in (0, 1))
            health, power = grown.health / now.health, grown.power / now.power
            gain = f"{health:.1f} times the health and {power:.1f} times the damage"
            merge = f"Three like it merge into one with {gain}."
            ui.paragraph(box, merge, theme.QUIET)
        box.cut_top(8)
        heading(ui, box.cut_top(24, 4), "Loadout")
        for name, role, line in zip(
            spells_of(unit, seat), ROLES, box.cut_top(128).rows(len(ROLES), 0), strict=False
        ):
            draw_spell(ui, line, name, self._figures.book)
            taught = (unit.name, name) in seat.tomes
            ui.text(line, "Tome" if taught else role, theme.MANA if taught else theme.QUIET, align="right")

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        session, name = self.session, self.unit.name
        choose, edit, evolve = box.columns(3)
        tip = f"Any script, for every {name} of yours. Or drop a file here."
        if button(ui, choose, "Choose mind", glyph="down", tip=tip):
            mind_actions.choose(ui, choose, session, name)
        if button(ui, edit, "Edit mind", glyph="edit", tip="In the Workshop, against this round's rival."):
            self.close(ui)
            mind_actions.edit(session, name)
        if button(ui, evolve, "Evolve mind", glyph="dice", tip="Breed a script for this body and loadout."):
            self.close(ui)
            mind_actions.evolve(session, name)
