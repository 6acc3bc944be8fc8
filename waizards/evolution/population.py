"""Holds a run's families and champions, and steps from one generation to the next."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace
from math import ceil
from statistics import fmean
from typing import Self

from waizards.evolution.champion import Champion, add_champion, choose_champion, retested
from waizards.evolution.executor import PlanExecutor
from waizards.evolution.families import (
    FINAL_PARTS,
    Family,
    best_mixture,
    best_of_brood,
    finalists,
    first_families,
    play_final,
    ranked_family,
)
from waizards.evolution.fitness import Scores, length_penalty
from waizards.evolution.rivals import SEARCHES, draw_rivals, hardest_rivals
from waizards.evolution.run_plan import RunPlan
from waizards.script.syntax.tree import Loadout, Script

CHALLENGERS = 2
BREEDING_TASKS = 32  # At least so many in a generation, shared evenly by the families that breed.
FAVOURED = 2  # Families that breed in every generation, besides the open ones.
TURNS = 5  # The others breed once in so many.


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
            styles.setdefault(leader.wizards[0].loadout.basic, leader)
        return styles

    @property
    def loadouts(self) -> list[Loadout]:
        return [
            each.loadout for family in self.families for member in family.members for each in member.wizards
        ]


def next_generation(plan: RunPlan, population: Population, executor: PlanExecutor) -> Population:
    """Breed one generation. The champion is chosen meanwhile, from the last one, so that no core waits."""
    generation, leaders, champions = population.generation + 1, population.leaders, population.champions
    past = [champion.script for champion in champions]
    styles = list(population.styles.values())
    searches = [
        executor.submit(hardest_rivals, generation, each, styles, past[-1])
        for each in range(SEARCHES)
        if past
    ]
    hardest = [rival for search in searches for rival in search.result()]
    rivals = draw_rivals(plan.rng("rivals", generation), plan, styles, past, hardest)
    challengers = list(dict.fromkeys(leaders))[:CHALLENGERS]
    chosen = executor.submit(
        choose_champion, generation, champions[-1] if champions else None, challengers, rivals
    )
    families = _bred(plan, population, rivals, executor)
    champion = chosen.result()
    if champion.crowned == generation:
        champions = add_champion(champions, champion)
    strongest = _strongest(population.strongest or champion, champion, executor) if plan.unit else None
    return Population(generation, families, champions, strongest)


def _bred(
    plan: RunPlan, population: Population, rivals: list[Script], executor: PlanExecutor
) -> tuple[Family, ...]:
    """Return the next families. Those that rest send their best to the final, to renew its fitness."""
    generation, families = population.generation + 1, dict(enumerate(population.families))
    breeding, leaders = _breeding(generation, families), population.leaders
    each = ceil(BREEDING_TASKS / len(breeding)) - 1  # Broods, beside one joint search.
    # These take the longest, so they go first.
    searches = {
        number: executor.submit(best_mixture, generation, number, families[number], rivals)
        for number in breeding
    }
    broods = {
        number: [
            search,
            *(
                executor.submit(
                    best_of_brood, generation, number * each + brood, families[number], leaders, rivals
                )
                for brood in range(each)
            ),
        ]
        for number, search in searches.items()
    }

    def final(scripts: list[Script]) -> list[Future[Scores]]:
        return [executor.submit(play_final, generation, part, scripts, rivals) for part in range(FINAL_PARTS)]

    resting = [number for number in families if number not in broods]
    rested = final([families[number].members[0] for number in resting]) if resting else []
    finals = {}
    for number, winners in broods.items():
        scripts = finalists(plan, families[number], [winner.result() for winner in winners])
        finals[number] = scripts, final(scripts)
    for place, number in enumerate(resting):
        fitness = fmean(part.result().fitness[place] for part in rested) - length_penalty(
            families[number].members[0]
        )
        families[number] = replace(families[number], fitness=round(fitness, 9))
    for number, (scripts, parts) in finals.items():
        families[number] = ranked_family(families[number], scripts, [part.result() for part in parts])
    return tuple(families.values())


def _strongest(so_far: Champion, champion: Champion, executor: PlanExecutor) -> Champion:
    """Pick the one with more wins against the unit's usual mind, which it would replace."""
    stronger = champion if champion.strength > so_far.strength else so_far
    return executor.submit(retested, stronger).result() if stronger.retest is None else stronger


def _breeding(generation: int, families: Mapping[int, Family]) -> list[int]:
    """List the families that breed now: the open ones, the strongest others, and the rest by turns."""
    kept = sorted((n for n in families if families[n].basic), key=lambda n: -families[n].fitness)
    turns = (number for number in kept[FAVOURED:] if (number + generation) % TURNS == 0)
    return [*(number for number in families if number not in kept), *kept[:FAVOURED], *turns]
