"""Files being edited. What is not saved yet is kept as a draft in the home, where it outlasts a kill."""

import hashlib
import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct

from waizards.errors import BadInput
from waizards.storage import places
from waizards.storage.background_writer import BackgroundWriter
from waizards.storage.files import read_text, reported, write_edited_text, write_text
from waizards.storage.formats import Format
from waizards.storage.library import SCRIPTS, FileLibrary, is_edited_in_place


class ChangedOnDisk(BadInput):
    """Saving would overwrite something that the player has not seen here."""


class _Stored(Struct):
    text: str
    saved: str | None  # What the file held when the editing began.


_FORMAT = Format("draft", 1, _Stored)


def writable(path: Path) -> Path:
    """Returns where that file is saved. A bundled file stays as it is, and the home gets a copy."""
    real = path.resolve()
    if real.is_relative_to(places.RESOURCES) and not is_edited_in_place(real):
        return places.home() / real.relative_to(places.RESOURCES)
    return path


def _bundled_original(path: Path) -> Path | None:
    """Returns the bundled file of which this would be the player's copy, if there is one."""
    if path.is_relative_to(places.home()):
        bundled = places.RESOURCES / path.relative_to(places.home())
        if os.path.lexists(bundled) and not is_edited_in_place(bundled):
            return bundled
    return None


def has_draft(path: Path) -> bool:
    return os.path.lexists(_draft_path(writable(path)))


def _draft_path(path: Path) -> Path:
    """Returns where the draft of that file is stored."""
    bundled = _bundled_original(path)
    if bundled and os.path.lexists(older := _draft_path_by_name(bundled)):
        return older  # Release 0.1.0 edited a checkout's bundled files in place.
    return _draft_path_by_name(path)


def _draft_path_by_name(path: Path) -> Path:
    """Names a draft by the file's real path, counted from the home if it lies there, so the home may move."""
    name = os.path.realpath(path).removeprefix(os.path.realpath(places.home()) + os.sep)
    return places.home() / "drafts" / f"{_digest(os.fsencode(Path(name).as_posix()))}.json"


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()


def _read(path: Path) -> str | None:
    with reported(path):
        return read_text(path) if path.exists() else None


class Draft:
    """A file's `text` as edited, and as last `saved`. A file that is not there yet starts as `blank`."""

    def __init__(self, path: Path, blank: str = "", shelf: FileLibrary = SCRIPTS) -> None:
        self._shelf = shelf
        self.path = writable(path.absolute())
        self._store = _draft_path(self.path)
        self._seen = _read(self.path)
        bundled = _bundled_original(self.path)
        self._blank = (_read(bundled) if bundled else None) or blank
        self.text = self.saved
        self._writer = BackgroundWriter("The draft cannot be kept")
        self._ours: _Stored | None = None  # What this draft last read from its store, or wrote there.
        try:
            if has_draft(self.path):
                stored = self._ours = _FORMAT.load(self._store)
                if stored.text != self.text:
                    self.text, self._seen = stored.text, stored.saved
        except BadInput as error:
            self._writer.problem = f"{error}. That draft is kept."

    @property
    def problem(self) -> str:
        """Return why the draft could not be read or stored, or an empty string."""
        return self._writer.problem

    @property
    def source(self) -> Path:
        """The file that holds the saved text: a bundled one until the player's copy is first saved."""
        return self.path if os.path.lexists(self.path) else _bundled_original(self.path) or self.path

    @property
    def saved(self) -> str:
        return self._blank if self._seen is None else self._seen

    @property
    def unsaved(self) -> bool:
        return self.text != self.saved

    def changed_elsewhere(self) -> bool:
        """Whether the file now holds something that is neither the draft nor what that started from."""
        try:
            return _read(self.path) not in (None, self._seen, self.text)
        except BadInput:
            return True

    def edit(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self._store_draft()

    def reload(self) -> None:
        """Gives up the draft for what the file holds."""
        self._seen = _read(self.path)
        self.text = self.saved
        self._store_draft()

    def save(self, overwrite: bool = False) -> None:
        self.save_as(self.path, overwrite or not self.changed_elsewhere())

    def save_as(self, path: Path, overwrite: bool = False) -> None:
        """From here on this is a draft of that file."""
        path = writable(path)
        if os.path.lexists(path) and not overwrite:
            raise ChangedOnDisk(f"{path} holds another {self._shelf.noun}")
        write_edited_text(path, self.text, self.source)
        self._seen = self.text
        self.flush()
        self.path, self._store = path, _draft_path(path)

    def flush(self) -> None:
        """Wait until the draft is on disk, and raise `BadInput` if unsaved text could not be stored."""
        self._store_draft()
        try:
            self._writer.flush()
        except BadInput:
            if self.unsaved:
                raise

    def _store_draft(self) -> None:
        stored = _Stored(self.text, self._seen) if self.unsaved else None
        self._writer.submit(partial(self._write, self._store, stored))

    def _write(self, store: Path, stored: _Stored | None) -> None:
        found = _FORMAT.load_unless_damaged(store)
        if stored:
            if found and found != self._ours and found.text not in (stored.text, self.saved):
                # Another window is editing the same file. Its draft becomes a file of its own.
                write_text(self._conflict_path(found.text), found.text)
            _FORMAT.save(store, stored)
        elif found and (found == self._ours or found.text == self.saved):
            with reported(store):
                store.unlink()
        if self._ours and self._ours != found:
            self._remove_conflict_file(self._ours.text)
        self._ours = stored

    def _conflict_path(self, text: str) -> Path:
        return self._shelf.own_folder / "drafts" / f"{self.path.stem}-{_digest(text.encode())}.txt"

    def _remove_conflict_file(self, text: str) -> None:
        """Removes the file that another window made of our earlier draft, unless the player has edited it."""
        path = self._conflict_path(text)
        with suppress(BadInput), reported(path):
            if _read(path) == text and not has_draft(path):
                path.unlink()
