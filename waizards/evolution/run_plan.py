"""What a run is asked to do. A plan and a number of generations fix the champion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist
from random import Random

from waizards.errors import BadInput
from waizards.levels.file_format import load_level
from waizards.levels.level import Level
from waizards.script.syntax.parser import load_script
from waizards.script.syntax.tree import Loadout, Script
from waizards.sim.lineup import Fighter, Lineup, Rules, Team, largest_team, line_up
from waizards.sim.script_slot import ScriptSlot
from waizards.sim.seeds import seeded_random
from waizards.spellbook.differences import rules_notice
from waizards.storage.library import LEVELS, style_paths

# The other bundled levels are left out, so that a champion can be judged on ground that it never saw.
TRAINING_LEVELS = ("duel", "courtyard", "crossroads", "ruins", "bridges", "hourglass")
TEAM_SIZES = (1, 1, 1, 1, 1, 1, 3, 8)
MOST_NAMED = 64


@dataclass(frozen=True, slots=True)
class Stage:
    """Two teams on a level. The first `places` fighters of each take the scripts that are being compared."""

    lineup: Lineup
    places: int

    def __post_init__(self) -> None:
        if len(self.lineup.teams) != 2 or self.places > min(map(len, self.lineup.teams)):
            raise BadInput("evolution needs two teams, each with a place for the scripts that it compares")

    def team(self, side: int, script: Script) -> Team:
        fighters = self.lineup.teams[side]
        return (
            tuple(replace(each, script=script) for each in fighters[: self.places]) + fighters[self.places :]
        )

    def ring(self, side: int, rival: Script) -> ScriptSlot:
        return ScriptSlot(self.cast(rival, rival), tuple(range(self.places)), side)

    def cast(self, first: Script, second: Script) -> Lineup:
        return replace(self.lineup, teams=(self.team(0, first), self.team(1, second)))


@dataclass(frozen=True)
class FixedUnit:
    """A wizard whose loadout and perks are fixed. In each battle it is the first fighter of both teams."""

    name: str
    mind: Script  # The script that it has now.
    battles: tuple[Lineup, ...]


@dataclass(frozen=True, eq=False)
class RunPlan:
    seed: int
    stages: tuple[Stage, ...]
    starts: Team  # With none, a run starts from trivial scripts.
    against: Team
    yardstick: Team  # Champions are measured against these, which has no bearing on who breeds.
    locked: bool = False  # Every script keeps the loadout of the first start.
    unit: str = ""

    def __post_init__(self) -> None:
        if max(len(self.starts), len(self.against)) > MOST_NAMED:
            raise BadInput(f"a run takes at most {MOST_NAMED} scripts to start from, and as many opponents")
        if not self.yardstick:
            raise BadInput("a run needs scripts to be measured against")
        if self.locked and not self.starts:
            raise BadInput("a run needs a script to take a locked loadout from")

    @property
    def loadout(self) -> Loadout | None:
        """If it is locked."""
        return self.starts[0].script.loadout if self.locked else None

    @property
    def yardstick_name(self) -> str:
        return f"the usual {self.unit} mind" if self.unit else "the bundled scripts"

    def dice(self, *purpose: str | int) -> Random:
        return seeded_random(self.seed, *purpose)

    @property
    def rules(self) -> Rules:
        return self.stages[0].lineup.rules

    @cached_property
    def rules_notice(self) -> str:
        """Names how the run's spell figures differ from the bundled ones. It is empty if they do not."""
        return rules_notice(self.rules.spellbook)

    @property
    def levels(self) -> list[Level]:
        return list(dict.fromkeys(stage.lineup.level for stage in self.stages))


def make_plan(
    seed: int,
    levels: Sequence[Level] = (),
    starts: Sequence[Fighter] = (),
    against: Sequence[Fighter] = (),
    locked: bool = False,
    team_sizes: Sequence[int] = TEAM_SIZES,
) -> RunPlan:
    """For wizards that fight alone and in teams of their own kind. Teams shrink to fit a level."""
    stages = tuple(_stages(levels or training_levels(), team_sizes))
    field = tuple(Fighter(load_script(path), path.stem) for path in style_paths())
    return RunPlan(seed, stages, tuple(starts), tuple(against), field, locked)


def body_plan(
    seed: int, body: FixedUnit, starts: Sequence[Fighter] = (), against: Sequence[Fighter] = ()
) -> RunPlan:
    """For a better mind in that body. By default it starts from the present one, and spars with it."""

    def fitted(fighters: Sequence[Fighter]) -> Team:
        minds = (Fighter(replace(each.script, loadout=body.mind.loadout), each.name) for each in fighters)
        return tuple(minds) or (Fighter(body.mind, body.name),)

    stages = tuple(map(_with_twins, body.battles))
    return RunPlan(seed, stages, fitted(starts), fitted(against), fitted(()), locked=True, unit=body.name)


def training_levels() -> list[Level]:
    return [load_level(LEVELS.bundled_folder / f"{LEVELS.prefix}{name}.txt") for name in TRAINING_LEVELS]


def _with_twins(battle: Lineup) -> Stage:
    """Twins of the first fighter replace its nearest team-mates, until they are half of each team.

    One mind in a crowd sways a battle so little that luck would drown it.
    """
    places = (min(map(len, battle.teams)) + 1) // 2
    teams = []
    for first, *mates in battle.teams:
        mates.sort(key=lambda mate: dist(mate.spawn or (0, 0), first.spawn or (0, 0)))
        twins = (replace(first, spawn=mate.spawn) for mate in mates[: places - 1])
        teams.append((first, *twins, *mates[places - 1 :]))
    return Stage(replace(battle, teams=tuple(teams)), places)


def _stages(levels: Sequence[Level], team_sizes: Sequence[int]) -> Iterator[Stage]:
    if len(levels) > MOST_NAMED:
        raise BadInput(f"a run takes at most {MOST_NAMED} levels")
    rules, stand_ins = Rules(), [Fighter(Script())] * 2
    for size in team_sizes:
        for level in levels:
            places = min(size, largest_team(level, 2)) or 1
            yield Stage(line_up(level, stand_ins, places, rules), places)
