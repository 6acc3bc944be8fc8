"""Keeps the level that is open in the painter: its file, and its unsaved changes as a draft."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from waizards.errors import BadInput, printable
from waizards.levels.file_format import level_text_with_comments, load_level, parse_level
from waizards.levels.level import Level
from waizards.levels.painting import Painting
from waizards.storage import places
from waizards.storage.drafts import Draft, has_draft
from waizards.storage.files import reporting_errors
from waizards.storage.formats import Format, StoredPath
from waizards.storage.library import LEVELS

UNNAMED = "(untitled)"
BLANK = """\
Place: castle
0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
0 0 2 2 2 0 0 0 0 0 0 0 2 2 2 0 0
0 0 2 1 1 1 1 1 1 1 1 1 1 1 2 0 0
0 0 2 1 4 1 1 1 1 1 1 1 5 1 2 0 0
0 0 0 1 1 1 1 1 1 1 1 1 1 1 0 0 0
0 0 0 1 1 1 1 1 1 1 1 1 1 1 0 0 0
0 0 0 1 1 1 1 1 1 1 1 1 1 1 0 0 0
0 0 2 1 4 1 1 1 1 1 1 1 5 1 2 0 0
0 0 2 1 1 1 1 1 1 1 1 1 1 1 2 0 0
0 0 2 2 2 0 0 0 0 0 0 0 2 2 2 0 0
0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
"""

_parse_cached = lru_cache(maxsize=2)(parse_level)
_LAST = Format("easel", 1, StoredPath)  # The level last painted, as `places.from_home` gives it.


def unnamed_path() -> Path:
    """Return the path that stands for the unnamed level. It is never written: only its draft is."""
    return places.home() / f"{UNNAMED}.txt"


def last_path() -> Path:
    last = places.locate(_LAST.load_or_none(_last_file()) or "")
    with reporting_errors(last):
        return last if has_draft(last) or last.is_file() else unnamed_path()


def _last_file() -> Path:
    return places.home() / "easel.json"


class LevelDocument:
    def __init__(self, path: Path) -> None:
        self.draft = Draft(path, BLANK, LEVELS)
        self.painting = Painting(self._read(self.draft.text))
        self._drafted = self.painting.level
        self._remember()

    @property
    def name(self) -> str:
        return printable(self.draft.path.stem)

    @property
    def level(self) -> Level:
        return replace(self.painting.level, name=self.name)

    @property
    def saves_in_place(self) -> bool:
        """Return whether Save may overwrite the file. Bundled levels and spreadsheets need a new name."""
        path = self.draft.path
        return path.suffix == LEVELS.suffixes[0] and path.is_relative_to(LEVELS.own_folder) and path.exists()

    def keep(self) -> None:
        """Bring the draft up to date. The file's comments stay."""
        level, saved = self.painting.level, self.draft.saved
        if level is not self._drafted:
            self._drafted = level
            self.draft.edit(saved if level == self._read(saved) else level_text_with_comments(level, saved))

    def save(self, overwrite: bool = False) -> None:
        self._prepare_to_save()
        self.draft.save(overwrite)

    def save_as(self, name: str) -> None:
        self._prepare_to_save()
        self.draft.save_as(LEVELS.unused(name))
        self._remember()

    def revert(self) -> None:
        """Go back to what the file holds. Undo brings the painting back."""
        path = self.draft.path
        if path.exists():
            load_level(path)  # If that is broken, the draft is not given up for it.
        self.draft.reload()
        self.painting.end_step()
        self.painting.set_level(self._read(self.draft.text))

    def _prepare_to_save(self) -> None:
        if not self.painting.level.spawns:
            raise BadInput("Paint at least one spawn before saving.")
        self.keep()

    def _read(self, text: str) -> Level:
        return _parse_cached(text, source=str(self.draft.path), finished=False)

    def _remember(self) -> None:
        with suppress(BadInput):  # The draft is kept all the same, and the picker marks it.
            _LAST.save(_last_file(), places.from_home(self.draft.source))
