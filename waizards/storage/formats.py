"""Loads and saves typed files: the game's JSON, which states its format and version, and TOML data."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, Generic, TypeVar

import msgspec

from waizards.errors import BadInput, printable, quoted
from waizards.storage.files import (
    MB,
    FileUnavailable,
    check_replaceable,
    check_size,
    read_bytes,
    read_text,
    reporting_errors,
    retried,
    write_bytes,
)

Content = TypeVar("Content")
StoredPath = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]*$")]  # The system's calls raise on a null.


class _Envelope(msgspec.Struct):
    format: str
    version: int
    content: msgspec.Raw


@dataclass(frozen=True)
class Format(Generic[Content]):
    """A format is one kind of stored file, such as `Format("settings", 1, Settings)`.

    A new field with a default needs no new version, unless an older game must not open the file and drop it.
    """

    name: str
    version: int
    kind: type[Content]
    limit: int = 16 * MB
    # One for each older version that is still read, the oldest first. It returns the next version's content.
    upgrades: tuple[Callable[[Content], Content], ...] = ()

    def load(self, path: Path) -> Content:
        data = read_bytes(path, self.limit)
        try:
            envelope = msgspec.json.decode(data, type=_Envelope)
            if envelope.format != self.name:
                raise BadInput(f"{path}: a {quoted(envelope.format)} file, not a {self.name!r} file")
            age = self.version - envelope.version
            if not 0 <= age <= len(self.upgrades):
                raise BadInput(
                    f"{path}: {self.name} version {envelope.version}; this game reads version {self.version}"
                )
            content = msgspec.json.decode(envelope.content, type=self.kind)
            for upgrade in self.upgrades[len(self.upgrades) - age :]:
                content = upgrade(content)
            return content
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BadInput(f"{path}: damaged, or not a {self.name} file ({error})") from error

    def load_if_there(self, path: Path) -> Content | None:
        with reporting_errors(path):
            return self.load(path) if path.exists() else None

    def load_unless_damaged(self, path: Path) -> Content | None:
        """Return None for a missing or damaged file, and raise if the system will not let it be read.

        Use this before saving over the file, since one that is only locked may be sound.
        """
        try:
            return self.load_if_there(path)
        except FileUnavailable:
            raise
        except BadInput:
            return None

    def load_or_none(self, path: Path) -> Content | None:
        """Return None if the file cannot be loaded for any reason. Use it where play can go on without."""
        try:
            return self.load(path)
        except BadInput:
            return None

    def save(self, path: Path, content: Content) -> None:
        """Save the content. A damaged file at that path is first renamed to NAME.unreadable-1, and so on."""
        data = self._encode(path, content)
        with reporting_errors(path):
            if path.is_file() and self.load_unless_damaged(path) is None:
                backups = (path.with_name(f"{path.name}.unreadable-{number}") for number in count(1))
                retried(partial(path.rename, next(backup for backup in backups if not backup.exists())))
        write_bytes(path, data)

    def check_replaceable(self, path: Path) -> None:
        """Refuse an output path that holds a file of another kind."""
        check_replaceable(path, f"{self.name} file", b'{"format":' + msgspec.json.encode(self.name))

    def export(self, path: Path, content: Content) -> None:
        """Save to a path that the player chose. Only a file of this format is replaced."""
        self.check_replaceable(path)
        write_bytes(path, self._encode(path, content))

    def _encode(self, path: Path, content: Content) -> bytes:
        try:
            envelope = _Envelope(self.name, self.version, msgspec.Raw(msgspec.json.encode(content)))
        except UnicodeEncodeError as error:
            raise BadInput(f"{printable(error.object)}: this file's name is not UTF-8; rename it") from error
        data = msgspec.json.encode(envelope) + b"\n"
        check_size(path, len(data), self.limit)
        return data


def load_toml(path: Path, kind: type[Content], **more: object) -> Content:
    """Load a hand-written data file. `more` supplies fields that are not in the file."""
    try:
        return msgspec.convert(tomllib.loads(read_text(path)) | more, kind)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: {error}") from error
