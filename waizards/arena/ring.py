"""Where a script is tried out: a line-up with places left for it."""

from dataclasses import dataclass, replace

from waizards.arena.lineup import Fighter, Lineup, Rules, line_up
from waizards.levels.level import Level
from waizards.script.parser import parse
from waizards.script.tree import Script


@dataclass(frozen=True)
class Ring:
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
        """Takes a script that has been through `dress`."""
        teams = list(self.lineup.teams)
        teams[self.team] = tuple(
            replace(fighter, script=script) if place in self.seats else fighter
            for place, fighter in enumerate(teams[self.team])
        )
        return replace(self.lineup, teams=tuple(teams))


def ring_against(opponent: Fighter, level: Level, name: str, team_size: int = 1) -> Ring:
    """A team of the script under test, under that name, against a team of the opponent."""
    return Ring(
        line_up(level, [Fighter(Script(), name), opponent], team_size, Rules()), tuple(range(team_size))
    )
