"""Describes what a run is asked to do. A plan and a number of generations fix the champion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist
from random import Random

from waizards.errors import BadInput, counted
from waizards.evolution.tidying import USUAL_MOST_BLOCKS, ScriptSize
from waizards.levels.file_format import load_level
from waizards.levels.level import Level, Mode
from waizards.script.syntax.parser import load_script
from waizards.script.syntax.tree import MOST_BLOCKS, MOST_MEMBERS, Script
from waizards.sim.lineup import Fighter, Lineup, Rules, Team, largest_team, line_up
from waizards.sim.script_slot import ScriptSlot
from waizards.sim.seeds import seeded_random
from waizards.spellbook.differences import rules_notice
from waizards.storage.library import LEVELS, style_paths

# The other bundled levels are left out, so that a champion can be judged on ground that it never saw.
TRAINING_LEVELS = ("duel", "courtyard", "crossroads", "ruins", "bridges", "hourglass")
TEAM_SIZES = (1, 1, 1, 1, 1, 1, 3, 8)
MOST_NAMED = 64
# From this generation a run is mature: its scripts have the usual habits, and further gains are small.
FIRST_MATURE = 20


@dataclass(frozen=True, slots=True)
class Scenario:
    """A scenario is two teams on a level. The first `places` fighters of each run the compared scripts."""

    lineup: Lineup
    places: int

    def __post_init__(self) -> None:
        if len(self.lineup.teams) != 2 or self.places > min(map(len, self.lineup.teams)):
            raise BadInput("evolution needs two teams, each with a place for the scripts that it compares")

    def slot(self, side: int, rival: Script) -> ScriptSlot:
        """Return the slot on one side, with the rival script on the other."""
        places = tuple(range(self.places))
        return ScriptSlot(ScriptSlot(self.lineup, places, 1 - side).lineup_with(rival), places, side)


@dataclass(frozen=True)
class FixedUnit:
    """A campaign unit has a fixed loadout and perks. In each battle it is the first of both teams."""

    name: str
    mind: Script  # The script that it has now.
    battles: tuple[Lineup, ...]


@dataclass(frozen=True, eq=False)
class RunPlan:
    seed: int
    scenarios: tuple[Scenario, ...]
    starts: Team  # With none, a run starts from trivial scripts.
    against: Team
    references: Team  # Part of the field. Strength is measured against these, in matches of its own.
    locked: bool = False  # Every script keeps the loadout of the first start.
    unit: str = ""
    # Above 1, each script is a team of so many. With 0, one wizard fights in teams of any size.
    team_size: int = 0
    most_blocks: int = 0  # For each wizard. With 0, the usual cap or the length of the longest start.

    def __post_init__(self) -> None:
        if max(len(self.starts), len(self.against)) > MOST_NAMED:
            raise BadInput(f"a run takes at most {MOST_NAMED} scripts to start from, and as many opponents")
        if not self.references:
            raise BadInput("a run needs scripts to be measured against")
        if self.locked and not self.starts:
            raise BadInput("a run needs a script to take a locked loadout from")
        if self.team_size > MOST_MEMBERS or self.most_blocks > MOST_BLOCKS:
            raise BadInput(f"a team has at most {MOST_MEMBERS} members, of at most {MOST_BLOCKS} blocks each")
        for start in self.starts:
            if not self.size_cap.allows(start.script):
                most = ", ".join(
                    counted(count, part)
                    for count, part in zip(self.size_cap, ("block", "test", "action"), strict=True)
                )
                raise BadInput(f"{start.name} is too long to start from: a wizard may have {most}")

    @cached_property
    def size_cap(self) -> ScriptSize:
        """Return the most that one wizard's script may hold."""
        if self.most_blocks:
            return ScriptSize.cap(self.most_blocks)
        return ScriptSize.cap(USUAL_MOST_BLOCKS, [fighter.script for fighter in self.starts])

    @cached_property
    def smallest_scenarios(self) -> Sequence[Scenario]:
        """Return the duels, which cost the least, or every scenario if the run is not for a lone wizard."""
        duels = [scenario for scenario in self.scenarios if scenario.places == 1]
        return self.scenarios if self.team_size or self.unit or not duels else duels

    @cached_property
    def modes(self) -> frozenset[Mode]:
        return frozenset(scenario.lineup.mode for scenario in self.scenarios)

    @property
    def references_name(self) -> str:
        return f"the usual {self.unit} mind" if self.unit else "the bundled scripts"

    def rng(self, *purpose: str | int) -> Random:
        """Return the generator for a purpose. Its words are part of the seed: renaming one changes runs."""
        return seeded_random(self.seed, *purpose)

    @property
    def rules(self) -> Rules:
        return self.scenarios[0].lineup.rules

    @cached_property
    def rules_notice(self) -> str:
        """Say how the run's spell figures differ from the bundled ones. It is empty if they do not."""
        return rules_notice(self.rules.spellbook)

    @property
    def levels(self) -> list[Level]:
        return list(dict.fromkeys(scenario.lineup.level for scenario in self.scenarios))


def make_plan(
    seed: int,
    levels: Sequence[Level] = (),
    starts: Sequence[Fighter] = (),
    against: Sequence[Fighter] = (),
    locked: bool = False,
    team_size: int = 0,
    most_blocks: int = 0,
) -> RunPlan:
    """Plan a run for teams of that size, or else as large as the largest team file among the starts.

    With neither, it is for one wizard that fights alone and among its own kind. Teams shrink to fit a level.
    """
    team_size = team_size or max((len(fighter.script.members) for fighter in starts), default=0)
    roomy = [level for level in levels or training_levels() if largest_team(level, 2) >= team_size]
    if team_size and not roomy:
        raise BadInput(f"none of the levels has room for two teams of {team_size}")
    scenarios = tuple(_scenarios(levels or roomy, [team_size] if team_size else TEAM_SIZES))
    styles = tuple(Fighter(load_script(path), path.stem) for path in style_paths())
    return RunPlan(seed, scenarios, tuple(starts), tuple(against), styles, locked, "", team_size, most_blocks)


def unit_plan(
    seed: int,
    unit: FixedUnit,
    starts: Sequence[Fighter] = (),
    against: Sequence[Fighter] = (),
    most_blocks: int = 0,
) -> RunPlan:
    """Plan a run for a unit's mind. By default it starts from the present one, and trains against it."""

    def fitted(fighters: Sequence[Fighter]) -> Team:
        minds = (Fighter(each.script.with_loadout(unit.mind.loadout), each.name) for each in fighters)
        return tuple(minds) or (Fighter(unit.mind, unit.name),)

    scenarios = tuple(map(_with_copies, unit.battles))
    return RunPlan(
        seed,
        scenarios,
        fitted(starts),
        fitted(against),
        fitted(()),
        locked=True,
        unit=unit.name,
        most_blocks=most_blocks,
    )


def training_levels() -> list[Level]:
    return [load_level(LEVELS.bundled_folder / f"{LEVELS.prefix}{name}.txt") for name in TRAINING_LEVELS]


def _with_copies(battle: Lineup) -> Scenario:
    """Replace the first fighter's nearest team-mates by copies of it, until they are half of each team.

    One mind in a crowd sways a battle so little that luck would hide it.
    """
    places = (min(map(len, battle.teams)) + 1) // 2
    teams = []
    for first, *mates in battle.teams:
        mates.sort(key=lambda mate: dist(mate.spawn or (0, 0), first.spawn or (0, 0)))
        copies = (replace(first, spawn=mate.spawn) for mate in mates[: places - 1])
        teams.append((first, *copies, *mates[places - 1 :]))
    return Scenario(replace(battle, teams=tuple(teams)), places)


def _scenarios(levels: Sequence[Level], team_sizes: Sequence[int]) -> Iterator[Scenario]:
    if len(levels) > MOST_NAMED:
        raise BadInput(f"a run takes at most {MOST_NAMED} levels")
    rules, placeholders = Rules(), [Fighter(Script())] * 2
    for size in team_sizes:
        for level in levels:
            places = min(size, largest_team(level, 2)) or 1
            yield Scenario(line_up(level, placeholders, places, rules), places)
