"""Breeds the families of a population, which evolve apart and borrow from each other.

Each basic spell has a family that keeps it, so that no style dies out. A few open families may take any.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from waizards.evolution.block_mutations import new_block
from waizards.evolution.fitness import Contest, draw_contests, evaluate, length_penalty
from waizards.evolution.random_nodes import random_loadout
from waizards.evolution.run_plan import RunPlan
from waizards.evolution.successive_halving import ROUND_SIZES, successive_halving
from waizards.evolution.variation import LONGEST_CHILD, Breeder, pick_by_rank, tidy
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.tree import Script

OPEN_FAMILIES = 3
FOUNDERS = 4  # Of each family.
TRIVIAL_BLOCKS = 2
CHILDREN = 60
# Wizards in a contest: at first, at most, and the generations that it takes to add one.
FIRST_WIZARDS, MOST_WIZARDS, GROWTH = 4, 16, 12


@dataclass(frozen=True, slots=True)
class Family:
    basic: str  # Empty in an open family.
    members: tuple[Script, ...]  # The best first.
    fitness: float = 0  # Of the best, in the last generation's matches.


def first_families(plan: RunPlan) -> tuple[Family, ...]:
    rng, spellbook = plan.rng("founders"), plan.rules.spellbook
    starts = [fighter.script for fighter in plan.starts]

    def trivial() -> Script:
        blocks = tuple(new_block(rng) for _ in range(rng.randint(1, TRIVIAL_BLOCKS)))
        return Script(random_loadout(rng, spellbook), tidy(blocks))

    def family(basic: str) -> Family:
        scripts = starts or [trivial() for _ in range(FOUNDERS)]
        return Family(basic, tuple(_with_family_loadout(plan, basic, script) for script in scripts))

    return tuple(map(family, [*[""] * OPEN_FAMILIES, *([] if plan.loadout else spellbook.basics)]))


def breed(
    plan: RunPlan,
    generation: int,
    number: int,
    family: Family,
    leaders: Sequence[Script],
    rivals: Sequence[Script],
) -> Family:
    """Return the family's next generation. `leaders` are the best of every family, the strongest first."""
    rng = plan.rng("family", generation, number)
    headers = [] if plan.loadout else [header for header in HEADERS if header != "Basic" or not family.basic]
    longest = max([LONGEST_CHILD, *(len(fighter.script.blocks) for fighter in plan.starts)])
    breeder = Breeder(rng, plan.rules.spellbook, headers, longest)
    children = breeder.children(family.members, [*family.members, *leaders], CHILDREN)
    children.append(_with_family_loadout(plan, family.basic, pick_by_rank(rng, leaders)))
    members, fitness = successive_halving(family.members, children, _rounds(plan, generation, rivals))
    return Family(family.basic, members, fitness)


def rescore(
    plan: RunPlan, generation: int, families: Sequence[Family], rivals: Sequence[Script]
) -> list[Family]:
    """Measure again the families that do not breed this time, so that their fitness stays current."""
    contests = [contest for one_round in _rounds(plan, generation, rivals) for contest in one_round]
    leaders = [family.members[0] for family in families]
    fitnesses = (evaluate(leaders, contests).fitness - list(map(length_penalty, leaders))).tolist()
    return [replace(family, fitness=fitness) for family, fitness in zip(families, fitnesses, strict=True)]


def _with_family_loadout(plan: RunPlan, basic: str, script: Script) -> Script:
    return Script(plan.loadout or replace(script.loadout, basic=basic or script.loadout.basic), script.blocks)


def _rounds(plan: RunPlan, generation: int, rivals: Sequence[Script]) -> list[list[Contest]]:
    """Draw the rounds that every family plays. They grow, since later gains are harder to tell from luck."""
    rng, wizards = plan.rng("heats", generation), min(FIRST_WIZARDS + generation // GROWTH, MOST_WIZARDS)
    return [draw_contests(rng, plan.scenarios, rivals, count, wizards) for count in ROUND_SIZES]
