"""Where a script is tried out: a line-up with places left for it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from waizards.levels.level import Level, Tile
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Fighter, Lineup, Rules, line_up, sides


@dataclass(frozen=True)
class ScriptSlot:
    """A line-up with places for the script under test, which are `seats` of one of its teams.

    A seated fighter keeps all but its script: its perks, spawn and look, and its loadout if that is `locked`.
    """

    lineup: Lineup
    seats: tuple[int, ...] = (0,)
    team: int = 0
    locked: bool = False

    @property
    def pupil(self) -> Fighter:
        return self.lineup.teams[self.team][self.seats[0]]

    @property
    def rival(self) -> str:
        teams = self.lineup.teams
        names = {fighter.name for team in teams[: self.team] + teams[self.team + 1 :] for fighter in team}
        return names.pop() if len(names) == 1 else "the rival team"

    def dress(self, script: Script) -> Script:
        return replace(script, loadout=self.pupil.script.loadout) if self.locked else script

    def read(self, text: str) -> Script:
        return self.dress(parse(text, spellbook=self.lineup.rules.spellbook))

    def seat(self, script: Script) -> Lineup:
        """Returns the line-up with that script, which has been through `dress`, in every seat."""
        return self.fill(lambda fighter: replace(fighter, script=script))

    def fill(self, substitute: Callable[[Fighter], Fighter]) -> Lineup:
        """Returns the line-up with each seated fighter replaced by its substitute."""
        teams = list(self.lineup.teams)
        teams[self.team] = tuple(
            substitute(fighter) if place in self.seats else fighter
            for place, fighter in enumerate(teams[self.team])
        )
        return replace(self.lineup, teams=tuple(teams))

    def both_sides(self) -> tuple["ScriptSlot", "ScriptSlot"]:
        """Returns this ring, and one in which the two teams start on each other's spawns.

        It is this ring twice where there is no other side: when all spawns are dealt at random, or when the
        fighters have fixed places, as in a trial or a campaign battle.
        """
        lineup = self.lineup
        if not sides(lineup.level, len(lineup.teams)) or any(fighter.spawn for fighter in lineup.fighters):
            return self, self
        level = replace(lineup.level, rows=_swapped_spawns(lineup.level))
        return self, replace(self, lineup=replace(lineup, level=level))


def slot_against(opponent: Fighter, level: Level, name: str, team_size: int = 1) -> ScriptSlot:
    """A team of the script under test, under that name, against a team of the opponent."""
    return ScriptSlot(
        line_up(level, [Fighter(Script(), name), opponent], team_size, Rules()), tuple(range(team_size))
    )


@lru_cache(maxsize=32)
def _swapped_spawns(level: Level) -> tuple[tuple[Tile, ...], ...]:
    """Swaps the spawns, not the teams, so that the script under test keeps its team's number and colour."""
    other = {Tile.FIRST_TEAM_SPAWN: Tile.SECOND_TEAM_SPAWN, Tile.SECOND_TEAM_SPAWN: Tile.FIRST_TEAM_SPAWN}
    return tuple(tuple(other.get(tile, tile) for tile in row) for row in level.rows)
