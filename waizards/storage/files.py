"""Reading and writing whole files. Whatever goes wrong is a `BadInput` that names the file."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from waizards.errors import BadInput

KB = 1024
MB = 1024 * KB
LONGEST_TEXT = 256 * KB


@contextmanager
def reported(path: Path) -> Iterator[None]:
    """Turns what the system refuses to do with `path` into a message for the player."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from error


def typed_path(text: str | Path) -> Path:
    """With `~` standing for the user's folder, also where no shell has seen to that."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises on an unknown user)


def check_size(source: object, size: int, limit: int = LONGEST_TEXT) -> None:
    if size > limit:
        shown = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
        raise BadInput(f"{source}: too large; the limit is {shown}")


def read_bytes(path: Path, limit: int) -> bytes:
    with reported(path), path.open("rb") as file:
        data = file.read(limit + 1)
    check_size(path, len(data), limit)
    return data


def read_text(path: Path, limit: int = LONGEST_TEXT) -> str:
    with reported(path), path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(limit + 1)
    check_size(path, len(text), limit)
    if "\0" in text:
        raise BadInput(f"{path}: not plain text; save it as text with the encoding UTF-8")
    return text


def stamp(path: Path) -> tuple[int, ...]:
    """Changes when the file does, and is empty if there is none."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them: `str.splitlines` would also break at a form feed in a comment."""
    return re.split(r"\r\n?|\n", text)


def write_bytes(path: Path, data: bytes) -> None:
    """Writes the file whole or not at all, and makes its folder if need be."""
    with reported(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise BadInput(f"{path}: not a file, so it cannot be written")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_replaceable(path: Path, noun: str, signature: bytes) -> None:
    """Refuses an output path that holds a file of another kind: one that does not start with `signature`."""
    with reported(path):
        if path.is_dir():
            raise BadInput(f"{path}: a folder; name a file for the {noun}")
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(signature)) not in (b"", signature):
                    raise BadInput(f"{path}: this file is not a {noun}, so it is kept; choose another name")


def write_output(path: Path, data: bytes, noun: str, signature: bytes) -> None:
    """Writes to a path that the player chose. Only a file of the same kind is replaced."""
    check_replaceable(path, noun, signature)
    write_bytes(path, data)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))
