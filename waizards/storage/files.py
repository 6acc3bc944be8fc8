"""Reads and writes whole files. Whatever goes wrong is a `BadInput` that names the file."""

import os
import re
import shutil
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from waizards.errors import BadInput

KB = 1024
MB = 1024 * KB
LONGEST_TEXT = 256 * KB
RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2)  # Seconds.
TEMPORARY_FILES = f".{16 * '[0-9a-f]'}.tmp"  # A pattern for the names that `write_bytes` gives them.

_LINE_END = re.compile("\r\n?|[\n\x85\u2028\u2029]")
_BYTE_ORDER_MARK = "\ufeff"
# Python reads a byte that is not UTF-8 as a lone surrogate, which JSON, fonts and the clipboard refuse.
# In memory it is a private-use character instead, and it is written back as the byte that it was.
_TO_PRIVATE_USE = {0xDC00 + byte: 0x10FE00 + byte for byte in range(0x80, 0x100)}
_FROM_PRIVATE_USE = {private: surrogate for surrogate, private in _TO_PRIVATE_USE.items()}

Result = TypeVar("Result")


class FileUnavailable(BadInput):
    """The system refused to read or write a file. That says nothing about what the file holds."""


@contextmanager
def reporting_errors(path: Path) -> Iterator[None]:
    """Turn an `OSError` inside the block into a message for the player that names `path`."""
    try:
        yield
    except OSError as error:
        raise FileUnavailable(f"{path}: {error.strerror or error}") from error


def retried(operation: Callable[[], Result]) -> Result:
    """Run a file operation, retrying briefly: Windows denies access while a virus scanner holds the file."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            return operation()
        time.sleep(pause)
    return operation()


def typed_path(text: str | Path) -> Path:
    """Return a path that the player typed, with `~` expanded even where no shell has done so."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises on an unknown user)


def check_size(source: object, size: int, limit: int = LONGEST_TEXT) -> None:
    if size > limit:
        shown = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
        raise BadInput(f"{source}: too large; the limit is {shown}")


def read_bytes(path: Path, limit: int) -> bytes:
    with reporting_errors(path), retried(lambda: path.open("rb")) as file:
        data = file.read(limit + 1)
    check_size(path, len(data), limit)
    return data


def read_text(path: Path, limit: int = LONGEST_TEXT) -> str:
    """Return a file's text with "\\n" for every line end. `write_text` restores bytes that are not UTF-8."""
    with (
        reporting_errors(path),
        retried(lambda: path.open(encoding="utf-8-sig", errors="surrogateescape")) as file,
    ):
        text = _LINE_END.sub("\n", file.read(limit + 1)).translate(_TO_PRIVATE_USE)
    check_size(path, len(text), limit)
    if text.startswith("{\\rtf"):
        raise BadInput(f"{path}: rich text, not plain text; in TextEdit choose Format > Make Plain Text")
    if "\0" in text:
        raise BadInput(f"{path}: not plain text; save it as text with the encoding UTF-8")
    return text


def file_stamp(path: Path) -> tuple[int, ...]:
    """Return a value that changes whenever the file does. It is empty if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


class FileWatcher:
    """Notices changes that another program makes to a text file. It is cheap to ask on every frame."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: tuple[int, ...] | None = None
        self._text: str | None = None

    @property
    def changed(self) -> bool:
        """Tell whether the file has changed since this watcher last read it."""
        return file_stamp(self.path) != self._stamp

    def read(self) -> str:
        self._stamp, self._text = file_stamp(self.path), None
        self._text = read_text(self.path)
        return self._text

    def holds(self, text: str) -> bool:
        """Tell whether the file holds this text, reading it again only if it has changed."""
        if self.changed:
            with suppress(BadInput):
                self.read()
        return self._text == text


def split_lines(text: str) -> list[str]:
    """Split lines as an editor numbers them. `str.splitlines` would also break at a form feed."""
    return _LINE_END.split(text)


def write_bytes(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Write the file whole or not at all, making its folder if need be."""
    with reporting_errors(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise BadInput(f"{path}: not a file, so it cannot be written")
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = target.with_name(f".{os.urandom(8).hex()}.tmp")
        try:
            with temporary.open("xb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, temporary)
            retried(lambda: temporary.replace(target))
        finally:
            temporary.unlink(missing_ok=True)


def check_replaceable(path: Path, noun: str, signature: bytes) -> None:
    """Refuse an output path that holds a file of another kind: one that does not start with `signature`."""
    with reporting_errors(path):
        if path.is_dir():
            raise BadInput(f"{path}: a folder; name a file for the {noun}")
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(signature)) not in (b"", signature):
                    raise BadInput(f"{path}: this file is not a {noun}, so it is kept; choose another name")


def write_output(path: Path, data: bytes, noun: str, signature: bytes) -> None:
    """Write to a path that the player chose. Only a file of the same kind is replaced."""
    check_replaceable(path, noun, signature)
    write_bytes(path, data)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.translate(_FROM_PRIVATE_USE).encode(errors="surrogateescape"))


def write_edited_text(path: Path, text: str, original: Path) -> None:
    """Write an edited text with the original file's byte order mark and line ends, if it can be read."""
    old = ""
    with suppress(BadInput):
        old = read_bytes(original, 4 * LONGEST_TEXT).decode(errors="surrogateescape")
    mark = _BYTE_ORDER_MARK if old.startswith(_BYTE_ORDER_MARK) else ""
    old = old.removeprefix(mark).translate(_TO_PRIVATE_USE)
    old_ends = _LINE_END.findall(old)
    ends_by_line: dict[str, deque[str]] = defaultdict(deque)
    for line, end in zip(split_lines(old), old_ends, strict=False):
        ends_by_line[line].append(end)
    usual = next((end for end in old_ends if end in ("\r\n", "\r", "\n")), "\n")
    *lines, last = split_lines(text)
    ended = (line + (ends_by_line[line].popleft() if ends_by_line[line] else usual) for line in lines)
    written = "".join(ended) + last
    # With mixed line ends, a CR may come to stand before an empty line's LF, and the two would read as one.
    write_text(path, mark + (written if split_lines(written) == [*lines, last] else text))
