"""Three notes for a newcomer, shown one at a time until each is dismissed."""

from collections.abc import Callable
from typing import NamedTuple

from waizards.arena.frames import Status
from waizards.ui import theme
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.workshop.tab import Visit
from waizards.ui.widgets import Box, Ui, button, button_width, heading

WIDTH = 400


def _inspect(view: BattleView) -> None:
    wizards = view.playback.frame.wizards
    view.selected = next((number for number, each in enumerate(wizards) if not each.status & Status.GONE), 0)


class Note(NamedTuple):
    title: str
    text: str
    offer: str
    act: Callable[[BattleView], object]


NOTES = (
    Note(
        "See why",
        "Click any wizard to watch its script decide. The block in gold is the one that it obeyed.",
        "Show me",
        _inspect,
    ),
    Note(
        "Change its mind",
        "Edit opens the script in the Workshop, which tells you at once whether a change wins more.",
        "Edit it",
        lambda view: view.app.ui.controls.press("E"),
    ),
    Note(
        "Learn by playing",
        "New to scripts? The trials teach one idea at a time, from a first step to beating a champion.",
        "Start the trials",
        lambda view: view.app.go("Workshop", Visit("Trials")),
    ),
)


def draw_note(ui: Ui, field: Box, view: BattleView) -> None:
    settings = view.app.settings
    if settings.notes_read >= len(NOTES):
        return
    note = NOTES[settings.notes_read]
    card = field.inset(8).cut_bottom(92 + ui.paragraph_height(note.text, WIDTH - 24)).cut_right(WIDTH)
    ui.plate(card, theme.PANEL, theme.GOLD, radius=8)
    inside = card.inset(12, 10)
    top, foot = inside.cut_top(28, 4), inside.cut_bottom(32)
    if button(ui, top.cut_right(28, 4), glyph="close", tip="No more notes", style="quiet"):
        settings.notes_read = len(NOTES)
    heading(ui, top, note.title, f"{NOTES.index(note) + 1} of {len(NOTES)}")
    ui.paragraph(inside, note.text)
    if button(ui, foot.cut_right(button_width(ui, note.offer), 8), note.offer, style="primary"):
        settings.notes_read += 1
        note.act(view)
    if button(ui, foot.cut_right(72), "Got it"):
        settings.notes_read += 1
    ui.cover(card)
