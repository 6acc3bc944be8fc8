"""Leads a newcomer through the first edit of the first script."""

from waizards.ui import theme
from waizards.ui.editor.editor import Editor
from waizards.ui.screens.arena.request import FIRST_EDIT
from waizards.ui.widgets import Box, Ui, banner

LINES_AROUND = 6


def select_first_edit(ui: Ui, editor: Editor) -> None:
    """Select the words to delete and give the editor the keyboard, so that one key makes the edit."""
    start = editor.text.index(FIRST_EDIT)
    editor.buffer.select(start, start + len(FIRST_EDIT))
    editor.pane.reveal(start, around=LINES_AROUND)
    ui.give_focus(editor)


def draw_next_step(ui: Ui, box: Box, is_edited: bool) -> None:
    """Say what to do next, in room cut off the top of the box."""
    if is_edited:
        banner(ui, box, "Now click Back to the Arena, and watch them fight.", theme.HEALTH, "check")
    else:
        banner(ui, box, f"Delete “{FIRST_EDIT}”, and watch the win rate.", theme.GOLD, "edit")
