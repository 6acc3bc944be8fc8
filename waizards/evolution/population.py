"""Holds a run's families and champions, and steps from one generation to the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Self

from waizards.evolution.champion import Champion, add_champion, choose_champion, retested
from waizards.evolution.executor import PlanExecutor
from waizards.evolution.families import Family, breed, first_families, rescore
from waizards.evolution.fitness import sample_evenly
from waizards.evolution.run_plan import RunPlan
from waizards.script.syntax.tree import Loadout, Script

CHALLENGERS = 3
FAVOURED = 2  # Families that breed in every generation, besides the open ones.
TURNS = 3  # The others breed once in so many.
TOP_LEADERS = 3  # The strongest families' best scripts, which are met twice as often as the rest.
PAST_CHAMPIONS_MET = 6
NAMED_SHARE = 3  # Named opponents are met so many times as often as all the others together.


@dataclass(frozen=True)
class Population:
    generation: int
    families: tuple[Family, ...]
    champions: tuple[Champion, ...] = ()  # A sample of those so far, from the first to the present one.
    strongest: Champion | None = None  # Of all champions so far. Only a run for a unit keeps it.

    @classmethod
    def first(cls, plan: RunPlan) -> Self:
        return cls(0, first_families(plan))

    @property
    def best(self) -> Champion:
        """Return the champion to offer the player: a unit's strongest, or else the present one."""
        return self.strongest or self.champions[-1]

    @property
    def leaders(self) -> list[Script]:
        """Return the best script of each family, the strongest first."""
        return [family.members[0] for family in sorted(self.families, key=lambda family: -family.fitness)]

    @property
    def styles(self) -> dict[str, Script]:
        """Return the best script for each basic spell, the strongest first."""
        styles: dict[str, Script] = {}
        for leader in self.leaders:
            styles.setdefault(leader.loadout.basic, leader)
        return styles

    @property
    def loadouts(self) -> list[Loadout]:
        return [member.loadout for family in self.families for member in family.members]


def next_generation(plan: RunPlan, population: Population, executor: PlanExecutor) -> Population:
    """Breed one generation. The champion is chosen meanwhile, from the last one, so that no core waits."""
    generation, leaders = population.generation + 1, population.leaders
    rivals = _rivals(plan.rng("rivals", generation), plan, population)
    challengers = list(dict.fromkeys(leaders))[:CHALLENGERS]
    champions = population.champions
    current = champions[-1] if champions else None
    chosen = executor.submit(choose_champion, generation, current, challengers, rivals)
    families = dict(enumerate(population.families))
    breeding = {
        number: executor.submit(breed, generation, number, families[number], leaders, rivals)
        for number in _breeding(generation, families)
    }
    if resting := {number: family for number, family in families.items() if number not in breeding}:
        rescored = executor.submit(rescore, generation, list(resting.values()), rivals)
        families |= zip(resting, rescored.result(), strict=True)
    families |= {number: future.result() for number, future in breeding.items()}
    champion = chosen.result()
    if champion.crowned == generation:
        champions = add_champion(champions, champion)
    strongest = _strongest(population.strongest or champion, champion, executor) if plan.unit else None
    return Population(generation, tuple(families.values()), champions, strongest)


def _strongest(so_far: Champion, champion: Champion, executor: PlanExecutor) -> Champion:
    """Pick the one with more wins against the unit's usual mind, which it would replace."""
    stronger = champion if champion.strength > so_far.strength else so_far
    return executor.submit(retested, stronger).result() if stronger.retest is None else stronger


def _breeding(generation: int, families: Mapping[int, Family]) -> list[int]:
    """List the families that breed now: the open ones, the strongest others, and the rest by turns."""
    kept = sorted((n for n in families if families[n].basic), key=lambda n: -families[n].fitness)
    turns = (number for number in kept[FAVOURED:] if (number + generation) % TURNS == 0)
    return [*(number for number in families if number not in kept), *kept[:FAVOURED], *turns]


def _rivals(rng: Random, plan: RunPlan, population: Population) -> list[Script]:
    """List the opponents. Past champions are among them, so that what was once beaten stays beaten."""
    past = [champion.script for champion in population.champions]
    rivals = [*population.styles.values(), *population.leaders[:TOP_LEADERS]]
    rivals += rng.sample(past, min(len(past), PAST_CHAMPIONS_MET))
    if plan.against:
        rivals += sample_evenly(rng, [fighter.script for fighter in plan.against], NAMED_SHARE * len(rivals))
    return rivals
