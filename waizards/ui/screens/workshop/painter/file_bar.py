"""Opening, naming and saving levels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from waizards.levels.level_document import BLANK, UNNAMED, LevelDocument, unnamed_path
from waizards.storage.library import LEVELS
from waizards.ui import theme
from waizards.ui.file_buttons import draw_new, draw_picker, draw_saving, draw_undoing, save_with_care
from waizards.ui.widgets import Box, Prompt, Ui, button


def draw_filing(ui: Ui, box: Box, easel: LevelDocument, open_file: Callable[[Path], object]) -> None:
    """Cuts what it takes off the left of the box."""
    draw_picker(ui, box, easel.draft, lambda: {UNNAMED: unnamed_path()} | LEVELS.listing(), open_file)
    draw_new(ui, box, LEVELS, BLANK, open_file)
    saving, renaming = draw_saving(ui, box, easel.draft, "Save among your own levels")
    if saving and easel.saves_in_place:
        save_with_care(ui, easel.draft, partial(_save, ui, easel))
    elif saving or renaming:
        name = "level" if easel.name == UNNAMED else easel.name.removeprefix(LEVELS.prefix)
        ui.open(Prompt("Save the level as", f"my_{name}", "Save", partial(_save_as, ui, easel)))
    draw_undoing(ui, box, easel.painting)
    tip = "Go back to the saved level. Undo brings your painting back."
    if button(ui, box.cut_left(32, 12), glyph="again", tip=tip, key="Ctrl+D"):
        easel.revert()


def _save(ui: Ui, easel: LevelDocument, overwrite: bool) -> None:
    easel.save(overwrite)
    _saved(ui, easel)


def _save_as(ui: Ui, easel: LevelDocument, name: str) -> None:
    easel.save_as(name)
    _saved(ui, easel)


def _saved(ui: Ui, easel: LevelDocument) -> None:
    ui.toast(f"Saved {easel.name}. It is in the Arena's list of levels.", theme.HEALTH)
