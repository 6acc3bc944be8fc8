"""Draws one wizard's card: its health and mana, its loadout and its cooldowns."""

from functools import partial

from waizards.script.syntax.headers import HEADERS, loadout_names
from waizards.script.syntax.tree import Loadout
from waizards.sim.frames import Status, WizardView
from waizards.sim.match import Match
from waizards.spellbook.book import NO_PASSIVE, Spellbook
from waizards.ui import theme
from waizards.ui.art import icon, portrait
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import about_entry, wizard_name
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, meter

WIZARD_CARD_HEIGHT = 56
STATUSES = {
    Status.GONE: "dead",
    Status.LICH: "lich",
    Status.CARRYING: "carrying",
    Status.SHIELDED: "shielded",
    Status.PARRYING: "parrying",
    Status.MEDITATING: "meditating",
    Status.POISONED: "poisoned",
    Status.SLOWED: "slowed",
    Status.BLEEDING: "bleeding",
    Status.FREE_BASICS: "free basics",
}


def draw_wizard_card(ui: Ui, box: Box, playback: Playback, wizard: int) -> None:
    box, source = box.inset().cut_top(WIZARD_CARD_HEIGHT), playback.source
    player, view = source.scene.players[wizard], playback.frame.wizards[wizard]
    face = box.cut_left(56, 8)
    ui.rounded(face, theme.DARK)
    ui.picture(face.inset(2), partial(portrait, player.look, player.team, basic=player.loadout.basic))
    if isinstance(source, Match):
        _draw_loadout(ui, box.cut_right(56, 10), player.loadout, view, source.lineup.rules.spellbook)
    title = box.cut_top(22)
    status = next((word for bit, word in STATUSES.items() if view.status & bit), "")
    status = status or (f"aura {view.aura}" if view.aura else "")
    title.cut_right(ui.text(title, status, theme.ARCANE, align="right"), 4)
    name = wizard_name(source.scene, wizard)
    if isinstance(source, Match) and (member := source.fighter(wizard).script.name):
        ui.tip(title, f"A member of {name}", title=member)
        title.cut_left(ui.text(title, member, face=Face.STRONG, size=15), 6)
        ui.text(title, name, theme.QUIET)
    else:
        ui.text(title, name, face=Face.STRONG, size=15)
    _draw_vital(ui, box.cut_top(17), "Health", view.health, view.max_health, theme.HEALTH)
    _draw_vital(ui, box, "Mana", view.mana, view.max_mana, theme.MANA)


def _draw_loadout(ui: Ui, box: Box, loadout: Loadout, view: WizardView, book: Spellbook) -> None:
    """Draw the spells, each shaded while it cannot be cast, and the passives below them."""
    places = [place for line in box.rows(2, 2) for place in line.columns(2, 2)]
    for place, header, name in zip(places, HEADERS, loadout_names(loadout), strict=True):
        ui.rounded(place, theme.DARK, radius=4)
        if name != NO_PASSIVE:
            ui.picture(place.inset(1), partial(icon, name))
            if ui.hovered(place):
                ui.tip(place, about_entry(book, name), title=f"{header}: {name}")
    spells = (loadout.basic, view.basic_cooldown), (loadout.ultimate, view.ultimate_cooldown)
    for place, (name, waiting) in zip(places, spells, strict=False):
        free = name == loadout.basic and view.status & Status.FREE_BASICS
        short = not free and view.mana < book.spells[name].mana
        if waiting or short:
            ui.rounded(place, theme.DARK, radius=4, opacity=0.6)
            colour = theme.MANA if short else theme.GOLD
            ready = view.mana / book.spells[name].mana if short else 1 - waiting
            meter(ui, place.inset(2).cut_bottom(3), ready, colour)


def _draw_vital(ui: Ui, box: Box, name: str, points: int, most: int, colour: Colour) -> None:
    ui.tip(box, f"{name}: {points} of {most}")
    ui.text(box.cut_right(36, 4), str(points), colour, Face.CODE, align="right")
    meter(ui, box.centred(box.width, 8), points / most, colour, theme.DARK)
