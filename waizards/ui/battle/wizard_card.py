"""One wizard at a glance: its health and mana, its loadout and its cooldowns."""

from functools import partial

from waizards.arena.frames import Status
from waizards.spellbook import describe
from waizards.spellbook.book import NO_PASSIVE, Spellbook
from waizards.ui import theme
from waizards.ui.art import icon, portrait
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import wizard_name
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, meter

WIZARD_CARD_HEIGHT = 124
STATUSES = {
    Status.GONE: "dead",
    Status.LICH: "lich",
    Status.SHIELDED: "shielded",
    Status.POISONED: "poisoned",
    Status.SLOWED: "slowed",
    Status.BLEEDING: "bleeding",
    Status.FREE_BASICS: "free basics",
}


def draw_wizard_card(ui: Ui, box: Box, playback: Playback, wizard: int) -> None:
    box = box.inset().cut_top(WIZARD_CARD_HEIGHT)
    stage, book = playback.match.stage, playback.match.lineup.rules.spellbook
    player, view = stage.players[wizard], playback.frame.wizards[wizard]
    loadout, top = player.loadout, box.cut_top(56, 8)
    face = top.cut_left(56, 8)
    ui.plate(face, theme.VOID)
    ui.picture(face.inset(2), partial(portrait, player.look, player.team, basic=loadout.basic))
    title = top.cut_top(22)
    status = next((word for bit, word in STATUSES.items() if view.status & bit), "")
    title.cut_right(ui.text(title, status, theme.ARCANE, align="right"), 4)
    ui.text(title, wizard_name(stage, wizard), face=Face.STRONG, size=15)
    _draw_vital(ui, top.cut_top(17), "Health", view.health, view.max_health, theme.HEALTH)
    _draw_vital(ui, top, "Mana", view.mana, view.max_mana, theme.MANA)

    spells = (loadout.basic, view.basic_cooldown), (loadout.ultimate, view.ultimate_cooldown)
    for place, (name, waiting) in zip(box.cut_top(30, 4).columns(2), spells, strict=True):
        free = name == loadout.basic and view.status & Status.FREE_BASICS
        short = not free and view.mana < book.spells[name].mana
        words = draw_entry(ui, place, name, book, dim=bool(waiting or short))
        meter(
            ui, words.cut_bottom(3).moved(0, 1), 1 - waiting, theme.FAINT if waiting or short else theme.GOLD
        )
    passives = [name for name in dict.fromkeys(loadout.passives) if name != NO_PASSIVE]
    for place, name in zip(box.columns(2), passives, strict=False):
        draw_entry(ui, place, name, book)
    if not passives:
        ui.text(box, "No passives", theme.FAINT)


def draw_entry(ui: Ui, box: Box, name: str, book: Spellbook, dim: bool = False) -> Box:
    """A spell's or a passive's icon and name, with its figures as a tooltip. Returns the name's box."""
    entry, words = book.spells.get(name) or book.passives[name], box.inset()
    ui.tip(box, f"{entry.about}\n{describe.figures(entry)}", title=name)
    ui.picture(words.cut_left(26, 6), partial(icon, name))
    ui.text(words, describe.title(name), theme.QUIET if dim else theme.TEXT)
    return words


def _draw_vital(ui: Ui, box: Box, name: str, points: int, most: int, colour: Colour) -> None:
    ui.tip(box, f"{name}: {points} of {most}")
    ui.text(box.cut_right(36, 4), str(points), colour, Face.CODE, align="right")
    meter(ui, box.centred(box.width, 8), points / most, colour, theme.VOID)
