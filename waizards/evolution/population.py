"""Holds a run's families and champions, and steps from one generation to the next."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import count, cycle, islice
from math import ceil
from typing import Self

from waizards.evolution.champion import Champion, add_champion, choose_champion, retested
from waizards.evolution.executor import PlanExecutor, SharedScripts
from waizards.evolution.families import (
    FINAL_PARTS,
    Family,
    best_of_brood,
    finalists,
    first_families,
    play_final,
    play_sample,
    ranked_family,
    start_search,
)
from waizards.evolution.fitness import Scores
from waizards.evolution.joint_search import JointSearch
from waizards.evolution.rivals import RIVAL_SEARCHES, draw_rivals, hardest_rivals
from waizards.evolution.run_plan import RunPlan
from waizards.script.syntax.tree import Loadout, Script

CHALLENGERS = 2
BROODS = 32  # In a generation.
SEARCH_ROUNDS, SAMPLES = 6, 12  # The samples of each round are shared out among the families that breed.
FIRST_FAVOURED, FEWEST_FAVOURED = 12, 2  # The strongest families, which breed in every generation.
BY_TURNS = 2  # Of the other families, so many breed in each generation.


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
        return [family.best for family in sorted(self.families, key=lambda family: -family.fitness)]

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
    styles = SharedScripts(population.styles.values())
    rival_searches = [
        executor.submit(hardest_rivals, generation, each, styles, past[-1])
        for each in range(RIVAL_SEARCHES)
        if past
    ]
    hardest = [rival for search in rival_searches for rival in search.result()]
    rivals = SharedScripts(draw_rivals(plan.rng("rivals", generation), plan, styles, past, hardest))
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
    plan: RunPlan, population: Population, rivals: SharedScripts, executor: PlanExecutor
) -> tuple[Family, ...]:
    """Return the next families. Those that rest send their best to the final, to renew its fitness."""
    generation, families = population.generation + 1, dict(enumerate(population.families))
    shares, leaders = _breeding_shares(generation, families), SharedScripts(population.leaders)

    def final(scripts: Sequence[Script]) -> list[Future[Scores]]:
        sent = SharedScripts(scripts)
        return [executor.submit(play_final, generation, part, sent, rivals) for part in range(FINAL_PARTS)]

    def scores(parts: Sequence[Future[Scores]]) -> Scores:
        return Scores.joined([part.result() for part in parts])

    broods = [
        (number, executor.submit(best_of_brood, generation, brood, families[number], leaders, rivals))
        for brood, number in enumerate(islice(cycle(shares), BROODS))
    ]
    resting = [number for number in families if number not in shares]
    rested = final([families[number].best for number in resting]) if resting else []
    finals = {}
    for number, search in _searched(plan, population, shares, rivals, executor).items():
        winners = [brood.result() for owner, brood in broods if owner == number]
        scripts = finalists(plan, families[number], search, winners)
        finals[number] = scripts, final(scripts)
    for number, fitness in zip(resting, scores(rested).fitness.tolist() if resting else (), strict=True):
        families[number] = families[number].after_scoring(fitness)
    for number, (scripts, parts) in finals.items():
        families[number] = ranked_family(families[number], scripts, scores(parts))
    return tuple(families.values())


def _searched(
    plan: RunPlan,
    population: Population,
    shares: Sequence[int],
    rivals: SharedScripts,
    executor: PlanExecutor,
) -> dict[int, JointSearch]:
    """Return the finished joint search of each family that breeds. Each share buys it a sample a round."""
    generation, leader, samples = population.generation + 1, population.leaders[0], count()
    searches = {
        number: start_search(plan, generation, number, population.families[number], leader)
        for number in dict.fromkeys(shares)
    }
    for _ in range(SEARCH_ROUNDS):
        played = [
            (number, executor.submit(play_sample, generation, next(samples), searches[number], rivals))
            for number in shares
        ]
        for number, search in searches.items():
            searches[number] = search.after([sample.result() for owner, sample in played if owner == number])
    return searches


def _strongest(so_far: Champion, champion: Champion, executor: PlanExecutor) -> Champion:
    """Pick the one with more wins against the unit's usual mind, which it would replace."""
    stronger = champion if champion.strength > so_far.strength else so_far
    return executor.submit(retested, stronger).result() if stronger.retest is None else stronger


def _breeding_shares(generation: int, families: Mapping[int, Family]) -> list[int]:
    """List the families that breed now, once for each share of the work that they get.

    The best family with each of a few basics gets most. They grow fewer, since small gains take many matches.
    """
    best_with: dict[str, int] = {}
    for number in sorted(families, key=lambda number: -families[number].fitness):
        best_with.setdefault(families[number].best.wizards[0].loadout.basic, number)
    favoured = list(best_with.values())[: max(ceil(FIRST_FAVOURED / generation), FEWEST_FAVOURED)]
    others = [number for number in families if number not in favoured]
    turns = list(islice(cycle(others), BY_TURNS * generation, BY_TURNS * (generation + 1)))
    return [*islice(cycle(favoured), max(SAMPLES - len(turns), len(favoured))), *turns]
