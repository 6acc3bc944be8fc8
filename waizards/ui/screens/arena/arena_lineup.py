"""Lines up the scripts that the player has chosen for the Arena."""

from collections.abc import Sequence

from waizards.levels.level import Level
from waizards.sim.lineup import Fighter, Lineup, Rules, largest_team, line_up


def sides_for(level: Level, scripts: int) -> int:
    """Return how many sides that many scripts take. A single one takes both of a level with objectives."""
    return 2 if scripts == 1 and level.mode(2).is_scored and largest_team(level, 2) else scripts


def arena_lineup(level: Level, fighters: Sequence[Fighter], team_size: int | None, rules: Rules) -> Lineup:
    """Line up the fighters. Teams shrink to fit a smaller level."""
    sides = sides_for(level, len(fighters))
    size = team_size and min(team_size, largest_team(level, sides))
    return line_up(level, [*fighters] * (sides // len(fighters)), size, rules)
