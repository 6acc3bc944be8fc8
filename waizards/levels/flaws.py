"""Finds what would spoil a fight on a level."""

from typing import NamedTuple

from waizards.errors import counted
from waizards.levels.connectivity import islands
from waizards.levels.level import Level, Spot


class Flaw(NamedTuple):
    text: str
    spots: tuple[Spot, ...] = ()  # The spawns to blame.


def flaws(level: Level) -> list[Flaw]:
    if len(level.spawns) < 2:
        return [Flaw("A fight needs at least two spawns.", level.spawns)]
    found = []
    largest = max(islands(level), key=lambda island: (len(island.intersection(level.spawns)), len(island)))
    if stranded := tuple(spot for spot in level.spawns if spot not in largest):
        found.append(Flaw(f"{counted(len(stranded), 'spawn')} cannot reach the others on foot.", stranded))
    first, second = map(len, level.team_spawns)
    if first != second:
        found.append(Flaw(f"The first team has {counted(first, 'spawn')} and the second has {second}."))
    return found
