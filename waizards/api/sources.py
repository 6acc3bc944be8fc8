"""Loads the scripts and levels that a program gives by name, by path or as text.

No syntax tree or grid is taken from a program, so all that reaches the engine has come through a parser.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from waizards.api.arguments import PathLike, path_of, text_of, wrong
from waizards.errors import printable
from waizards.levels import file_format
from waizards.levels.level import Level
from waizards.script.syntax import parser
from waizards.sim.lineup import Fighter, fighter_names
from waizards.spellbook.book import load_spellbook
from waizards.storage.library import LEVELS, SCRIPTS

LONGEST_NAME = 200


@dataclass(frozen=True)
class ParsedScript:
    """This is the text of a script or a team file, and the name that results give it. `parse` makes one."""

    text: str
    name: str = "script"


@dataclass(frozen=True)
class ParsedLevel:
    """This is the text of a level, and its name. `parse_level` makes one."""

    text: str
    name: str = "level"


ScriptLike = PathLike | ParsedScript
LevelLike = PathLike | ParsedLevel


def parse(text: str, name: str = "script") -> ParsedScript:
    """Return the script or team that a text holds. A mistake raises `BadInput`, with its line and column."""
    script = ParsedScript(text, name)
    fighters_of([script])
    return script


def parse_level(text: str, name: str = "level") -> ParsedLevel:
    """Return the level that a text holds. A mistake raises `BadInput`, with its line and column."""
    level = ParsedLevel(text, name)
    level_of(level)
    return level


def find_script(script: ScriptLike, argument: str = "scripts") -> Path | ParsedScript:
    """Return a script's file, or its checked text and name if it has no file."""
    if isinstance(script, ParsedScript):
        return ParsedScript(text_of("text", script.text), _checked_name(script.name))
    return SCRIPTS.find(path_of(argument, script, "a script's name, its path or what waizards.parse returns"))


def source_name(found: Path | ParsedScript) -> str:
    """Return what messages call a script."""
    return str(found) if isinstance(found, Path) else found.name


def fighters_of(scripts: Sequence[ScriptLike], argument: str = "scripts") -> list[Fighter]:
    """Return a fighter for each script, each with a name of its own."""
    found, book = [find_script(script, argument) for script in scripts], load_spellbook()
    trees = [
        parser.load_script(each, book)
        if isinstance(each, Path)
        else parser.parse_file(each.text, each.name, book)
        for each in found
    ]
    return list(
        map(Fighter, trees, fighter_names([each if isinstance(each, Path) else each.name for each in found]))
    )


def level_of(level: LevelLike, argument: str = "level") -> Level:
    if isinstance(level, ParsedLevel):
        return file_format.parse_level(text_of("text", level.text), _checked_name(level.name))
    wanted = "a level's name, its path or what waizards.parse_level returns"
    return file_format.load_level(LEVELS.find(path_of(argument, level, wanted)))


def _checked_name(name: object) -> str:
    if not isinstance(name, str) or not 1 <= len(name) <= LONGEST_NAME:
        raise wrong("name", f"a string of 1 to {LONGEST_NAME} characters", name)
    return printable(name)
