"""Shows a unit's card: its figures, its loadout and its mind."""

from collections.abc import Callable

from waizards.campaign.rules.economy import sale_price
from waizards.campaign.rules.minds import evolved_mind, stock_mind
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.synergy import Synergy, body
from waizards.campaign.rules.units import MOST_STARS, OwnedUnit
from waizards.script.syntax.printer import source_text
from waizards.spellbook.describe import trait_figures
from waizards.ui import theme
from waizards.ui.screens.campaign import mind_actions
from waizards.ui.screens.campaign.session import CampaignSession
from waizards.ui.screens.campaign.unit_drawing import (
    about_emblem,
    draw_emblem,
    draw_portrait,
    draw_spell,
    loadout_of,
    title_of,
)
from waizards.ui.script_highlighting import Listing
from waizards.ui.widgets import Box, Dialog, Ui, button, heading

ROLES = ("Basic", "Ultimate", "Passive", "Passive")


class UnitDialog(Dialog):
    """Shows one unit. A `rival`'s unit can be read but not changed."""

    size = 880, 520

    def __init__(
        self,
        session: CampaignSession,
        unit: OwnedUnit,
        among: Synergy,
        rival: Seat | None = None,
        sell: Callable[[], object] | None = None,
    ) -> None:
        self.session, self.unit, self.among, self.rival, self.sell = session, unit, among, rival, sell
        self.title = f"{rival.name}'s {title_of(unit)}" if rival else title_of(unit)
        self._figures, self._listing = session.campaign.figures, Listing()
        self._usual = source_text((evolved_mind if rival and rival.evolved else stock_mind)(unit.name))

    def draw(self, ui: Ui, box: Box) -> None:
        self._draw_body(ui, box.cut_left(320, 24))
        mind = None if self.rival else self.session.campaign.minds.get(self.unit.name)
        heading(ui, box.cut_top(24, 4), "Mind")
        if not self.rival:
            self._draw_buttons(ui, box.cut_bottom(36, 12))
        usual = "An evolved mind." if self.rival and self.rival.evolved else f"{mind_actions.STOCK}."
        note = f"{mind.path}\nIt keeps its own loadout, whatever the script names." if mind else usual
        ui.paragraph(box, note, theme.QUIET, gap=8)
        self._listing.draw(ui, box, mind.text if mind else self._usual, {})

    def _draw_body(self, ui: Ui, box: Box) -> None:
        unit, kind, figures = self.unit, self.unit.kind, body(self.unit, self._figures, self.among)
        label = f"Sell for {sale_price(unit)} gold"
        if self.sell and button(ui, box.cut_bottom(36, 8), label, style="danger"):
            self.close(ui)
            self.sell()
        top = box.cut_top(128, 12)
        face = top.cut_left(128, 16)
        ui.rounded(face, theme.DARK, theme.LINE, radius=8)
        draw_portrait(ui, face.inset(8), unit, side=bool(self.rival))
        lines, all_figures = top.rows(5, 0), trait_figures(figures)
        draw_emblem(ui, lines[0], "life", f"{figures.health} health", tip=all_figures)
        draw_emblem(ui, lines[1], "power", f"{figures.power}% damage", tip=all_figures)
        for sign, line in zip((kind.trait, *kind.schools), lines[2:], strict=False):
            ink = theme.GOLD if self.among.tiers.get(sign) else theme.TEXT
            draw_emblem(ui, line, sign, sign, ink, about_emblem(sign))
        ui.paragraph(box, kind.about, size=15, gap=4)
        if unit.stars < MOST_STARS:
            grown = body(OwnedUnit(unit.name, unit.stars + 1), self._figures, self.among)
            merge = f"Three like it merge into one with {grown.health} health and {grown.power}% damage."
            ui.paragraph(box, merge, theme.QUIET)
        box.cut_top(8)
        heading(ui, box.cut_top(24, 4), "Loadout")
        for name, role, line in zip(loadout_of(unit), ROLES, box.rows(len(ROLES), 0), strict=False):
            draw_spell(ui, line, name, self._figures.book)
            ui.text(line, role, theme.QUIET, align="right")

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
