"""Draws the buttons above a script or level being edited. Each cuts its room off the left of the box."""

from collections.abc import Callable, Mapping
from pathlib import Path

from waizards.levels.painting import Painting
from waizards.storage.drafts import ChangedOnDisk, Draft, has_draft, writable
from waizards.storage.files import write_text
from waizards.storage.library import FileLibrary
from waizards.ui.editor.buffer import Buffer
from waizards.ui.widgets import Box, Confirm, Prompt, Ui, button, picker
from waizards.ui.widgets.buttons import Style

UNSAVED = " •"
BUTTONS_WIDTH = 268  # Of all but the picker.


def draw_picker(
    ui: Ui,
    box: Box,
    draft: Draft,
    files: Callable[[], Mapping[str, Path]],
    open_file: Callable[[Path], object],
) -> None:
    paths: dict[str, Path] = {}

    def labels() -> list[str]:
        listed = files()
        every_path = set(listed.values())
        for name, path in listed.items():
            # A bundled file of which the player has a copy would only open that copy.
            if writable(path) == path or writable(path) not in every_path:
                paths[name + UNSAVED * has_draft(path)] = path
        return list(paths)

    place = box.cut_left(min(184, box.width - BUTTONS_WIDTH), 4)
    name = draft.path.stem + UNSAVED * draft.unsaved
    tip = f"{draft.path}\nClick to open another. A dot marks a draft that is not saved yet."
    picker(ui, place, name, labels, lambda label: open_file(paths[label]), tip=tip)


def draw_new(ui: Ui, box: Box, library: FileLibrary, blank: str, open_file: Callable[[Path], object]) -> None:
    def start(name: str) -> None:
        write_text(path := library.unused(name), blank)
        open_file(path)

    if button(ui, box.cut_left(32, 4), glyph="plus", tip=f"A new {library.noun}", key="Ctrl+N"):
        ui.open(Prompt(f"Name the new {library.noun}", "", "Create", start))


def draw_saving(ui: Ui, box: Box, draft: Draft, tip: str) -> tuple[bool, bool]:
    """Draw the two save buttons, and return whether "Save" and whether "Save as" was chosen."""
    save_as = button(ui, box.cut_left(32, 4), glyph="copy", tip="Save under another name", key="Ctrl+Shift+S")
    style: Style = "chosen" if draft.unsaved else "plain"
    return button(ui, box.cut_left(76, 12), "Save", glyph="save", tip=tip, key="Ctrl+S", style=style), save_as


def draw_undoing(ui: Ui, box: Box, work: Buffer | Painting) -> None:
    if button(ui, box.cut_left(32, 4), glyph="undo", tip="Undo", enabled=bool(work.done), key="Ctrl+Z"):
        work.undo()
    if button(ui, box.cut_left(32, 4), glyph="redo", tip="Redo", enabled=bool(work.undone), key="Ctrl+Y"):
        work.redo()


def save_or_confirm(ui: Ui, draft: Draft, write: Callable[[bool], object]) -> None:
    """Call `write(False)`. If another program has changed the file, ask, and then call `write(True)`."""
    try:
        write(False)
    except ChangedOnDisk:
        warning = f"Something else has changed {draft.path} since you opened it here."
        ui.open(Confirm("Overwrite the file?", warning, "Overwrite", lambda: write(True)))
