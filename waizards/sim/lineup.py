"""Describes who fights whom, where, and by which rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from waizards.errors import BadInput, printable
from waizards.levels.level import MOST_OBJECTIVES, MOST_SPAWNS, Level, Mode, Spot
from waizards.script.syntax.parser import load_script
from waizards.script.syntax.tree import MOST_NAMES, Script
from waizards.spellbook.book import Spellbook, load_spellbook
from waizards.spellbook.traits import Traits

LATEST_BLEED = 300


@dataclass(frozen=True, slots=True)
class Fighter:
    script: Script
    name: str = ""
    perks: tuple[Traits, ...] = ()  # Stacked with the script's passives: a campaign unit's body and schools.
    spawn: Spot | None = None  # Any floor tile; without one, the seed deals it a spawn.
    look: str = ""
    stars: int = 0


Team = tuple[Fighter, ...]


@dataclass(frozen=True, slots=True)
class Rules:
    spellbook: Spellbook = field(default_factory=load_spellbook)
    bleed_from: float = 30
    bleed_until: float = 60
    seconds: float | None = None  # Stops the match early.
    flags: tuple[Spot, ...] = ()  # For a trial: the first team wins by standing on each of these.

    def __post_init__(self) -> None:
        if not 0 <= self.bleed_from <= self.bleed_until <= LATEST_BLEED:
            raise BadInput(f"the bleed must start and then close within {LATEST_BLEED} s")
        if self.seconds is not None and not self.seconds > 0:
            raise BadInput("a match must last more than 0 seconds")


@dataclass(frozen=True, slots=True)
class Lineup:
    """A line-up says who fights whom, where, and by which rules. With a seed, it fixes a match.

    Two teams start on the level's team spawns, if it has both kinds; otherwise all spawns are dealt. Fighters
    that are given a team file become its members, so each script in `teams` drives one wizard.
    """

    level: Level
    teams: tuple[Team, ...]
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        """Refuse all that could lead the engine astray, since it checks nothing itself."""
        if not self.teams or not all(self.teams):
            raise BadInput("a match needs a team, and each team a wizard")
        if any(fighter.script.members or fighter.script.shared for team in self.teams for fighter in team):
            object.__setattr__(self, "teams", tuple(map(_with_members, self.teams)))
        flags = self.rules.flags
        if not all(self.level.tile(*spot).is_floor for spot in flags):
            raise BadInput("each flag must stand on a floor tile")
        if (
            self.mode is not Mode.ELIMINATION
            and len(flags or self.level.objectives(self.mode)) > MOST_OBJECTIVES
        ):
            raise BadInput(f"a level may have at most {MOST_OBJECTIVES} shrines, orbs or flags")
        placed = [fighter.spawn for team in self.teams for fighter in team if fighter.spawn]
        if len(set(placed)) < len(placed) or not all(self.level.tile(*spot).is_floor for spot in placed):
            raise BadInput("each wizard must start on a floor tile of its own")
        own = sides(self.level, len(self.teams))
        dealings = zip(own, self.teams, strict=True) if own else [(self.level.spawns, tuple(self.fighters))]
        for spawns, fighters in dealings:
            waiting = sum(fighter.spawn is None for fighter in fighters)
            if waiting > len(spawns) - sum(spot in spawns for spot in placed) or self.wizards > MOST_SPAWNS:
                name = self.level.name or "the level"
                raise BadInput(f"{name} has too few spawns for {self.wizards} wizards")

    @property
    def mode(self) -> Mode:
        return Mode.FLAGS if self.rules.flags else self.level.mode(len(self.teams))

    @property
    def wizards(self) -> int:
        return sum(map(len, self.teams))

    @property
    def fighters(self) -> list[Fighter]:
        """Return the fighters, team by team."""
        return [fighter for team in self.teams for fighter in team]


def _with_members(team: Team) -> Team:
    """Return the team with a member's script for each fighter that has a whole team file, taken in turn."""
    scripts = [fighter.script for fighter in team]
    fighters = tuple(
        replace(fighter, script=script.wizards[scripts[:place].count(script) % len(script.wizards)])
        if script.members
        else fighter
        for place, (fighter, script) in enumerate(zip(team, scripts, strict=True))
    )
    if len({name for fighter in fighters for name in fighter.script.shared}) > MOST_NAMES:
        raise BadInput(f"the scripts of one team may declare at most {MOST_NAMES} shared names between them")
    return fighters


def sides(level: Level, teams: int) -> tuple[tuple[Spot, ...], ...]:
    """Return each team's own spawns, or nothing where that many teams share the level's."""
    return level.team_spawns if teams == 2 and all(level.team_spawns) else ()


def largest_team(level: Level, teams: int) -> int:
    """Return how many wizards each of that many equal teams can have."""
    return min(map(len, sides(level, teams)), default=len(level.spawns) // teams)


def line_up(
    level: Level, fighters: Sequence[Fighter], team_size: int | None = None, rules: Rules | None = None
) -> Lineup:
    """Return a line-up with a team for each fighter. A single one fills the level with teams of its own.

    Without a `team_size`, a team file fields its members and a plain script as many as the largest team file.
    Where there is none, teams are as large as fits, or a single script fights each for itself.
    """
    rules = rules or Rules()
    alone = len(fighters) == 1
    room = largest_team(level, len(fighters))
    if room == 0:
        raise BadInput(f"{level.name} has {len(level.spawns)} spawns: too few for {len(fighters)} scripts")
    if team_size is not None and not 1 <= team_size <= room:
        raise BadInput(f"a team size of {team_size} does not fit: {level.name} takes teams of 1 to {room}")
    members = [min(len(fighter.script.members), room) for fighter in fighters]
    if alone:
        size = team_size or min(members[0], largest_team(level, 2)) or 1
        return Lineup(level, ((fighters[0],) * size,) * (room // size), rules)
    sizes = [team_size or own or max(members) or room for own in members]
    return Lineup(level, tuple((each,) * size for each, size in zip(fighters, sizes, strict=True)), rules)


def fighter_names(sources: Sequence[Path | str]) -> list[str]:
    """Name fighters after their files, or as given. Two of one name are told apart by folder or number."""
    stems = Counter(source.stem for source in set(sources) if isinstance(source, Path))
    seen: Counter[str] = Counter()
    names = []
    for source in sources:
        if isinstance(source, Path):
            source = source.stem if stems[source.stem] == 1 else f"{source.parent.name}/{source.stem}"
        name = printable(source)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def load_fighters(paths: Sequence[Path]) -> list[Fighter]:
    return list(map(Fighter, map(load_script, paths), fighter_names(paths)))
