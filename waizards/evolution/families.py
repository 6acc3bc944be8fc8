"""A population is made of families, which breed apart and borrow from each other.

Each basic spell has a family that keeps it, so that no style dies out. A few open families may take any.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from waizards.evolution.edits import new_block
from waizards.evolution.fitness import Fixture, bulk, draw_fixtures, examine
from waizards.evolution.plan import Plan
from waizards.evolution.variation import Breeder, tidy
from waizards.script.generator import random_loadout
from waizards.script.headers import HEADERS
from waizards.script.tree import Script

OPEN_FAMILIES = 3
MEMBERS = 4
MOST_BLOCKS = 20
TRIVIAL_BLOCKS = 2
CHILDREN = 60
FOREIGN_MATE = 0.7
# Most children are worse than their parents, and a few matches show it. Each heat gives how many fixtures
# are played, and how many scripts go on.
HEATS = ((3, 28), (6, 14), (15, 7), (30, MEMBERS))
FIRST_WIZARDS = 4
GROWTH = 12
MOST_WIZARDS = 16


@dataclass(frozen=True, slots=True)
class Family:
    basic: str  # Empty in an open family.
    members: tuple[Script, ...]  # The best first.
    merit: float = 0  # Of the best, in its last heats.


def found_families(plan: Plan) -> tuple[Family, ...]:
    dice, spellbook = plan.dice("founders"), plan.rules.spellbook
    starts = [Script(fighter.script.loadout, fighter.script.blocks) for fighter in plan.starts]

    def trivial() -> Script:
        blocks = tuple(new_block(dice) for _ in range(dice.randint(1, TRIVIAL_BLOCKS)))
        return Script(random_loadout(dice, spellbook), tidy(blocks))

    def founder(script: Script, basic: str) -> Script:
        loadout = plan.loadout or replace(script.loadout, basic=basic or script.loadout.basic)
        return Script(loadout, script.blocks)

    return tuple(
        Family(
            basic, tuple(founder(script, basic) for script in starts or [trivial() for _ in range(MEMBERS)])
        )
        for basic in [*([] if plan.loadout else spellbook.basics), *[""] * OPEN_FAMILIES]
    )


def breed(
    plan: Plan,
    generation: int,
    number: int,
    family: Family,
    heads: Sequence[Script],
    rivals: Sequence[Script],
) -> Family:
    """The family's next generation. `heads` are the best of every family, the strongest first."""
    dice = plan.dice("family", generation, number)
    headers = [] if plan.loadout else [header for header in HEADERS if header != "Basic" or not family.basic]
    longest = max([MOST_BLOCKS, *(len(fighter.script.blocks) for fighter in plan.starts)])
    breeder = Breeder(dice, plan.rules.spellbook, headers, longest)
    children = [breeder.child(*_parents(dice, family.members, heads)) for _ in range(CHILDREN)]
    guest = _favourite(dice, heads)
    children.append(Script(replace(guest.loadout, basic=family.basic or guest.loadout.basic), guest.blocks))
    members, merit = race(family.members, children, _heats(plan, generation, rivals))
    return Family(family.basic, members, merit)


def rest(plan: Plan, generation: int, families: Sequence[Family], rivals: Sequence[Script]) -> list[Family]:
    """Families that do not breed this time still sit the heats, so that their merit stays current."""
    fixtures = [fixture for heat in _heats(plan, generation, rivals) for fixture in heat]
    merits = examine([family.members[0] for family in families], fixtures).merit.tolist()
    return [replace(family, merit=merit) for family, merit in zip(families, merits, strict=True)]


def _heats(plan: Plan, generation: int, rivals: Sequence[Script]) -> list[list[Fixture]]:
    """The same for every family. Gains shrink as a run goes on, and take more matches to tell from luck."""
    dice, wizards = plan.dice("heats", generation), min(FIRST_WIZARDS + generation // GROWTH, MOST_WIZARDS)
    return [draw_fixtures(dice, plan.stages, rivals, count, wizards) for count, _ in HEATS]


def _parents(dice: Random, members: Sequence[Script], heads: Sequence[Script]) -> tuple[Script, Script]:
    return _favourite(dice, members), _favourite(dice, heads if dice.random() < FOREIGN_MATE else members)


def _favourite(dice: Random, ranked: Sequence[Script]) -> Script:
    return ranked[min(dice.randrange(len(ranked)), dice.randrange(len(ranked)))]


def race(
    parents: Sequence[Script], children: Sequence[Script], heats: Sequence[Sequence[Fixture]]
) -> tuple[tuple[Script, ...], float]:
    """The winners, and the best one's merit. Parents run again, so that nobody lives on old luck."""
    runners = sorted(dict.fromkeys([*parents, *children]), key=bulk)
    total, played = np.zeros(len(runners)), 0
    for fixtures, (_, places) in zip(heats, HEATS, strict=True):
        marks = examine(runners, fixtures)
        total, played = total + marks.merit * len(fixtures), played + len(fixtures)
        # Of clones, which play alike however they are worded, only the shortest goes on.
        distinct: dict[bytes, int] = {}
        for runner in np.argsort(-total, kind="stable").tolist():
            distinct.setdefault(marks.conduct[runner], runner)
        ahead = list(distinct.values())[:places]
        if places > MEMBERS:
            ahead += [
                runner
                for runner, script in enumerate(runners)
                if script is parents[0] and runner not in ahead
            ]
        runners, total = [runners[runner] for runner in ahead], total[ahead]
    return tuple(runners), float(total[0] / played)
