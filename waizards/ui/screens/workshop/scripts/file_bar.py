"""Draws the buttons that open, name and save scripts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from waizards.script.syntax.printer import loadout_text
from waizards.script.syntax.tree import Loadout
from waizards.storage.library import SCRIPTS
from waizards.ui.editor.script_document import ScriptDocument
from waizards.ui.file_buttons import draw_new, draw_picker, draw_saving, draw_undoing
from waizards.ui.script_diff import Proposal
from waizards.ui.widgets import Box, Prompt, Ui, button

STARTER = f"""# Say here what this wizard is good at.
{loadout_text(Loadout())}

if True
Move Toward

if BasicReaches Aim
Basic Aim
"""


def draw_file_bar(ui: Ui, box: Box, document: ScriptDocument, open_file: Callable[[Path], object]) -> None:
    """Draw the buttons in space cut off the left of the box."""
    draft, buffer = document.draft, document.editor.buffer

    def save_as(name: str) -> None:
        draft.save_as(SCRIPTS.unused(name))
        ui.toast_saved(draft.path)

    draw_picker(ui, box, draft, SCRIPTS.listing, open_file)
    draw_new(ui, box, SCRIPTS, STARTER, open_file)
    saving, renaming = draw_saving(ui, box, draft, f"Save to {draft.path}")
    if saving:
        document.save(ui)
    if renaming:
        ui.open(Prompt("Save as", f"my_{draft.path.stem}", "Save", save_as))
    draw_undoing(ui, box, buffer)
    tip = "See what differs from the saved version, or go back to it"
    if button(ui, box.cut_left(32, 12), glyph="again", tip=tip, key="Ctrl+D", enabled=draft.unsaved):
        note = "What you have changed since the last save. If you revert, Undo brings it back."
        revert = partial(buffer.rewrite, draft.saved)
        ui.open(Proposal("Your changes", draft.saved, buffer.text, note, revert, "Revert"))
