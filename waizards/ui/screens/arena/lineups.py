"""Lines up the Arena's scripts: for a new match, or after a reload for the running one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from waizards.levels.level import Level
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Fighter, Lineup, Rules, Team, largest_team, line_up


def sides_for(level: Level, scripts: int) -> int:
    """Return how many sides that many scripts take. A single one takes both of a level with objectives."""
    return 2 if scripts == 1 and level.mode(2).is_scored and largest_team(level, 2) else scripts


def arena_lineup(level: Level, fighters: Sequence[Fighter], team_size: int | None, rules: Rules) -> Lineup:
    """Line up the fighters. Teams shrink to fit a smaller level."""
    sides = sides_for(level, len(fighters))
    size = team_size and min(team_size, largest_team(level, sides))
    return line_up(level, [*fighters] * (sides // len(fighters)), size, rules)


def reloaded_lineup(running: Lineup, scripts: Sequence[Script]) -> Lineup:
    """Return the same wizards with those scripts: one for each team, or a single one for all."""
    return replace(running, teams=tuple(map(_reloaded_team, running.teams, cycle(scripts))))


def _reloaded_team(team: Team, script: Script) -> Team:
    """Let each wizard stay the member that it was, so that it keeps its memory. The rest take those left."""
    left = list(islice(cycle(script.wizards), max(len(team), len(script.wizards))))
    kept = {}
    for place, fighter in enumerate(team):
        names = [member.name.lower() for member in left]
        if (name := fighter.script.name.lower()) in names:
            kept[place] = left.pop(names.index(name))
    return tuple(
        replace(fighter, script=kept.get(place) or left.pop(0)) for place, fighter in enumerate(team)
    )
