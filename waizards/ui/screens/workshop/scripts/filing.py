"""Opening, naming and saving scripts."""

from collections.abc import Callable
from pathlib import Path

from waizards.script.printer import loadout_text
from waizards.script.tree import Loadout
from waizards.storage.drafts import has_draft
from waizards.storage.files import write_text
from waizards.storage.library import SCRIPTS
from waizards.ui import theme
from waizards.ui.diff import Proposal
from waizards.ui.editor.desk import Desk
from waizards.ui.widgets import Box, Prompt, Ui, button, picker
from waizards.ui.widgets.buttons import Style

BUTTONS_WIDTH = 268
UNSAVED = " •"
STARTER = f"""# Say here what this wizard is good at.
{loadout_text(Loadout())}

if True
Move Toward

if BasicReaches Aim
Basic Aim
"""


def draw_filing(ui: Ui, box: Box, desk: Desk, open_file: Callable[[Path], object]) -> None:
    """Cuts what it takes off the left of the box."""
    draft, buffer = desk.draft, desk.editor.buffer

    def start(name: str) -> None:
        write_text(path := SCRIPTS.unused(name), STARTER)
        open_file(path)

    def save_as(name: str) -> None:
        draft.save_as(SCRIPTS.unused(name))
        ui.toast(f"Saved {draft.path}", theme.HEALTH)

    picker(
        ui,
        box.cut_left(min(184, box.width - BUTTONS_WIDTH), 4),
        draft.path.stem + UNSAVED * draft.unsaved,
        lambda: [name + UNSAVED * has_draft(path) for name, path in SCRIPTS.listing().items()],
        lambda label: open_file(SCRIPTS.listing().get(label) or SCRIPTS.find(label.removesuffix(UNSAVED))),
        tip=f"{draft.path}\nClick to open another. A dot marks a draft that is not saved yet.",
    )
    if button(ui, box.cut_left(32, 4), glyph="plus", tip="A new script", key="Ctrl+N"):
        ui.open(Prompt("Name the new script", "", "Create", start))
    if button(ui, box.cut_left(32, 4), glyph="copy", tip="Save as another script", key="Ctrl+Shift+S"):
        ui.open(Prompt("Save as", f"my_{draft.path.stem}", "Save", save_as))
    style: Style = "chosen" if draft.unsaved else "plain"
    if button(
        ui, box.cut_left(76, 12), "Save", glyph="save", tip=f"Save to {draft.path}", key="Ctrl+S", style=style
    ):
        desk.save(ui)
    if button(ui, box.cut_left(32, 4), glyph="undo", tip="Undo", enabled=bool(buffer.done), key="Ctrl+Z"):
        buffer.undo()
    if button(ui, box.cut_left(32, 4), glyph="redo", tip="Redo", enabled=bool(buffer.undone), key="Ctrl+Y"):
        buffer.redo()
    tip = "See what differs from the saved version, or go back to it"
    if button(ui, box.cut_left(32, 12), glyph="again", tip=tip, key="Ctrl+D", enabled=draft.unsaved):
        note = "What you have changed since the last save. If you revert, Undo brings it back."
        ui.open(
            Proposal(
                "Your changes", draft.saved, buffer.text, note, lambda: buffer.rewrite(draft.saved), "Revert"
            )
        )
