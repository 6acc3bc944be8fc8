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
    FINAL_PARTS,
    Family,
    best_of_brood,
    finalists,
    first_families,
    play_final,
    play_sample,
    ranked_family,
    start_searches,
)
from waizards.evolution.fitness import Scores
from waizards.evolution.joint_search import NARROW, WIDE, JointSearch, MixtureSample
from waizards.evolution.rivals import draw_rivals
from waizards.evolution.run_plan import RunPlan
from waizards.script.syntax.tree import Loadout, Script

CHALLENGERS = 2
BROODS = 32  # In a generation.
SEARCH_ROUNDS, SAMPLES = 6, 12  # The samples of each round are shared out among the families that breed.
MOST_PARTS = 3  # Of a sample, when there are more workers than samples.
FIRST_FAVOURED, FEWEST_FAVOURED = 12, 2  # The strongest families, which breed in every early generation.
CONTENDERS = 5  # The best with so many other basics than the leader's.
FIRST_WIDE = 20  # From this generation there are enough matches for a wide search.
WIDE_SHARE = 0.7  # Of the searches from then on.
FIRST_PER_ENEMY = 28  # The generation from which families search against one enemy basic at a time.
GENERAL_EVERY = 4  # After that, one generation in so many still searches against all rivals.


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
    rivals = SharedScripts(draw_rivals(plan, generation, list(population.styles.values()), past))
    challengers = list(dict.fromkeys(population.leaders))[:CHALLENGERS]
    contenders = SharedScripts(dict.fromkeys([*past[-1:], *challengers]))
    challenge = _start_parts(executor, play_challenge, CHALLENGE_PARTS, generation, contenders, rivals)
    shares = _breeding_shares(generation, population.families)
    broods = _start_broods(population, shares, rivals, executor)
    chosen = executor.submit(choose_champion, generation, current, contenders, _joined(challenge), rivals)
    searches = _finished(_start_searches(plan, population, shares, rivals), generation, rivals, executor)
    families = _after_finals(plan, population, broods, searches, rivals, executor)
    champion = chosen.result()
    if champion.crowned == generation:
        champions = add_champion(champions, champion)
    strongest = _strongest(population.strongest or champion, champion, executor) if plan.unit else None
    return Population(generation, families, champions, strongest)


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
    for brood, number in enumerate(islice(cycle(shares), BROODS)):
        family = population.families[number]
        broods[number].append(executor.submit(best_of_brood, generation, brood, family, leaders, rivals))
    return broods


class _FamilySearch(NamedTuple):
    family: int
    search: JointSearch
    samples: int  # In each round.


def _start_searches(
    plan: RunPlan, population: Population, shares: Sequence[int], rivals: SharedScripts
) -> list[_FamilySearch]:
    """Return the joint searches of the families that breed. Each share buys its family a sample a round."""
    generation, leader, searches = population.generation + 1, population.leaders[0], []
    for number, share in Counter(shares).items():
        enemies = _drawn_enemies(plan, generation, share, rivals)
        is_wide = generation >= FIRST_WIDE and plan.rng("breadth", generation, number).random() < WIDE_SHARE
        family, breadth = population.families[number], WIDE if is_wide else NARROW
        own = start_searches(plan, generation, number, family, leader, breadth, enemies)
        searches += [_FamilySearch(number, search, share // len(own)) for search in own]
    return searches


def _finished(
    searches: list[_FamilySearch], generation: int, rivals: SharedScripts, executor: PlanExecutor
) -> list[_FamilySearch]:
    """Return the searches after all their rounds."""
    numbers, parts = count(), min(ceil(executor.workers / SAMPLES), MOST_PARTS)

    def start_sample(search: JointSearch) -> list[Future[MixtureSample]]:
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
    rivals: SharedScripts,
    executor: PlanExecutor,
) -> tuple[Family, ...]:
    """Return the next families. Those that rest send their best to the final, to renew its fitness."""
    families, finals = dict(enumerate(population.families)), {}

    def final(scripts: Sequence[Script]) -> list[Future[Scores]]:
        sent = SharedScripts(scripts)
        return _start_parts(executor, play_final, FINAL_PARTS, population.generation + 1, sent, rivals)

    resting = [number for number in families if number not in broods]
    rested = final([families[number].best for number in resting]) if resting else []
    for number, own in broods.items():
        found = [each.search for each in searches if each.family == number]
        scripts = finalists(plan, families[number], found, [brood.result() for brood in own])
        finals[number] = scripts, final(scripts)
    for number, fitness in zip(resting, _joined(rested).fitness.tolist() if resting else (), strict=True):
        families[number] = families[number].after_scoring(fitness)
    for number, (scripts, parts) in finals.items():
        families[number] = ranked_family(families[number], scripts, _joined(parts))
    return tuple(families.values())


def _drawn_enemies(plan: RunPlan, generation: int, count: int, rivals: Sequence[Script]) -> list[str]:
    """Draw so many of the rivals' basics, the common ones more often. If it is not time for that, none."""
    met = [wizard.loadout.basic for rival in rivals for wizard in rival.wizards]
    basics = list(dict.fromkeys(plan.rng("counters", generation).sample(met, len(met))))
    is_time = generation >= FIRST_PER_ENEMY and generation % GENERAL_EVERY
    return basics[:count] if is_time and len(basics) > count else []


def _strongest(so_far: Champion, champion: Champion, executor: PlanExecutor) -> Champion:
    """Pick the one with more wins against the unit's usual mind, which it would replace."""
    stronger = champion if champion.strength > so_far.strength else so_far
    return executor.submit(retested, stronger).result() if stronger.retest is None else stronger


def _breeding_shares(generation: int, families: Sequence[Family]) -> list[int]:
    """List the families that breed now, once for each share of the work that they get.

    Small gains take many matches, so the work soon goes to the best two with different basics. Once those
    have little left to gain, the contenders and the rest get large shares by turns.
    """
    best_with: dict[str, int] = {}
    for number in sorted(range(len(families)), key=lambda number: -families[number].fitness):
        best_with.setdefault(families[number].best.wizards[0].loadout.basic, number)
    leader, *behind = best_with.values()

    def by_turns(numbers: Sequence[int], count: int) -> list[int]:
        return list(islice(cycle(numbers), count * generation, count * (generation + 1)))

    def other_than(numbers: Sequence[int]) -> list[int]:
        return [number for number in range(len(families)) if number not in numbers]

    if generation < FIRST_WIDE:
        favoured = [leader, *behind][: max(ceil(FIRST_FAVOURED / generation), FEWEST_FAVOURED)]
        turns = by_turns(other_than(favoured), 2)
        return [*islice(cycle(favoured), max(SAMPLES - len(turns), len(favoured))), *turns]
    favoured = [leader, *by_turns(behind[:CONTENDERS], 1)]
    return list(islice(cycle(favoured + by_turns(other_than(favoured), 1)), SAMPLES))
