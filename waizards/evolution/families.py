"""A population is made of families, which breed apart and borrow from each other.

Each basic spell has a family that keeps it, so that no style dies out. A few open families may take any.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from waizards.evolution.block_mutations import new_block
from waizards.evolution.fitness import Fixture, draw_fixtures, examine, length_penalty
from waizards.evolution.random_nodes import random_loadout
from waizards.evolution.run_plan import RunPlan
from waizards.evolution.successive_halving import HEATS, successive_halving
from waizards.evolution.variation import LONGEST_CHILD, Breeder, favourite, tidy
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.tree import Script

OPEN_FAMILIES = 3
FOUNDERS = 4  # Of each family.
TRIVIAL_BLOCKS = 2
CHILDREN = 60
# Wizards in a fixture: at first, at most, and the generations that it takes to add one.
FIRST_WIZARDS, MOST_WIZARDS, GROWTH = 4, 16, 12


@dataclass(frozen=True, slots=True)
class Family:
    basic: str  # Empty in an open family.
    members: tuple[Script, ...]  # The best first.
    merit: float = 0  # Of the best, in its last heats.


def found_families(plan: RunPlan) -> tuple[Family, ...]:
    dice, spellbook = plan.dice("founders"), plan.rules.spellbook
    starts = [fighter.script for fighter in plan.starts]

    def trivial() -> Script:
        blocks = tuple(new_block(dice) for _ in range(dice.randint(1, TRIVIAL_BLOCKS)))
        return Script(random_loadout(dice, spellbook), tidy(blocks))

    def family(basic: str) -> Family:
        scripts = starts or [trivial() for _ in range(FOUNDERS)]
        return Family(basic, tuple(_adopted(plan, basic, script) for script in scripts))

    return tuple(map(family, [*[""] * OPEN_FAMILIES, *([] if plan.loadout else spellbook.basics)]))


def breed(
    plan: RunPlan,
    generation: int,
    number: int,
    family: Family,
    heads: Sequence[Script],
    rivals: Sequence[Script],
) -> Family:
    """The family's next generation. `heads` are the best of every family, the strongest first."""
    dice = plan.dice("family", generation, number)
    headers = [] if plan.loadout else [header for header in HEADERS if header != "Basic" or not family.basic]
    longest = max([LONGEST_CHILD, *(len(fighter.script.blocks) for fighter in plan.starts)])
    breeder = Breeder(dice, plan.rules.spellbook, headers, longest)
    children = breeder.brood(family.members, [*family.members, *heads], CHILDREN)
    children.append(_adopted(plan, family.basic, favourite(dice, heads)))
    members, merit = successive_halving(family.members, children, _heats(plan, generation, rivals))
    return Family(family.basic, members, merit)


def rest(
    plan: RunPlan, generation: int, families: Sequence[Family], rivals: Sequence[Script]
) -> list[Family]:
    """Families that do not breed this time still sit the heats, so that their merit stays current."""
    fixtures = [fixture for heat in _heats(plan, generation, rivals) for fixture in heat]
    heads = [family.members[0] for family in families]
    merits = (examine(heads, fixtures).merit - list(map(length_penalty, heads))).tolist()
    return [replace(family, merit=merit) for family, merit in zip(families, merits, strict=True)]


def _adopted(plan: RunPlan, basic: str, script: Script) -> Script:
    return Script(plan.loadout or replace(script.loadout, basic=basic or script.loadout.basic), script.blocks)


def _heats(plan: RunPlan, generation: int, rivals: Sequence[Script]) -> list[list[Fixture]]:
    """The same for every family. Gains shrink as a run goes on, and take more matches to tell from luck."""
    dice, wizards = plan.dice("heats", generation), min(FIRST_WIZARDS + generation // GROWTH, MOST_WIZARDS)
    return [draw_fixtures(dice, plan.stages, rivals, count, wizards) for count in HEATS]
