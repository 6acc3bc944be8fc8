"""Decides which families breed in a generation, and how much of the work each one gets."""

from collections.abc import Sequence
from itertools import cycle, islice
from math import ceil

from waizards.evolution.families import Family
from waizards.evolution.run_plan import FIRST_MATURE, RunPlan
from waizards.script.syntax.tree import Script

SAMPLES = 12  # In each round of a generation's searches. They are shared out among the families that breed.
FIRST_FAVOURED, FEWEST_FAVOURED = 12, 2  # The strongest families, which breed in every early generation.
BY_TURNS = 2  # Of the other families.
STALL_COST = (
    0.04  # What each race without a clear gain takes from a family's fitness, as a claim to the next.
)
ENEMIES = 2  # The basics that one generation seeks exceptions for.


def breeding_shares(generation: int, families: Sequence[Family]) -> list[int]:
    """List the families that breed now, once for each sample that they get.

    Small gains take many matches, so the work soon goes to the best two with different basics. In a mature
    run it all goes to one family: the fittest, until it stops gaining.
    """
    numbers = range(len(families))
    if generation >= FIRST_MATURE:
        return [
            max(numbers, key=lambda at: families[at].fitness - STALL_COST * families[at].stalls)
        ] * SAMPLES
    best_with: dict[str, int] = {}
    for number in sorted(numbers, key=lambda number: -families[number].fitness):
        best_with.setdefault(families[number].best.wizards[0].loadout.basic, number)
    favoured = list(best_with.values())[: max(ceil(FIRST_FAVOURED / generation), FEWEST_FAVOURED)]
    others = cycle(number for number in numbers if number not in favoured)
    turns = list(islice(others, BY_TURNS * generation, BY_TURNS * (generation + 1)))
    return [*islice(cycle(favoured), max(SAMPLES - len(turns), len(favoured))), *turns]


def enemies_to_counter(
    plan: RunPlan, generation: int, family: Family, leader: Script, rivals: Sequence[Script]
) -> list[str]:
    """Draw the basics that the family seeks exceptions for, the common ones more often. Mostly it has none.

    Exceptions make a script long, so only the leader seeks them, and only after every second stall.
    """
    met = [wizard.loadout.basic for rival in rivals for wizard in rival.wizards]
    basics = list(dict.fromkeys(plan.rng("counters", generation).sample(met, len(met))))
    is_time = family.best == leader and family.stalls > 0 and family.stalls % 2 == 0
    return basics[:ENEMIES] if is_time and len(basics) > ENEMIES else []
