"""Reading and writing whole files."""

from pathlib import Path

from waizards.errors import BadInput


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
