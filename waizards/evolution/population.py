"""All that is alive in a run, and the step from one generation to the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from waizards.evolution.champion import Champion, admit, contest, retested
from waizards.evolution.executor import Crew
from waizards.evolution.families import Family, breed, found_families, rest
from waizards.evolution.fitness import deal
from waizards.evolution.run_plan import RunPlan
from waizards.script.syntax.tree import Loadout, Script

CHALLENGERS = 3
FAVOURED = 2  # Families that breed in every generation, besides the open ones.
TURNS = 3  # The others breed once in so many.
LEADERS = 3  # Heads of families that are met twice as often as the rest.
FAMOUS_RIVALS = 6
NAMED_SHARE = 3  # Named opponents are met so many times as often as all the others together.


@dataclass(frozen=True)
class Population:
    generation: int
    families: tuple[Family, ...]
    hall: tuple[Champion, ...] = ()  # Some of the champions so far, the first and the present one among them.
    strongest: Champion | None = None  # Of all champions so far. Only a run for a unit keeps it.

    @property
    def champion(self) -> Champion | None:
        return self.hall[-1] if self.hall else None

    @property
    def best(self) -> Champion:
        """Gives the champion to offer the player: a unit's strongest, or else the present one."""
        return self.strongest or self.hall[-1]

    @property
    def heads(self) -> list[Script]:
        """The best of each family, the strongest first."""
        return [family.members[0] for family in sorted(self.families, key=lambda family: -family.merit)]

    @property
    def styles(self) -> dict[str, Script]:
        """The best script for each basic spell, the strongest first."""
        styles: dict[str, Script] = {}
        for head in self.heads:
            styles.setdefault(head.loadout.basic, head)
        return styles

    @property
    def loadouts(self) -> list[Loadout]:
        return [member.loadout for family in self.families for member in family.members]


def founders(plan: RunPlan) -> Population:
    return Population(0, found_families(plan))


def next_generation(plan: RunPlan, population: Population, crew: Crew) -> Population:
    """The heads of the families contest the title while they breed, so that no core waits for another."""
    generation, heads = population.generation + 1, population.heads
    rivals = _rivals(plan.dice("rivals", generation), plan, population)
    challengers = list(dict.fromkeys(heads))[:CHALLENGERS]
    title = crew.submit(contest, generation, population.champion, challengers, rivals)
    families = dict(enumerate(population.families))
    broods = {
        number: crew.submit(breed, generation, number, families[number], heads, rivals)
        for number in _breeding(generation, families)
    }
    if resting := {number: family for number, family in families.items() if number not in broods}:
        rested = crew.submit(rest, generation, list(resting.values()), rivals)
        families |= zip(resting, rested.result(), strict=True)
    families |= {number: brood.result() for number, brood in broods.items()}
    champion = title.result()
    hall = admit(population.hall, champion) if champion.crowned == generation else population.hall
    strongest = _strongest(population.strongest or champion, champion, crew) if plan.unit else None
    return Population(generation, tuple(families.values()), hall, strongest)


def _strongest(so_far: Champion, champion: Champion, crew: Crew) -> Champion:
    """Picks the one with more wins against the unit's usual mind, which is the mind that it would replace."""
    stronger = champion if champion.strength > so_far.strength else so_far
    return crew.submit(retested, stronger).result() if stronger.retest is None else stronger


def _breeding(generation: int, families: Mapping[int, Family]) -> list[int]:
    """The open families and the strongest others breed in every generation. The rest take turns."""
    kept = sorted((number for number in families if families[number].basic), key=lambda n: -families[n].merit)
    turns = (number for number in kept[FAVOURED:] if (number + generation) % TURNS == 0)
    return [*(number for number in families if number not in kept), *kept[:FAVOURED], *turns]


def _rivals(dice: Random, plan: RunPlan, population: Population) -> list[Script]:
    """Every style, the leaders again, and past champions, so that what was once beaten stays beaten."""
    famous = [champion.script for champion in population.hall]
    rivals = [*population.styles.values(), *population.heads[:LEADERS]]
    rivals += dice.sample(famous, min(len(famous), FAMOUS_RIVALS))
    if plan.against:
        rivals += deal(dice, [fighter.script for fighter in plan.against], NAMED_SHARE * len(rivals))
    return rivals
