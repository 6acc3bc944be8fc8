"""Entering a match: fighters from script files."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from waizards.arena.lineup import Fighter
from waizards.errors import printable
from waizards.script.parser import load_script


def fighter_names(paths: Sequence[Path]) -> list[str]:
    """After their files, and told apart by folder or number where two files share a name."""
    stems = Counter(path.stem for path in set(paths))
    seen: Counter[str] = Counter()
    names = []
    for path in paths:
        name = printable(path.stem if stems[path.stem] == 1 else f"{path.parent.name}/{path.stem}")
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def load_fighters(paths: Sequence[Path]) -> list[Fighter]:
    return list(map(Fighter, map(load_script, paths), fighter_names(paths)))
