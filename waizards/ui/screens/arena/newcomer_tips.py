"""Shows a newcomer three tips, one at a time, until each is dismissed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from waizards.sim.frames import Status
from waizards.ui import theme
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.arena.request import FIRST_EDIT, awaits_first_edit
from waizards.ui.screens.arena.side_panel import EditScript
from waizards.ui.screens.workshop.request import PageRequest
from waizards.ui.watched_script import WatchedScript
from waizards.ui.widgets import Box, Ui, button, button_width, heading

TIP_COUNT = 3


def _inspect(view: BattleView) -> None:
    """Select a living wizard, of the first team if one is left."""
    wizards, players = view.playback.frame.wizards, view.match.scene.players
    view.selected = min(
        range(len(wizards)), key=lambda at: (wizards[at].status & Status.GONE, players[at].team)
    )
    view.playback.next_decision()


class Tip(NamedTuple):
    title: str
    text: str
    offer: str
    act: Callable[[], object]


def _tips(view: BattleView, own: WatchedScript, edit: EditScript) -> list[Tip | None]:
    """Return the tips in order. The one about the first edit is None unless that is still to be made."""
    is_unedited = awaits_first_edit(own.path, own.text)
    whose = "The blue team runs your script. " if is_unedited else ""
    why = f"{whose}Click a wizard to see it decide: it obeys the gold block."
    change = f"Your wizards hold their fire too often. Delete “{FIRST_EDIT}” from their script."
    learn = "New to scripts? The trials teach them, one idea at a time."
    return [
        Tip("See why", why, "Show me", partial(_inspect, view)),
        Tip("Change their minds", change, "Edit it", partial(edit, own)) if is_unedited else None,
        Tip("Learn by playing", learn, "Start the trials", partial(view.app.go, PageRequest("Trials"))),
    ]


def draw_tip(ui: Ui, box: Box, view: BattleView, own: WatchedScript, edit: EditScript) -> None:
    """Draw the next unread tip, if any, in room cut off the top of the box. The first team runs `own`."""
    settings = view.app.settings
    if settings.notes_read >= TIP_COUNT:
        return
    tips = enumerate(_tips(view, own, edit), 1)
    number, tip = next((number, tip) for number, tip in tips if tip and number > settings.notes_read)
    offer_width = button_width(ui, tip.offer)
    card = box.cut_top(40 + ui.paragraph_height(tip.text, box.width - offer_width - 148), 8)
    ui.rounded(card, theme.PANEL, theme.GOLD, radius=8)
    words = card.inset(12, 8)
    tools = words.cut_right(offer_width + 112, 12).centred(offer_width + 112, 32)
    if button(ui, tools.cut_right(28, 4), glyph="close", tip="No more tips", style="quiet"):
        settings.notes_read = TIP_COUNT
    if button(ui, tools.cut_right(72, 8), "Got it"):
        settings.notes_read = number
    if button(ui, tools, tip.offer, style="primary"):
        settings.notes_read = number
        tip.act()
    heading(ui, words.cut_top(24), tip.title, f"{number} of {TIP_COUNT}")
    ui.paragraph(words, tip.text)
