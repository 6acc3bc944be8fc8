"""Draws the shop's three offers, and the buttons that move the round on."""

import math
from collections.abc import Callable
from functools import partial

from waizards.campaign.ai import classic_game
from waizards.campaign.ai.advisor import Option
from waizards.campaign.ai.plans import BUY_A_PICK, FIGHT
from waizards.campaign.rules import economy
from waizards.campaign.rules.battles import life_lost
from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.moves import Buy, BuyPick, Hold, Skip, refusal, released_by
from waizards.campaign.rules.rounds import is_ready_to_fight
from waizards.campaign.rules.state import Campaign, Seat
from waizards.campaign.rules.synergy import body, synergy
from waizards.campaign.rules.units import UNITS, OwnedUnit
from waizards.ui import theme
from waizards.ui.art import emblem
from waizards.ui.screens.campaign.order_strip import draw_order_strip
from waizards.ui.screens.campaign.shop_actions import DraggedItem, ShopActions
from waizards.ui.screens.campaign.unit_dialog import UnitDialog
from waizards.ui.screens.campaign.unit_drawing import (
    about_emblem,
    about_unit,
    draw_emblem,
    draw_portrait,
    draw_spell,
    painter_at,
    spells_of,
)
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets import Box, Ui, button
from waizards.ui.widgets.buttons import Style

OFFERS_HEIGHT = 138
NAME_FONTS = ((Face.TITLE, 16), (Face.TITLE, 14), (Face.STRONG, 14), (Face.LABEL, 14))
LONGEST_NAME = max(UNITS, key=len)  # All cards use the first of those fonts in which this fits.
SKIP = classic_game.label("")
HOLD_KEYS = "QWE"
COST_COLOURS: dict[int, Colour] = {3: theme.HEALTH, 4: theme.MANA, 5: theme.ARCANE, 6: theme.GOLD}


class OfferCards:
    def __init__(self, actions: ShopActions, open_card: Callable[[Ui, int], object]) -> None:
        self.actions, self.open_card = actions, open_card
        self._figures = actions.session.campaign.figures

    def draw(self, ui: Ui, box: Box, advised: Option | None) -> None:
        actions, dragged = self.actions, ui.dragged
        self._draw_buttons(ui, box.cut_right(min(144, box.width * 0.2), 8), advised.label if advised else "")
        actions.cards, seat = box.columns(economy.OFFERS), actions.session.campaign.player
        if isinstance(dragged, DraggedItem) and dragged.slot is not None:
            _draw_sale(ui, box, economy.sale_price(dragged.unit, seat.rules))
            if ui.dropped(box):
                actions.sell(ui, dragged.slot, dragged.unit)
        elif seat.picks:
            for offer, card in enumerate(actions.cards):
                if actions.session.campaign.player.shop[offer]:  # A buy may just have spent the last pick.
                    self._draw_card(ui, card, offer, advised is not None and Buy(offer) in advised.moves)
        else:
            if seat.held is not None:
                self._draw_card(ui, box.cut_left(actions.cards[0].width, 8), seat.held, advised=False)
            if (slot := draw_order_strip(ui, box, actions.session.campaign)) is not None:
                self.open_card(ui, slot)

    def _draw_buttons(self, ui: Ui, box: Box, advice: str) -> None:
        actions, seat = self.actions, self.actions.session.campaign.player
        places = dict(zip((SKIP, BUY_A_PICK), box.cut_top(74, 8).rows(2), strict=True)) | {FIGHT: box}
        pay = f" It pays {seat.rules.skip_gold} gold." * bool(seat.rules.skip_gold)
        tip = f"Spends a pick on three new offers.{pay}"
        if button(ui, places[SKIP], SKIP, glyph="dice", tip=tip, key="S", enabled=seat.picks > 0):
            actions.make(ui, Skip())
        tip = f"One more pick, for {seat.rules.pick_price} gold."
        affordable = not refusal(actions.session.campaign, BuyPick())
        if button(ui, places[BUY_A_PICK], BUY_A_PICK, tip=tip, key="B", enabled=affordable):
            actions.make(ui, BuyPick())
        tip = f"Starts the battle with your board as it stands. {_about_losing(actions.session.campaign)}"
        tip += " The picks that are left are lost." * bool(seat.picks)
        ready = is_ready_to_fight(seat)
        tip = tip if ready else "Buy a unit first: an empty board loses."
        style: Style = "plain" if seat.picks else "primary"
        label = "Starting…" if actions.session.moving_on else FIGHT
        if button(ui, box, label, glyph="swords", tip=tip, key="F", style=style, enabled=ready):
            actions.session.moving_on = True
        if advice in places:
            draw_advisor_mark(ui, places[advice], in_corner=True)

    def _draw_card(self, ui: Ui, place: Box, offer: int, advised: bool) -> None:
        actions, campaign = self.actions, self.actions.session.campaign
        seat = campaign.player
        unit, held, refused = OwnedUnit(seat.shop[offer]), seat.held == offer, refusal(campaign, Buy(offer))
        dealt = 1 if held else ui.ease(("deal", seat.deals, offer), 1, start=0, rate=20 - 4 * offer)
        card = place.moved(0, 20 * (1 - dealt) - 3 * ui.hover_fade(place) * (not refused))
        tint = theme.MANA if held else COST_COLOURS.get(unit.kind.cost, theme.QUIET)
        ui.rounded(card, mix(theme.PANEL, tint, 0.2 if held else 0.08), mix(theme.LINE, tint, 0.4), radius=8)
        about = f"{about_unit(unit, body(unit, self._figures))}\n{refused or 'Click or drag to buy.'}"
        ui.tip(place, about, str(offer + 1), unit.name)
        inside = card.inset(8, 6)
        _draw_heading(ui, inside.cut_top(24, 2), unit, seat)
        foot = inside.cut_bottom(26, 2)
        _draw_body(ui, inside, unit, seat, tint, self._figures)
        if refused or dealt < 1:
            ui.rounded(card, theme.DARK, radius=8, opacity=max(0.45 * bool(refused), 0.99 - dealt))
        released = released_by(seat, Hold(offer))
        tip = "Hold this offer for later shops." + f" That releases the {released}." * bool(released)
        tip = "Held: it stays in every shop until you buy it or let it go." if held else tip
        lock, key = foot.cut_right(28, 2), HOLD_KEYS[offer]
        style: Style = "chosen" if held else "plain"
        if button(ui, lock, glyph="lock", tip=tip, key=key, about=f"Hold the {unit.name}", style=style):
            actions.hold(ui, None if held else offer)
        if refused and not economy.has_room(seat.assets, unit.name):
            _draw_ribbon(ui, foot.cut_left(88).inset(0, 2), "Bench full", theme.DARK, theme.GOLD)
        else:
            for name in spells_of(unit, seat):
                draw_spell(ui, foot.cut_left(22, 2), name, self._figures.book)
        if advised:
            draw_advisor_mark(ui, card)
        ui.drag(place, DraggedItem(unit, offer=offer))
        if ui.clicked(place) or ui.key(str(offer + 1), f"Buy the {unit.name}"):
            actions.make(ui, Buy(offer))
        elif ui.right_clicked(place):
            ui.open(UnitDialog(actions.session, unit, body(unit, self._figures)))


def _about_losing(campaign: Campaign) -> str:
    seat, enemies = campaign.player, max(1, len(campaign.opponent.board))
    least, most = life_lost(seat, 1), life_lost(seat, enemies)
    return f"A loss costs {least if least == most else f'{least} to {most}'} of your {seat.life} life."


def draw_price(ui: Ui, box: Box, price: int, gold: int) -> None:
    ui.picture(box.cut_right(18), partial(emblem, "gold"))
    ui.text(box, str(price), theme.GOLD if price <= gold else theme.DANGER, Face.STRONG, 17)


def _draw_heading(ui: Ui, box: Box, unit: OwnedUnit, seat: Seat) -> None:
    price, cost = box.cut_right(30, 2), economy.price(seat.assets, unit.name)
    ui.tip(price, f"Costs {cost} gold, and sells for {economy.sale_price(unit, seat.rules)}.")
    draw_price(ui, price, cost, seat.gold)
    fonts = (font for font in NAME_FONTS if ui.measure(LONGEST_NAME, *font) <= box.width)
    ui.text(box, unit.name, theme.TEXT, *next(fonts, NAME_FONTS[-1]))


def _draw_body(ui: Ui, box: Box, unit: OwnedUnit, seat: Seat, tint: Colour, figures: BattleFigures) -> None:
    face, kind = box.cut_left(min(box.height, box.width - 78), 2), unit.kind
    owned = economy.copies_owned(seat.assets.roster, unit.name)
    merges = economy.would_merge(seat.assets.roster, unit)
    glow = 0.75 + 0.25 * math.sin(ui.time * 5) if merges else 0.35
    painter_at(ui, face.centred(face.width, face.width)).glow(0, 0.6, theme.GOLD if merges else tint, glow)
    draw_portrait(ui, face, unit, seat)
    if owned:
        ribbon = face.cut_bottom(18).centred(min(face.width + 4, 68), 18).moved(-2, 0)
        if merges:
            _draw_ribbon(ui, ribbon, "Merge!", theme.GOLD, theme.DARK)
        else:
            _draw_ribbon(ui, ribbon, f"Own {owned}", theme.DARK, theme.GOLD)
        tip = f"Three of a kind merge into one with another star. You own {owned}, counting merged ones."
        ui.tip(ribbon, tip)
    if merges:
        ui.animate()
    lines, health = box.rows(4, 0), body(unit, figures).health
    draw_emblem(ui, lines[0], "life", str(health), tip=f"{health} health.")
    members = synergy(seat.board).members
    for sign, line in zip((kind.trait, *kind.schools), lines[1:], strict=False):
        fielded = f" Your board has {members[sign]}." if sign in members else ""
        ink = theme.TEXT if members.get(sign) else theme.QUIET
        draw_emblem(ui, line, sign, sign, ink, about_emblem(sign) + fielded, sign)


def _draw_ribbon(ui: Ui, box: Box, text: str, fill: Colour, ink: Colour) -> None:
    ui.rounded(box, fill, theme.GOLD, radius=box.height / 2)
    ui.text(box, text, ink, align="centre")


def draw_advisor_mark(ui: Ui, box: Box, in_corner: bool = False) -> None:
    ui.rounded(box.inset(-2), None, theme.ARCANE, radius=9, thickness=2)
    x, y = (box.right - 20, box.y - 14) if in_corner else (box.centre[0] - 13, box.y - 17)
    badge = Box(x, y, 26, 26)
    ui.picture(badge, partial(emblem, "advisor"))
    ui.tip(badge, "The advisor's pick", "A")


def _draw_sale(ui: Ui, box: Box, price: int) -> None:
    ui.rounded(box, mix(theme.PANEL, theme.GOLD, 0.08 + 0.14 * ui.hover_fade(box)), theme.GOLD, radius=8)
    ui.text(box, f"Drop here to sell for {price} gold", theme.GOLD, Face.TITLE, 20, "centre")
