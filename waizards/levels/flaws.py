"""Finds what would spoil a fight on a level."""

from collections.abc import Iterator
from typing import NamedTuple

from waizards.errors import counted
from waizards.levels.connectivity import islands
from waizards.levels.level import ALTARS, Level, Mode, Spot, Tile


class Flaw(NamedTuple):
    text: str
    spots: tuple[Spot, ...] = ()  # The tiles to blame.


def flaws(level: Level) -> list[Flaw]:
    if len(level.spawns) < 2:
        return [Flaw("A fight needs at least two spawns.", level.spawns)]
    found, parts = [], islands(level)
    largest = max(parts, key=lambda island: (len(island.intersection(level.spawns)), len(island)))
    if stranded := tuple(spot for spot in level.spawns if spot not in largest):
        found.append(Flaw(f"{counted(len(stranded), 'spawn')} cannot reach the others on foot.", stranded))
    first, second = map(len, level.team_spawns)
    if first != second:
        found.append(Flaw(f"The first team has {counted(first, 'spawn')} and the second has {second}."))
    return [*found, *_unplayed_objectives(level), *_unreachable_objectives(level, parts)]


def _unplayed_objectives(level: Level) -> Iterator[Flaw]:
    mode, orbs = level.mode(2), level.spots_of(Tile.ORB)
    altars = tuple(spot for kind in ALTARS for spot in level.spots_of(kind))
    if orbs and mode is Mode.SHRINES:
        yield Flaw("Where there are shrines, orbs are plain floor.", orbs)
    elif orbs and mode is Mode.ELIMINATION:
        yield Flaw("An orb is plain floor until each team has an altar.", orbs)
    elif altars and mode is Mode.ELIMINATION:
        yield Flaw("An altar is plain floor until there is an orb.", altars)


def _unreachable_objectives(level: Level, parts: list[set[Spot]]) -> Iterator[Flaw]:
    mode = level.mode(2)
    sides = level.team_spawns if all(level.team_spawns) else (level.spawns,) * 2
    for team, spawns, altar in zip(("first", "second"), sides, ALTARS, strict=True):
        reached = {spot for part in parts if not part.isdisjoint(spawns) for spot in part}
        wanted = level.objectives(mode) + (level.spots_of(altar) if mode is Mode.ORBS else ())
        if missed := tuple(spot for spot in wanted if spot not in reached):
            yield Flaw(f"The {team} team cannot reach {counted(len(missed), 'objective')} on foot.", missed)
