"""Draws relics and tomes: those on offer, and those that a seat owns."""

from collections.abc import Sequence
from functools import partial

from waizards.campaign.ai.advisor import Option
from waizards.campaign.rules.board import fielded
from waizards.campaign.rules.bodies import slots_helped
from waizards.campaign.rules.minds import loadout_of
from waizards.campaign.rules.moves import BuyTome, TakeRelic, play, refusal
from waizards.campaign.rules.relics import RELICS
from waizards.campaign.rules.tomes import TOMES, Tome
from waizards.campaign.rules.units import OwnedUnit
from waizards.spellbook.describe import title
from waizards.ui import theme
from waizards.ui.art import icon, team_colour
from waizards.ui.art.icons import campaign_icon
from waizards.ui.battle.wording import about_entry
from waizards.ui.screens.campaign.offer_cards import draw_advisor_mark, draw_price
from waizards.ui.screens.campaign.shop_actions import ShopActions
from waizards.ui.screens.campaign.unit_drawing import draw_portrait, painter_at
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Ui

RELIC_SIZE = 28
TOME_HEIGHT = 42


def draw_relics(ui: Ui, box: Box, names: Sequence[str], side: int) -> None:
    """Draw a row of relics' icons, framed in the colour of their side, each with its tooltip."""
    for name, place in zip(names, box.columns(len(names), 2), strict=False):
        ui.rounded(place, theme.DARK, team_colour(side), opacity=0.85)
        ui.picture(place.inset(1), partial(campaign_icon, name))
        ui.tip(place, RELICS[name].text, title=name)


def draw_relic_prompt(ui: Ui, room: Box) -> None:
    """Ask for a choice, at the right of the room."""
    pill = room.cut_right(ui.measure("Choose a relic", Face.TITLE, 18) + 56).cut_bottom(32).moved(0, -6)
    ui.rounded(pill, theme.DARK, theme.GOLD, radius=16)
    inside = pill.inset(14, 0)
    ui.glyph(inside.cut_right(20), "arrow down", theme.GOLD)
    ui.text(inside, "Choose a relic", theme.GOLD, Face.TITLE, 18)


def draw_relic_offers(ui: Ui, box: Box, actions: ShopActions, advised: Option | None) -> list[int]:
    """Draw the relics to choose from, and return the slots that the one under the mouse would help."""
    seat, helped = actions.session.campaign.player, []
    places = box.columns(len(seat.relic_offers))
    for offer, (name, place) in enumerate(zip(seat.relic_offers, places, strict=True)):
        _draw_relic_card(ui, place, name, offer)
        tip = "It is free, and yours for the whole campaign. Click to take it, and the shop opens."
        ui.tip(place, tip, str(offer + 1), name)
        if advised and TakeRelic(offer) in advised.moves:
            draw_advisor_mark(ui, place, in_corner=True)
        if ui.hovered(place):
            helped = slots_helped(play(seat, TakeRelic(offer)), name)
        if ui.clicked(place) or ui.key(str(offer + 1), f"Take {name}"):
            actions.make(ui, TakeRelic(offer))
    return helped


def _draw_relic_card(ui: Ui, place: Box, name: str, offer: int) -> None:
    glow, dealt = ui.hover_fade(place), ui.ease(("relic", name), 1, start=0, rate=14 - 3 * offer)
    card = place.moved(0, 16 * (1 - dealt) - 3 * glow)
    ui.rounded(
        card, mix(theme.PANEL, theme.GOLD, 0.1 + 0.08 * glow), mix(theme.LINE, theme.GOLD, 0.7), radius=8
    )
    inside, text = card.inset(10, 6), RELICS[name].text
    size = next((size for size in (14, 13) if ui.paragraph_height(text, inside.width, size=size) <= 80), 12)
    top = inside.cut_top(min(56, inside.height - ui.paragraph_height(text, inside.width, size=size)))
    face = top.cut_left(min(top.height, top.width / 4), 8)
    painter_at(ui, face.centred(face.width, face.width)).glow(0, 0.7, theme.GOLD, 0.4)
    ui.picture(face, partial(campaign_icon, name))
    name_size = 17 if ui.measure(name, Face.TITLE, 17) < top.width else 14
    top = top.centred(top.width, ui.paragraph_height(name, top.width, Face.TITLE, name_size))
    ui.paragraph(top, name, theme.GOLD, Face.TITLE, name_size)
    ui.paragraph(inside, text, size=size)


def draw_tome_offer(ui: Ui, room: Box, actions: ShopActions, tome: Tome, advised: Option | None) -> list[int]:
    """Draw the tome at the right of the room. Return the slots that it would teach, if it is hovered."""
    campaign = actions.session.campaign
    seat, book, refused = campaign.player, campaign.figures.book, refusal(campaign, BuyTome())
    known = loadout_of(seat, tome.unit)
    old = title(known.basic if tome.spell in book.basics else known.ultimate)
    name, lesson = f"Tome of {title(tome.spell)}", f"{tome.unit}: replaces {old}"
    card = room.cut_right(max(ui.measure(name, Face.STRONG), ui.measure(lesson, size=12)) + 132)
    fill = mix(theme.PANEL, theme.MANA, 0.16 + 0.1 * ui.hover_fade(card))
    ui.rounded(card, fill, mix(theme.LINE, theme.MANA, 0.7), radius=8)
    if ui.hovered(card):
        swap = f"Every {tome.unit} of yours casts it in place of {old}, for good. It takes no pick."
        swap += f" To suit that, all their blows deal {TOMES[tome]}% damage." * (TOMES[tome] != 100)
        ui.tip(card, f"{swap}\n{about_entry(book, tome.spell)}\n{refused or 'Click to buy.'}", "4", name)
    inside = card.inset(6, 3)
    face = inside.cut_left(36, 2)
    ui.picture(face, partial(campaign_icon, "tome"))
    ui.picture(face.centred(18, 18).moved(1, -2), partial(icon, tome.spell))
    draw_portrait(ui, inside.cut_left(36, 6), OwnedUnit(tome.unit), seat)
    draw_price(ui, inside.cut_right(32, 4), seat.rules.tome_price, seat.gold)
    ui.text(inside.cut_top(20), name, theme.QUIET if refused else theme.TEXT, Face.STRONG)
    ui.text(inside, lesson, theme.QUIET, size=12)
    if advised and BuyTome() in advised.moves:
        draw_advisor_mark(ui, card, in_corner=True)
    if ui.clicked(card) or ui.key("4", f"Buy the {name}"):
        actions.make(ui, BuyTome())
    return [slot for slot, unit in fielded(seat.slots).items() if unit.name == tome.unit and ui.hovered(card)]
