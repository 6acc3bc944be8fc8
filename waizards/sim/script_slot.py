"""Puts a script under test into a line-up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import repeat

from waizards.levels.level import Level, Tile
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Fighter, Lineup, Rules, line_up, sides


@dataclass(frozen=True)
class ScriptSlot:
    """A slot is a line-up in which some `places` of one team are kept for the script under test.

    The fighters in those places keep all but their script: perks, spawn, look and, if `locked`, loadout.
    """

    lineup: Lineup
    places: tuple[int, ...] = (0,)
    team: int = 0
    locked: bool = False
    opponent: str = ""  # The other side's name, if it has one apart from its fighters'.

    @classmethod
    def for_whole_team(cls, lineup: Lineup, team: int = 0) -> "ScriptSlot":
        return cls(lineup, tuple(range(len(lineup.teams[team]))), team)

    @property
    def fighter(self) -> Fighter:
        """Return the first of the fighters whose script is replaced."""
        return self.lineup.teams[self.team][self.places[0]]

    @property
    def fighter_numbers(self) -> list[int]:
        """Return each place's index in `lineup.fighters`. A team file's members take the places in turn."""
        before = sum(map(len, self.lineup.teams[: self.team]))
        return [before + place for place in sorted(self.places)]

    @property
    def opponent_name(self) -> str:
        teams = self.lineup.teams
        names = {fighter.name for team in teams[: self.team] + teams[self.team + 1 :] for fighter in team}
        return self.opponent or (names.pop() if len(names) == 1 else "the rival team")

    def with_locked_loadout(self, script: Script) -> Script:
        """Return the script with the slot's loadout if that is locked, and otherwise unchanged."""
        return script.with_loadout(self.fighter.script.loadout) if self.locked else script

    def parse(self, text: str) -> Script:
        """Parse a script by this slot's spellbook, and give it the locked loadout if there is one."""
        return self.with_locked_loadout(parse(text, spellbook=self.lineup.rules.spellbook))

    def lineup_with(self, script: Script) -> Lineup:
        """Return the line-up with that very script, or its members, in the places. It locks no loadout."""
        return self.lineups_with(lambda fighter: [replace(fighter, script=script)])[0]

    def lineups_with(self, substitutes: Callable[[Fighter], Iterable[Fighter]]) -> list[Lineup]:
        """Return many line-ups at once: the nth has the nth substitute of the fighter in each place."""
        level, teams, rules = self.lineup.level, self.lineup.teams, self.lineup.rules
        columns = (
            substitutes(fighter) if place in self.places else repeat(fighter)
            for place, fighter in enumerate(teams[self.team])
        )
        before, after = teams[: self.team], teams[self.team + 1 :]
        return [Lineup(level, (*before, team, *after), rules) for team in zip(*columns, strict=False)]

    def both_sides(self) -> tuple["ScriptSlot", "ScriptSlot"]:
        """Return this slot, and one in which the two teams start on each other's spawns.

        It is this slot twice where there is no other side: when all spawns are dealt at random, or when the
        fighters have fixed spawns, as in a trial or a campaign battle.
        """
        lineup = self.lineup
        if not sides(lineup.level, len(lineup.teams)) or any(fighter.spawn for fighter in lineup.fighters):
            return self, self
        level = replace(lineup.level, rows=_swapped_spawns(lineup.level))
        return self, replace(self, lineup=replace(lineup, level=level))


Slots = tuple[ScriptSlot, ...]


def slot_against(opponent: Fighter, level: Level, name: str, team_size: int = 1) -> ScriptSlot:
    """Return a slot for a whole team, under that name, against a team of the opponent."""
    return ScriptSlot(
        line_up(level, [Fighter(Script(), name), opponent], team_size, Rules()), tuple(range(team_size))
    )


@lru_cache(maxsize=32)
def _swapped_spawns(level: Level) -> tuple[tuple[Tile, ...], ...]:
    """Swap the spawns, not the teams, so that the script under test keeps its team's number and colour."""
    return tuple(tuple(tile.for_other_team for tile in row) for row in level.rows)
