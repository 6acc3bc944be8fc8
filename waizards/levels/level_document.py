"""A level's file on the painter's easel. What is not saved yet is kept as a draft, as a script's is."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from waizards.errors import BadInput, printable
from waizards.levels.file_format import level_text, level_text_with_comments, load_level, parse_level
from waizards.levels.level import Level
from waizards.levels.painting import Painting
from waizards.storage import places
from waizards.storage.drafts import Draft, has_draft
from waizards.storage.files import reported
from waizards.storage.formats import Format, StoredPath
from waizards.storage.library import LEVELS

UNNAMED = "(untitled)"
BLANK = level_text(
    parse_level(
        """
        00000000000000000
        00222000000022200
        00211111111111200
        00214111111151200
        00011111111111000
        00011111111111000
        00011111111111000
        00214111111151200
        00211111111111200
        00222000000022200
        00000000000000000
        """
    )
)

_LAST = Format("easel", 1, StoredPath)  # The level last painted, as `places.from_home` gives it.


def unnamed_path() -> Path:
    """Never written: the level that has no name yet exists only as a draft."""
    return places.home() / f"{UNNAMED}.txt"


def last_path() -> Path:
    last = places.locate(_LAST.salvage(_last_file()) or "")
    with reported(last):
        return last if has_draft(last) or last.is_file() else unnamed_path()


def _last_file() -> Path:
    return places.home() / "easel.json"


@lru_cache(maxsize=2)
def _parsed(text: str, source: str) -> Level:
    return parse_level(text, source=source, finished=False)


class LevelDocument:
    def __init__(self, path: Path) -> None:
        self.draft = Draft(path, BLANK, LEVELS)
        self.painting = Painting(self._read(self.draft.text))
        self._kept = self.painting.level
        self._remember()

    @property
    def name(self) -> str:
        return printable(self.draft.path.stem)

    @property
    def level(self) -> Level:
        return replace(self.painting.level, name=self.name)

    @property
    def saves_in_place(self) -> bool:
        """Bundled levels and spreadsheets are left as they are: a painting of one needs a new name."""
        path = self.draft.path
        return path.suffix == LEVELS.suffixes[0] and path.is_relative_to(LEVELS.own_folder) and path.exists()

    def keep(self) -> None:
        """Brings the draft up to date. The file's comments stay."""
        level, saved = self.painting.level, self.draft.saved
        if level is not self._kept:
            self._kept = level
            self.draft.edit(saved if level == self._read(saved) else level_text_with_comments(level, saved))

    def save(self, overwrite: bool = False) -> None:
        self._check()
        self.draft.save(overwrite)

    def save_as(self, name: str) -> None:
        self._check()
        self.draft.save_as(LEVELS.unused(name))
        self._remember()

    def revert(self) -> None:
        """To what the file holds. Undo brings the painting back."""
        path = self.draft.path
        if path.exists():
            load_level(path)  # If that is broken, the draft is not given up for it.
        self.draft.reload()
        self.painting.lift()
        self.painting.become(self._read(self.draft.text))

    def _check(self) -> None:
        if not self.painting.level.spawns:
            raise BadInput("Paint at least one spawn before saving.")
        self.keep()

    def _read(self, text: str) -> Level:
        return _parsed(text, str(self.draft.path))

    def _remember(self) -> None:
        with suppress(BadInput):  # The draft is kept all the same, and the picker marks it.
            _LAST.save(_last_file(), places.from_home(self.draft.source))
