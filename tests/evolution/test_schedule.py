from collections import Counter
from dataclasses import replace

import pytest

from waizards.evolution.families import Family
from waizards.evolution.run_plan import FIRST_MATURE
from waizards.evolution.schedule import breeding_shares, enemies_to_counter
from waizards.script.syntax.parser import parse

FITNESSES = [("SNIPE", 0.1), ("CLEAVE", 0.9), ("CLEAVE", 0.8), ("MEND", 0), ("BOULDER", 0.7)]
FAMILIES = [Family("", (parse(f"Basic: {basic}"),), fitness) for basic, fitness in FITNESSES]
RIVALS = [family.best for family in FAMILIES]


def test_soon_the_best_families_of_two_basics_get_most_of_the_work():
    shares = Counter(breeding_shares(8, FAMILIES))
    assert (shares[1], shares[4], shares.total()) == (5, 5, 12)


def test_every_family_gets_its_turn_while_a_run_is_young():
    assert {number for generation in (8, 9) for number in breeding_shares(generation, FAMILIES)} == {
        *range(5)
    }


@pytest.mark.parametrize(("stalls", "chosen"), [(0, 1), (2, 1), (3, 2)])
def test_in_a_mature_run_the_fittest_family_gets_all_the_work_until_it_stalls(stalls, chosen):
    families = [FAMILIES[0], replace(FAMILIES[1], stalls=stalls), *FAMILIES[2:]]
    assert breeding_shares(FIRST_MATURE, families) == [chosen] * 12


def test_only_the_leader_seeks_exceptions_and_only_after_every_second_stall(plan):
    def counts(family):
        return [
            len(enemies_to_counter(plan, 30, replace(family, stalls=stalls), FAMILIES[1].best, RIVALS))
            for stalls in range(5)
        ]

    assert counts(FAMILIES[1]) == [0, 0, 2, 0, 2] and not any(counts(FAMILIES[4]))
