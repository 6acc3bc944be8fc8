"""Opening, naming and saving levels."""

from collections.abc import Callable
from pathlib import Path

from waizards.levels.easel import BLANK, UNNAMED, Easel, unnamed_path
from waizards.storage.drafts import ChangedOnDisk, has_draft
from waizards.storage.files import write_text
from waizards.storage.library import LEVELS
from waizards.ui import theme
from waizards.ui.screens.workshop.scripts.filing import UNSAVED
from waizards.ui.widgets import Box, Confirm, Prompt, Ui, button, picker


def draw_filing(ui: Ui, box: Box, easel: Easel, open_file: Callable[[Path], object]) -> None:
    """Cuts what it takes off the left of the box."""
    draft, painting = easel.draft, easel.painting

    def start(name: str) -> None:
        write_text(path := LEVELS.unused(name), BLANK)
        open_file(path)

    picker(
        ui,
        box.cut_left(152, 4),
        easel.name + UNSAVED * draft.unsaved,
        lambda: list(_files()),
        lambda label: open_file(_files().get(label) or LEVELS.find(label.removesuffix(UNSAVED))),
        tip="Click to open another level. A dot marks one that is not saved yet.",
    )
    if button(ui, box.cut_left(32, 4), glyph="plus", tip="A new level", key="Ctrl+N"):
        ui.open(Prompt("Name the new level", "", "Create", start))
    if button(ui, box.cut_left(32, 4), glyph="copy", tip="Save as another level", key="Ctrl+Shift+S"):
        _save_as(ui, easel)
    tip, unsaved = "Save among your own levels", draft.unsaved
    place = box.cut_left(76, 12)
    if button(ui, place, "Save", glyph="save", tip=tip, key="Ctrl+S", style="chosen" if unsaved else "plain"):
        save(ui, easel)
    if button(ui, box.cut_left(32, 4), glyph="undo", tip="Undo", enabled=bool(painting.done), key="Ctrl+Z"):
        painting.undo()
    if button(ui, box.cut_left(32, 4), glyph="redo", tip="Redo", enabled=bool(painting.undone), key="Ctrl+Y"):
        painting.redo()
    tip = "Go back to the saved level. Undo brings your painting back."
    if button(ui, box.cut_left(32, 12), glyph="again", tip=tip, key="Ctrl+D"):
        easel.revert()


def save(ui: Ui, easel: Easel) -> None:
    """Asks for a name if it needs one, and before it overwrites what something else wrote."""

    def write(overwrite: bool = True) -> None:
        easel.save(overwrite)
        _saved(ui, easel)

    if not easel.saves_in_place:
        _save_as(ui, easel)
        return
    try:
        write(overwrite=False)
    except ChangedOnDisk:
        warning = f"Something else has changed {easel.draft.path} since you opened it here."
        ui.open(Confirm("Overwrite the file?", warning, "Overwrite", write))


def _save_as(ui: Ui, easel: Easel) -> None:
    def write(name: str) -> None:
        easel.save_as(name)
        _saved(ui, easel)

    name = "level" if easel.name == UNNAMED else easel.name.removeprefix(LEVELS.prefix)
    ui.open(Prompt("Save the level as", f"my_{name}", "Save", write))


def _saved(ui: Ui, easel: Easel) -> None:
    ui.toast(f"Saved {easel.name}. It is in the Arena's list of levels.", theme.HEALTH)


def _files() -> dict[str, Path]:
    files = {UNNAMED: unnamed_path()} | LEVELS.listing()
    return {name + UNSAVED * has_draft(path): path for name, path in files.items()}
