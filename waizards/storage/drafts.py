"""Keeps the unsaved text of a file that is being edited as a draft in the home, where it survives a kill."""

import hashlib
import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct

from waizards.errors import BadInput
from waizards.storage import places
from waizards.storage.background_writer import BackgroundWriter
from waizards.storage.files import read_text, reporting_errors, write_edited_text, write_text
from waizards.storage.formats import Format
from waizards.storage.library import SCRIPTS, FileLibrary, is_edited_in_place


class ChangedOnDisk(BadInput):
    """Saving would overwrite something that the player has not seen here."""


class _StoredDraft(Struct):
    text: str
    saved: str | None  # What the file held when the editing began.


_FORMAT = Format("draft", 1, _StoredDraft)


def writable(path: Path) -> Path:
    """Return where a file is saved. A bundled file stays as it is, and the home gets a copy."""
    real = path.resolve()
    if real.is_relative_to(places.RESOURCES) and not is_edited_in_place(real):
        return places.home() / real.relative_to(places.RESOURCES)
    return path


def _bundled_original(path: Path) -> Path | None:
    """Return the bundled file of which this would be the player's copy, if there is one."""
    if path.is_relative_to(places.home()):
        bundled = places.RESOURCES / path.relative_to(places.home())
        if os.path.lexists(bundled) and not is_edited_in_place(bundled):
            return bundled
    return None


def has_draft(path: Path) -> bool:
    return os.path.lexists(_draft_path(writable(path)))


def _draft_path(path: Path) -> Path:
    """Return where a file's draft is stored."""
    bundled = _bundled_original(path)
    if bundled and os.path.lexists(older := _draft_path_by_name(bundled)):
        return older  # Release 0.1.0 edited a checkout's bundled files in place.
    return _draft_path_by_name(path)


def _draft_path_by_name(path: Path) -> Path:
    """Name a draft by the file's real path, relative to the home if it lies there, so the home may move."""
    name = os.path.realpath(path).removeprefix(os.path.realpath(places.home()) + os.sep)
    return places.home() / "drafts" / f"{_digest(os.fsencode(Path(name).as_posix()))}.json"


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()


def _read(path: Path) -> str | None:
    with reporting_errors(path):
        return read_text(path) if path.exists() else None


class Draft:
    """A draft holds a file's `text` as edited and as last `saved`. A new file starts as `blank`."""

    def __init__(self, path: Path, blank: str = "", library: FileLibrary = SCRIPTS) -> None:
        self._library = library
        self.path = writable(path.absolute())
        self._draft_file = _draft_path(self.path)
        self._file_text = _read(self.path)  # As last read or saved; None if there was no file.
        bundled = _bundled_original(self.path)
        self._blank = (_read(bundled) if bundled else None) or blank
        self.text = self.saved
        self._writer = BackgroundWriter("The draft cannot be kept")
        self._last_stored: _StoredDraft | None = None  # As last read from the draft's file, or written there.
        try:
            if has_draft(self.path):
                stored = self._last_stored = _FORMAT.load(self._draft_file)
                if stored.text != self.text:
                    self.text, self._file_text = stored.text, stored.saved
        except BadInput as error:
            self._writer.problem = f"{error}. That draft is kept."

    @property
    def problem(self) -> str:
        """Return why the draft could not be read or stored, or an empty string."""
        return self._writer.problem

    @property
    def source(self) -> Path:
        """Return the file with the saved text: a bundled one until the player's copy is first saved."""
        return self.path if os.path.lexists(self.path) else _bundled_original(self.path) or self.path

    @property
    def saved(self) -> str:
        return self._blank if self._file_text is None else self._file_text

    @property
    def unsaved(self) -> bool:
        return self.text != self.saved

    def changed_elsewhere(self) -> bool:
        """Tell whether another program has put a different text in the file. This always reads it."""
        try:
            return _read(self.path) not in (None, self._file_text, self.text)
        except BadInput:
            return True

    def edit(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self._store_draft()

    def reload(self) -> None:
        """Discard the edits and read the file again."""
        self._file_text = _read(self.path)
        self.text = self.saved
        self._store_draft()

    def save(self, overwrite: bool = False) -> None:
        self.save_as(self.path, overwrite or not self.changed_elsewhere())

    def save_as(self, path: Path, overwrite: bool = False) -> None:
        """Save the text to that file, and edit that file from now on."""
        path = writable(path)
        if os.path.lexists(path) and not overwrite:
            raise ChangedOnDisk(f"{path} holds another {self._library.noun}")
        write_edited_text(path, self.text, self.source)
        self._file_text = self.text
        self.flush()
        self.path, self._draft_file = path, _draft_path(path)

    def flush(self) -> None:
        """Wait until the draft is on disk, and raise `BadInput` if unsaved text could not be stored."""
        self._store_draft()
        try:
            self._writer.flush()
        except BadInput:
            if self.unsaved:
                raise

    def _store_draft(self) -> None:
        stored = _StoredDraft(self.text, self._file_text) if self.unsaved else None
        self._writer.submit(partial(self._write, self._draft_file, stored))

    def _write(self, draft_file: Path, stored: _StoredDraft | None) -> None:
        found = _FORMAT.load_unless_damaged(draft_file)
        if stored:
            if found and found != self._last_stored and found.text not in (stored.text, self.saved):
                # Another window is editing the same file. Its draft becomes a file of its own.
                write_text(self._conflict_path(found.text), found.text)
            _FORMAT.save(draft_file, stored)
        elif found and (found == self._last_stored or found.text == self.saved):
            with reporting_errors(draft_file):
                draft_file.unlink()
        if self._last_stored and self._last_stored != found:
            self._remove_conflict_file(self._last_stored.text)
        self._last_stored = stored

    def _conflict_path(self, text: str) -> Path:
        return self._library.own_folder / "drafts" / f"{self.path.stem}-{_digest(text.encode())}.txt"

    def _remove_conflict_file(self, text: str) -> None:
        """Remove the file that another window made of our earlier draft, unless it has been edited."""
        path = self._conflict_path(text)
        with suppress(BadInput), reporting_errors(path):
            if _read(path) == text and not has_draft(path):
                path.unlink()
