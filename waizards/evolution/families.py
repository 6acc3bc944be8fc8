"""Breeds the families of a population, which evolve apart and borrow from each other.

Each basic spell has a family that keeps it, so that no style dies out. A few open families may take any.
A family that breeds has some broods, and a joint search or a race. Their winners meet the parents in a final.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from waizards.evolution.block_mutations import new_block
from waizards.evolution.change_race import ChangeRace, merged_result
from waizards.evolution.fitness import Scores, draw_contests, evaluate, length_penalty
from waizards.evolution.joint_search import JointSearch
from waizards.evolution.mixtures import MixtureSample
from waizards.evolution.random_nodes import NodeMaker, random_loadout
from waizards.evolution.rivals import rivals_with
from waizards.evolution.run_plan import FIRST_MATURE, RunPlan, Scenario
from waizards.evolution.successive_halving import distinct, successive_halving
from waizards.evolution.tidying import tidy, warning_count
from waizards.evolution.variation import Breeder, combined, parts_of, pick_by_rank
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.tree import Script

OPEN_FAMILIES = 3
FAMILY_SIZE = 3
TRIVIAL_BLOCKS = 2
CHILDREN = 8  # In a brood.
ROUND_SIZES, SURVIVORS = (2, 4, 8), (3, 2, 1)  # Contests in each round, and the scripts left after it.
SAMPLE_CONTESTS = 7
FINAL_PARTS, CONTESTS_IN_A_PART = 4, 9
MOST_COMBINED = 2
IMMIGRANT = 0.25  # The chance that a brood includes another family's best.
IN_ALL_SCENARIOS = 0.2  # The share of broods and samples that do not keep to the smallest teams.
FIRST_WIZARDS, MOST_WIZARDS = 4, 100  # In a contest.
# The standard errors by which a finalist must lead the search's result, to rank above it.
DOUBT, MATURE_DOUBT = 1.5, 2
NEW_FITNESS = 0.6  # The weight of the latest final in a family's fitness.
RACE_MATES = 5  # The leaders whose blocks a race tries.

Search = JointSearch | ChangeRace


@dataclass(frozen=True, slots=True)
class Family:
    basic: str  # Empty in an open family. Of a team, it binds only the first member.
    members: tuple[Script, ...]  # The best first.
    fitness: float = 0  # Of its best in the finals so far, the latest counting most.
    stalls: int = 0  # Its races since the last that found a clear gain.

    @property
    def best(self) -> Script:
        return self.members[0]

    def after_scoring(self, fitness: float) -> Self:
        """Return the family after a final in which its best had that fitness, before the length penalty."""
        latest = fitness - length_penalty(self.best)
        return replace(self, fitness=round(NEW_FITNESS * latest + (1 - NEW_FITNESS) * self.fitness, 9))

    def after_searching(self, search: Search) -> Self:
        """Return the family with its stalls counted. Only a race can stall."""
        if isinstance(search, JointSearch):
            return self
        return replace(self, stalls=0 if search.has_clear_gain else self.stalls + 1)


def first_families(plan: RunPlan) -> tuple[Family, ...]:
    rng, spellbook = plan.rng("founders"), plan.rules.spellbook

    def trivial() -> Script:
        while True:
            count = rng.randint(1, TRIVIAL_BLOCKS)
            blocks = tuple(new_block(NodeMaker(rng, modes=plan.modes)) for _ in range(count))
            script = tidy(Script(random_loadout(rng, spellbook), blocks))
            if plan.size_cap.allows(script) and not warning_count(script, spellbook):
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
    scenarios, wizards = _screening_scenarios(plan, rng), _wizards_in_a_contest(generation) // 2
    rounds = [draw_contests(rng, scenarios, rivals, count, wizards) for count in ROUND_SIZES]
    return successive_halving(family.members[:1], children, rounds, SURVIVORS)[0]


def start_searches(
    plan: RunPlan,
    generation: int,
    number: int,
    family: Family,
    leaders: Sequence[Script],
    samples: int,
    enemies: Sequence[str],
) -> list[Search]:
    """Start a joint search from the family's best. A mature run starts a race, or one for each enemy."""
    breeder = _breeder(plan, plan.rng("search", generation, number), family)
    if generation < FIRST_MATURE:
        return [JointSearch.start(breeder, family.best, [*family.members[1:], leaders[0]])]
    member, mates = breeder.rng.randrange(len(family.best.wizards)), leaders[:RACE_MATES]
    return [
        ChangeRace.start(breeder, family.best, member, mates, samples // (len(enemies) or 1), enemy)
        for enemy in enemies or [""]
    ]


def play_sample(
    plan: RunPlan,
    generation: int,
    sample: int,
    search: Search,
    rivals: Sequence[Script],
    part: int,
    parts: int,
) -> MixtureSample:
    """Play one part of a sample of a joint search's mixtures."""
    rng = plan.rng("mixtures", generation, sample)
    scenarios, wizards = _screening_scenarios(plan, rng), _wizards_in_a_contest(generation)
    count = SAMPLE_CONTESTS
    if isinstance(search, ChangeRace):  # A small gain differs from rival to rival, so it meets more of them.
        count, wizards = 2 * count, wizards // 2 + 1
        rivals = rivals_with(rng, search.against, rivals) if search.against else rivals
    return search.sample(rng, draw_contests(rng, scenarios, rivals, count, wizards), part, parts)


def finalists(
    plan: RunPlan, family: Family, searches: Sequence[Search], winners: Sequence[Script]
) -> list[Script]:
    """List the search's result, the parents, the broods' winners, and the result combined with some."""
    breeder = _breeder(plan, Random(0), family)
    first, races = searches[0], [search for search in searches if isinstance(search, ChangeRace)]
    result = first.result(breeder) if isinstance(first, JointSearch) else merged_result(breeder, races)
    new = [winner for winner in dict.fromkeys(winners) if winner not in family.members]
    mixed = (breeder.finished(combined(family.best, result, winner)) for winner in new[:MOST_COMBINED])
    readable = (each for each in mixed if each and not warning_count(each, plan.rules.spellbook))
    return list(dict.fromkeys([result, *family.members, *new, *readable]))


def play_final(
    plan: RunPlan, generation: int, part: int, scripts: Sequence[Script], rivals: Sequence[Script]
) -> Scores:
    """Play one part of the final. It is the same for every family, so that their fitness compares."""
    rng, parts = plan.rng("final", generation), final_parts(generation)
    wizards = _wizards_in_a_contest(generation)
    return evaluate(
        scripts, draw_contests(rng, plan.scenarios, rivals, parts * CONTESTS_IN_A_PART, wizards)[part::parts]
    )


def final_parts(generation: int) -> int:
    return FINAL_PARTS if generation < FIRST_MATURE else 2 * FINAL_PARTS


def ranked_family(family: Family, generation: int, scripts: Sequence[Script], scores: Scores) -> Family:
    """Return the family that the final leaves. The first script is the search's result, or else the old best.

    Far more matches stand behind that one than the final has, so only a clear lead puts another above it.
    """
    doubt = DOUBT if generation < FIRST_MATURE else MATURE_DOUBT
    leads = [scores.safe_lead(at, 0, doubt) - length_penalty(script) for at, script in enumerate(scripts)]
    ranked = distinct(sorted(range(len(scripts)), key=lambda number: -leads[number]), scores.digests)
    members = tuple(scripts[number] for number in ranked[:FAMILY_SIZE])
    return replace(family, members=members).after_scoring(float(scores.fitness[ranked[0]]))


def _screening_scenarios(plan: RunPlan, rng: Random) -> Sequence[Scenario]:
    return plan.scenarios if rng.random() < IN_ALL_SCENARIOS else plan.smallest_scenarios


def _wizards_in_a_contest(generation: int) -> int:
    """Return how many wizards a contest fields. It keeps growing, since later gains are smaller than luck."""
    return min(FIRST_WIZARDS + generation // 8, MOST_WIZARDS)


def _breeder(plan: RunPlan, rng: Random, family: Family) -> Breeder:
    return Breeder(
        rng,
        plan.rules.spellbook,
        [] if plan.locked else list(HEADERS),
        plan.size_cap,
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
    parts = list(parts_of(script))
    if plan.locked:
        models = plan.starts[0].script.wizards
        parts = [
            replace(part, loadout=models[place % len(models)].loadout) for place, part in enumerate(parts)
        ]
    elif basic:
        parts[0] = replace(parts[0], loadout=replace(parts[0].loadout, basic=basic))
    return replace(script, members=tuple(parts)) if script.members else parts[0]
