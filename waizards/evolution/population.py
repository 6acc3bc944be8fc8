"""Holds a run's families and champions, and steps from one generation to the next."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import count, cycle, islice
from math import ceil
from typing import NamedTuple, Self

from waizards.evolution.champion import (
    CHALLENGE_PARTS,
    Champion,
    add_champion,
    choose_champion,
    play_challenge,
    retested,
)
from waizards.evolution.executor import PlanExecutor, SharedScripts
from waizards.evolution.families import (
    Family,
    Search,
    best_of_brood,
    final_parts,
    finalists,
    first_families,
    play_final,
    play_sample,
    ranked_family,
    start_searches,
)
from waizards.evolution.fitness import Scores
from waizards.evolution.hybrids import best_hybrid
from waizards.evolution.mixtures import MixtureSample
from waizards.evolution.rivals import draw_rivals
from waizards.evolution.run_plan import FIRST_MATURE, RunPlan
from waizards.evolution.schedule import breeding_shares, enemies_to_counter
from waizards.script.syntax.tree import Loadout, Script

CHALLENGERS = 2
BROODS, MATURE_BROODS = 32, 8  # In a generation.
HYBRIDS = 32  # In a mature generation.
HYBRID_FINALISTS = 2  # The most for one family.
SEARCH_ROUNDS = 6
MOST_PARTS = 3  # Of a sample, when there are more workers than samples.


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
    generation, champions = population.generation + 1, population.champions
    past, current = [champion.script for champion in champions], champions[-1] if champions else None
    styles = list(population.styles.values())
    hybrids = _hybrids(plan, population, draw_rivals(plan, generation, styles, past), executor)
    rivals = SharedScripts(draw_rivals(plan, generation, styles, past, hybrids))
    challengers = list(dict.fromkeys(population.leaders))[:CHALLENGERS]
    contenders = SharedScripts(dict.fromkeys([*past[-1:], *challengers]))
    challenge = _start_parts(executor, play_challenge, CHALLENGE_PARTS, generation, contenders, rivals)
    shares = breeding_shares(generation, population.families)
    broods = _start_broods(population, shares, rivals, executor)
    chosen = executor.submit(choose_champion, generation, current, contenders, _joined(challenge), rivals)
    searches = _finished(_start_searches(plan, population, shares, rivals), generation, rivals, executor)
    families = _after_finals(plan, population, broods, searches, hybrids, rivals, executor)
    champion = chosen.result()
    if champion.crowned == generation:
        champions = add_champion(champions, champion)
    strongest = _strongest(population.strongest or champion, champion, executor) if plan.unit else None
    return Population(generation, families, champions, strongest)


def _hybrids(
    plan: RunPlan, population: Population, rivals: Sequence[Script], executor: PlanExecutor
) -> list[Script]:
    """Return some strong hybrids. Only a mature run with a free loadout has them."""
    generation = population.generation + 1
    if generation < FIRST_MATURE or plan.locked:
        return []
    shared = SharedScripts(population.leaders), SharedScripts(rivals)
    started = [executor.submit(best_hybrid, generation, number, *shared) for number in range(HYBRIDS)]
    return [hybrid for each in started if (hybrid := each.result())]


def _start_parts(
    executor: PlanExecutor,
    play: Callable[[RunPlan, int, int, Sequence[Script], Sequence[Script]], Scores],
    parts: int,
    generation: int,
    scripts: SharedScripts,
    rivals: SharedScripts,
) -> list[Future[Scores]]:
    return [executor.submit(play, generation, part, scripts, rivals) for part in range(parts)]


def _joined(parts: Sequence[Future[Scores]]) -> Scores:
    return Scores.joined([part.result() for part in parts])


def _start_broods(
    population: Population, shares: Sequence[int], rivals: SharedScripts, executor: PlanExecutor
) -> dict[int, list[Future[Script]]]:
    """Start the broods, and return them by the number of each family that breeds."""
    generation, leaders = population.generation + 1, SharedScripts(population.leaders)
    broods: dict[int, list[Future[Script]]] = {number: [] for number in shares}
    total = BROODS if generation < FIRST_MATURE else MATURE_BROODS
    for brood, number in enumerate(islice(cycle(shares), total)):
        family = population.families[number]
        broods[number].append(executor.submit(best_of_brood, generation, brood, family, leaders, rivals))
    return broods


class _FamilySearch(NamedTuple):
    family: int
    search: Search
    samples: int  # In each round.


def _start_searches(
    plan: RunPlan, population: Population, shares: Sequence[int], rivals: SharedScripts
) -> list[_FamilySearch]:
    """Return the searches of the families that breed. Each share buys its family a sample a round."""
    generation, leaders, searches = population.generation + 1, population.leaders, []
    for number, share in Counter(shares).items():
        family = population.families[number]
        enemies = enemies_to_counter(plan, generation, family, leaders[0], rivals)
        own = start_searches(plan, generation, number, family, leaders, share, enemies)
        searches += [_FamilySearch(number, search, share // len(own)) for search in own]
    return searches


def _finished(
    searches: list[_FamilySearch], generation: int, rivals: SharedScripts, executor: PlanExecutor
) -> list[_FamilySearch]:
    """Return the searches after all their rounds."""
    numbers = count()
    parts = min(ceil(executor.workers / sum(each.samples for each in searches)), MOST_PARTS)

    def start_sample(search: Search) -> list[Future[MixtureSample]]:
        task = generation, next(numbers), search, rivals
        return [executor.submit(play_sample, *task, part, parts) for part in range(parts)]

    def result(sample: list[Future[MixtureSample]]) -> MixtureSample:
        return MixtureSample.joined([part.result() for part in sample])

    for _ in range(SEARCH_ROUNDS):
        started = [[start_sample(each.search) for _ in range(each.samples)] for each in searches]
        searches = [
            each._replace(search=each.search.after(list(map(result, samples))))
            for each, samples in zip(searches, started, strict=True)
        ]
    return searches


def _after_finals(
    plan: RunPlan,
    population: Population,
    broods: dict[int, list[Future[Script]]],
    searches: Sequence[_FamilySearch],
    hybrids: Sequence[Script],
    rivals: SharedScripts,
    executor: PlanExecutor,
) -> tuple[Family, ...]:
    """Return the next families. Those that rest play the final too, to renew their fitness."""
    generation, families, finals = population.generation + 1, dict(enumerate(population.families)), {}

    def final(scripts: Sequence[Script]) -> list[Future[Scores]]:
        sent = SharedScripts(scripts)
        return _start_parts(executor, play_final, final_parts(generation), generation, sent, rivals)

    def its_hybrids(family: Family) -> list[Script]:
        return [each for each in hybrids if each.wizards[0].loadout.basic == family.basic][:HYBRID_FINALISTS]

    # Those with nobody new share their tasks, since each has only one script to play.
    alone = [
        number for number, family in families.items() if number not in broods and not its_hybrids(family)
    ]
    scored = final([families[number].best for number in alone]) if alone else []
    for number, family in enumerate(population.families):
        scripts = [family.best]
        if found := [each.search for each in searches if each.family == number]:
            scripts = finalists(plan, family, found, [brood.result() for brood in broods[number]])
            families[number] = family.after_searching(found[0])
        if number not in alone:
            scripts += its_hybrids(family)
            finals[number] = scripts, final(scripts)
    for number, fitness in zip(alone, _joined(scored).fitness.tolist() if alone else (), strict=True):
        families[number] = families[number].after_scoring(fitness)
    for number, (scripts, parts) in finals.items():
        families[number] = ranked_family(families[number], generation, scripts, _joined(parts))
    return tuple(families.values())


def _strongest(so_far: Champion, champion: Champion, executor: PlanExecutor) -> Champion:
    """Pick the one with more wins against the unit's usual mind, which it would replace."""
    stronger = champion if champion.strength > so_far.strength else so_far
    return executor.submit(retested, stronger).result() if stronger.retest is None else stronger
