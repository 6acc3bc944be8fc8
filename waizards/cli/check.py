"""Finds the mistakes in scripts and levels, for `waizards check`."""

import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from waizards.cli.options import AsJson
from waizards.cli.output import print_error, print_json, print_lines, underlined_message
from waizards.errors import BadInput, BadText, Message, counted
from waizards.levels.file_format import looks_like_level, message_at, parse_level
from waizards.levels.flaws import flaws
from waizards.storage.files import read_text, typed_path
from waizards.storage.library import LEVELS, SCRIPTS


@dataclass
class CheckResult:
    file: str
    kind: str | None = None
    mode: str | None = None  # In which two teams play a level.
    summary: str = ""
    warnings: list[Message] = field(default_factory=list)
    error: BadInput | None = None


def check(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Scripts and levels: paths, names or folders.")
    ],
    as_json: AsJson = False,
) -> None:
    """Find the mistakes in scripts and levels.

    Exits with 2 if any file has an error, and with 0 if there are only warnings.
    """
    results = [_check_file(file) for given in files for file in _expand_folder(given)]
    passed = not any(result.error for result in results)
    for result in results:
        if result.error:
            print_error(result.error)
        elif not as_json:
            for warning in result.warnings:
                print_lines(*underlined_message(warning, "warning: "))
            print_lines(f"{result.file}: ok, {result.summary}")
    if as_json:
        print_json({"ok": passed, "files": [_as_json(result) for result in results]})
    if not passed:
        raise typer.Exit(2)


def _expand_folder(given: str) -> list[str]:
    """Return the scripts and levels directly in a folder, or else the argument itself."""
    with suppress(BadInput):
        if given and (paths := LEVELS.files_in(typed_path(given))):  # A level may have a script's suffix too.
            return list(map(str, paths))
    return [given]


def _check_file(file: str) -> CheckResult:
    from waizards.script.syntax.parser import parse
    from waizards.script.syntax.walking import block_count
    from waizards.script.tooling.warnings import warnings_for

    result = CheckResult(file)
    try:
        path = _find(file)
        result.file = file if path == Path(file).absolute() else str(path)
        text = read_text(path)
        result.kind = "level" if looks_like_level(text) else "script"
        if result.kind == "level":
            _check_level(text, result)
        elif not text.strip():
            result.summary = "but the file is empty"
        else:
            script = parse(text, result.file)
            result.warnings = warnings_for(script, result.file)
            size = counted(block_count(script), "block")
            members = counted(len(script.members), "member")
            result.summary = f"a team of {members} and {size}" if script.members else f"a script of {size}"
    except BadInput as error:
        result.error = error
    return result


def _check_level(text: str, result: CheckResult) -> None:
    level = parse_level(text, result.file)
    result.mode = level.mode(2).name.lower()
    contents = " and ".join(filter(None, (counted(len(level.spawns), "spawn"), level.objectives_text)))
    result.summary = f"a level of {level.width} by {level.height} with {contents} (mode: {result.mode})"
    result.warnings = [
        message_at(result.file, text, (flaw.spots or level.spawns)[0], flaw.text) for flaw in flaws(level)
    ]


def _find(file: str) -> Path:
    """Find a script or a level. If there is none, the error comes from the library that the name suggests."""
    likelier, other = (LEVELS, SCRIPTS) if file.lower().startswith(LEVELS.prefix) else (SCRIPTS, LEVELS)
    for library in (likelier, other):
        with suppress(BadInput):
            return library.find(file)
    if file and os.path.isdir(typed_path(file)):  # noqa: PTH112 (pathlib's raises on a locked folder)
        raise BadInput(f"{file}: this folder has no script or level directly in it")
    return likelier.find(file)


def _as_json(result: CheckResult) -> dict[str, object]:
    error = result.error
    errors = [asdict(error.message) if isinstance(error, BadText) else {"text": str(error)}] if error else []
    summary = {"file": result.file, "kind": result.kind, "mode": result.mode, "ok": not error}
    return summary | {"errors": errors, "warnings": [asdict(warning) for warning in result.warnings]}
