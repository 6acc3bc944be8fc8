"""`waizards check`: finds the mistakes in scripts and levels."""

import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from waizards.cli.options import AsJson
from waizards.cli.output import complain, remark, say, say_json
from waizards.errors import BadInput, BadText, Message, counted
from waizards.levels.file_format import looks_like_level, parse_level
from waizards.storage.files import read_text, typed_path
from waizards.storage.library import LEVELS, SCRIPTS


@dataclass
class CheckResult:
    file: str
    kind: str | None = None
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
    verdicts = [_judge(file) for given in files for file in _expand_folder(given)]
    passed = not any(verdict.error for verdict in verdicts)
    for verdict in verdicts:
        if verdict.error:
            complain(verdict.error)
        elif not as_json:
            for warning in verdict.warnings:
                say(*remark(warning, "warning: "))
            say(f"{verdict.file}: ok, {verdict.summary}")
    if as_json:
        say_json({"ok": passed, "files": [_plain(verdict) for verdict in verdicts]})
    if not passed:
        raise typer.Exit(2)


def _expand_folder(given: str) -> list[str]:
    """Returns the scripts and levels directly in a folder, or else the argument itself."""
    with suppress(BadInput):
        if given and (paths := LEVELS.files_in(typed_path(given))):  # A level may have a script's suffix too.
            return list(map(str, paths))
    return [given]


def _judge(file: str) -> CheckResult:
    from waizards.script.syntax.parser import parse_with_warnings

    verdict = CheckResult(file)
    try:
        path = _find(file)
        verdict.file = file if path == Path(file).absolute() else str(path)
        text = read_text(path)
        verdict.kind = "level" if looks_like_level(text) else "script"
        if verdict.kind == "level":
            level = parse_level(text, verdict.file)
            spawns = counted(len(level.spawns), "spawn")
            verdict.summary = f"a level of {level.width} by {level.height} with {spawns}"
        elif not text.strip():
            verdict.summary = "but the file is empty"
        else:
            script, verdict.warnings = parse_with_warnings(text, verdict.file)
            verdict.summary = f"a script of {counted(len(script.blocks), 'block')}"
    except BadInput as error:
        verdict.error = error
    return verdict


def _find(file: str) -> Path:
    """If neither shelf has it, the one that its name suggests says what may have been meant."""
    likelier, other = (LEVELS, SCRIPTS) if file.lower().startswith(LEVELS.prefix) else (SCRIPTS, LEVELS)
    for shelf in (likelier, other):
        with suppress(BadInput):
            return shelf.find(file)
    if file and os.path.isdir(typed_path(file)):  # noqa: PTH112 (pathlib's raises on a locked folder)
        raise BadInput(f"{file}: this folder has no script or level directly in it")
    return likelier.find(file)


def _plain(verdict: CheckResult) -> dict[str, object]:
    error = verdict.error
    errors = [asdict(error.message) if isinstance(error, BadText) else {"text": str(error)}] if error else []
    warnings = [asdict(warning) for warning in verdict.warnings]
    return {
        "file": verdict.file,
        "kind": verdict.kind,
        "ok": not error,
        "errors": errors,
        "warnings": warnings,
    }
