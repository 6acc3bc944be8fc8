"""Breeds the families of a population, which evolve apart and borrow from each other.

Each basic spell has a family that keeps it, so that no style dies out. A few open families may take any.
A family's children come in broods, each a task of its own. Their winners then meet the parents in a final.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from math import sqrt
from random import Random

import numpy as np

from waizards.evolution.block_mutations import new_block
from waizards.evolution.fitness import Scores, draw_contests, evaluate, length_penalty
from waizards.evolution.joint_search import joint_search
from waizards.evolution.random_nodes import NodeMaker, random_loadout
from waizards.evolution.run_plan import RunPlan, Scenario
from waizards.evolution.successive_halving import distinct, successive_halving
from waizards.evolution.tidying import tidy, warning_count
from waizards.evolution.variation import Breeder, combined, pick_by_rank
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.tree import Script

OPEN_FAMILIES = 3
FAMILY_SIZE = 3
TRIVIAL_BLOCKS = 2
CHILDREN = 8  # In a brood.
ROUND_SIZES, SURVIVORS = (2, 4, 8), (3, 2, 1)  # Contests in each round, and the scripts left after it.
JOINT_ROUND_SIZES = (10,) * 5
FINAL_PARTS, CONTESTS_IN_A_PART = 4, 9
MOST_COMBINED = 2
IMMIGRANT = 0.25  # The chance that a brood includes another family's best.
IN_ALL_SCENARIOS = 0.25  # The share of broods that do not keep to the smallest teams, which cost the least.
FIRST_WIZARDS, MOST_WIZARDS = 3, 100  # In a contest.


@dataclass(frozen=True, slots=True)
class Family:
    basic: str  # Empty in an open family. Of a team, it binds only the first member.
    members: tuple[Script, ...]  # The best first.
    fitness: float = 0  # Of the best, in the last generation's matches.


def first_families(plan: RunPlan) -> tuple[Family, ...]:
    rng, spellbook = plan.rng("founders"), plan.rules.spellbook

    def trivial() -> Script:
        while True:
            count = rng.randint(1, TRIVIAL_BLOCKS)
            blocks = tuple(new_block(NodeMaker(rng, modes=plan.modes)) for _ in range(count))
            script = tidy(Script(random_loadout(rng, spellbook), blocks))
            if plan.most.allows(script) and not warning_count(script, spellbook):
                return script

    def founders() -> list[Script]:
        if plan.starts:
            return [_at_team_size(plan, fighter.script) for fighter in plan.starts]
        return [_team([trivial() for _ in range(plan.team_size or 1)]) for _ in range(FAMILY_SIZE)]

    return tuple(
        Family(basic, tuple(_with_family_loadout(plan, basic, script) for script in founders()))
        for basic in [*[""] * OPEN_FAMILIES, *([] if plan.locked else spellbook.basics)]
    )


def best_of_brood(
    plan: RunPlan,
    generation: int,
    brood: int,
    family: Family,
    mates: Sequence[Script],
    rivals: Sequence[Script],
) -> Script:
    """Return the best of some new children, or else the family's best. The strongest `mates` come first."""
    rng = plan.rng("brood", generation, brood)
    children = _breeder(plan, rng, family).children(family.members, [*family.members, *mates], CHILDREN)
    if rng.random() < IMMIGRANT:
        children.append(_with_family_loadout(plan, family.basic, pick_by_rank(rng, mates)))
    scenarios, wizards = _screening_scenarios(plan, rng), _wizards_in_a_contest(generation)
    rounds = [draw_contests(rng, scenarios, rivals, count, wizards) for count in ROUND_SIZES]
    return successive_halving(family.members[:1], children, rounds, SURVIVORS)[0]


def best_mixture(
    plan: RunPlan, generation: int, number: int, family: Family, rivals: Sequence[Script]
) -> Script:
    """Return the family's best with the changes that a joint search finds for it."""
    rng = plan.rng("mixtures", generation, number)
    scenarios, wizards = _screening_scenarios(plan, rng), _wizards_in_a_contest(generation) // 2
    rounds = [draw_contests(rng, scenarios, rivals, count, wizards) for count in JOINT_ROUND_SIZES]
    return joint_search(_breeder(plan, rng, family), family.members[0], rounds)


def finalists(plan: RunPlan, family: Family, winners: Sequence[Script]) -> list[Script]:
    """List the parents, the broods' winners, and some pairs of those combined, so that gains add up."""
    best, spellbook = family.members[0], plan.rules.spellbook
    new = [winner for winner in dict.fromkeys(winners) if winner not in family.members]
    pairs = islice(combinations(new, 2), MOST_COMBINED)
    joined = map(_breeder(plan, Random(0), family).finished, (combined(best, *pair) for pair in pairs))
    readable = (each for each in joined if each and not warning_count(each, spellbook))
    return list(dict.fromkeys([*family.members, *new, *readable]))


def play_final(
    plan: RunPlan, generation: int, part: int, scripts: Sequence[Script], rivals: Sequence[Script]
) -> Scores:
    """Play one part of the final. It is the same for every family, so that their fitness compares."""
    rng, count = plan.rng("final", generation), FINAL_PARTS * CONTESTS_IN_A_PART
    contests = draw_contests(rng, plan.scenarios, rivals, count, _wizards_in_a_contest(generation))
    return evaluate(scripts, contests[part::FINAL_PARTS])


def ranked_family(family: Family, scripts: Sequence[Script], parts: Sequence[Scores]) -> Family:
    """Return the family that the final leaves."""
    fitnesses = (
        np.mean([part.fitness for part in parts], axis=0) - list(map(length_penalty, scripts))
    ).round(9)
    digests = [b"".join(pieces) for pieces in zip(*(part.digests for part in parts), strict=True)]
    ranked = distinct(sorted(range(len(scripts)), key=lambda number: -fitnesses[number]), digests)
    members = tuple(scripts[number] for number in ranked[:FAMILY_SIZE])
    return Family(family.basic, members, float(fitnesses[ranked[0]]))


def _screening_scenarios(plan: RunPlan, rng: Random) -> Sequence[Scenario]:
    if plan.team_size or plan.unit or rng.random() < IN_ALL_SCENARIOS:
        return plan.scenarios
    return [scenario for scenario in plan.scenarios if scenario.places == 1] or plan.scenarios


def _wizards_in_a_contest(generation: int) -> int:
    """Return how many wizards a contest fields. It keeps growing, since later gains are smaller than luck."""
    return min(FIRST_WIZARDS + round(sqrt(generation) / 2) + generation // 20, MOST_WIZARDS)


def _breeder(plan: RunPlan, rng: Random, family: Family) -> Breeder:
    return Breeder(
        rng,
        plan.rules.spellbook,
        [] if plan.locked else list(HEADERS),
        plan.most,
        bool(family.basic),
        modes=plan.modes,
    )


def _team(wizards: Sequence[Script]) -> Script:
    """Return a team of those complete scripts, or the script itself if there is just one."""
    if len(wizards) == 1:
        return tidy(replace(wizards[0], name=""))
    members = (replace(each, name=f"wizard{place}", shared=()) for place, each in enumerate(wizards, 1))
    return tidy(Script(members=tuple(members)))


def _at_team_size(plan: RunPlan, script: Script) -> Script:
    wizards, size = script.wizards, plan.team_size or 1
    if len(script.members) == (size if size > 1 else 0):
        return tidy(script)
    return _team([wizards[place % len(wizards)] for place in range(size)])


def _with_family_loadout(plan: RunPlan, basic: str, script: Script) -> Script:
    parts = list(script.members or (script,))
    if plan.locked:
        models = plan.starts[0].script.wizards
        parts = [
            replace(part, loadout=models[place % len(models)].loadout) for place, part in enumerate(parts)
        ]
    elif basic:
        parts[0] = replace(parts[0], loadout=replace(parts[0].loadout, basic=basic))
    return replace(script, members=tuple(parts)) if script.members else parts[0]
