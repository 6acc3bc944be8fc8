"""Shows a newcomer three tips, one at a time, until each is dismissed."""

from collections.abc import Callable
from typing import NamedTuple

from waizards.sim.frames import Status
from waizards.ui import theme
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.arena.request import FIRST_EDIT
from waizards.ui.screens.workshop.request import PageRequest
from waizards.ui.widgets import Box, Ui, button, button_width, heading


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
    act: Callable[[BattleView], object]


TIPS = (
    Tip(
        "See why",
        "Click a wizard to see its script decide. It obeys the gold block.",
        "Show me",
        _inspect,
    ),
    Tip(
        "Change its mind",
        f"Waizard1 holds its fire too often. Delete “{FIRST_EDIT}” from its script, save, and press L here.",
        "Edit it",
        lambda view: view.app.ui.controls.press("E"),
    ),
    Tip(
        "Learn by playing",
        "New to scripts? The trials teach them, one idea at a time.",
        "Start the trials",
        lambda view: view.app.go(PageRequest("Trials")),
    ),
)


def draw_tip(ui: Ui, box: Box, view: BattleView) -> None:
    """Draw the next unread tip, if any, in room cut off the top of the box."""
    settings = view.app.settings
    if settings.notes_read >= len(TIPS):
        return
    tip = TIPS[settings.notes_read]
    offer_width = button_width(ui, tip.offer)
    card = box.cut_top(40 + ui.paragraph_height(tip.text, box.width - offer_width - 148), 8)
    ui.rounded(card, theme.PANEL, theme.GOLD, radius=8)
    words = card.inset(12, 8)
    tools = words.cut_right(offer_width + 112, 12).centred(offer_width + 112, 32)
    if button(ui, tools.cut_right(28, 4), glyph="close", tip="No more notes", style="quiet"):
        settings.notes_read = len(TIPS)
    if button(ui, tools.cut_right(72, 8), "Got it"):
        settings.notes_read += 1
    if button(ui, tools, tip.offer, style="primary"):
        settings.notes_read += 1
        tip.act(view)
    heading(ui, words.cut_top(24), tip.title, f"{TIPS.index(tip) + 1} of {len(TIPS)}")
    ui.paragraph(words, tip.text)
