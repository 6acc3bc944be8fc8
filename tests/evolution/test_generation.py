import pickle
from collections import Counter
from unittest import mock

import numpy as np
import pytest

from waizards.evolution import population
from waizards.evolution.executor import SharedScripts, open_executor
from waizards.evolution.families import Family, best_of_brood, play_sample, ranked_family
from waizards.evolution.fitness import Scores
from waizards.evolution.population import Population, next_generation
from waizards.evolution.run_plan import make_plan
from waizards.script.syntax.parser import parse


def bred(plan, before, workers=1):
    """Return the next generation, and each of its tasks: the work, and then its details."""
    with (
        open_executor(plan, 1) as executor,
        mock.patch.object(executor, "submit", wraps=executor.submit) as submit,
    ):
        executor.workers = workers
        after = next_generation(plan, before, executor)
    return after, [call.args for call in submit.call_args_list]


@pytest.fixture(autouse=True)
def one_round(monkeypatch):
    monkeypatch.setattr(population, "SEARCH_ROUNDS", 1)


def test_a_generation_is_enough_tasks_for_32_workers_and_the_same_as_on_one(plan):
    first = Population.first(plan)
    after, tasks = bred(plan, first, workers=32)
    counts = Counter(work for work, *_ in tasks)
    assert min(counts[best_of_brood], counts[play_sample]) >= 32
    assert after == bred(plan, first)[0]


def searches_in(generation, yard, monkeypatch):
    """Return the search of each sample of that generation, among families with set fitnesses."""
    monkeypatch.setattr(population, "BROODS", 1)
    fitnesses = [("SNIPE", 0.1), ("CLEAVE", 0.9), ("CLEAVE", 0.8), ("MEND", 0), ("BOULDER", 0.7)]
    families = tuple(Family("", (parse(f"Basic: {basic}"),), fitness) for basic, fitness in fitnesses)
    _, tasks = bred(make_plan(1, [yard], team_size=1), Population(generation - 1, families))
    return [task[3] for task in tasks if task[0] is play_sample]


def test_soon_the_best_families_of_two_basics_get_most_of_the_search(yard, monkeypatch):
    samples = Counter(search.parent.loadout.basic for search in searches_in(8, yard, monkeypatch))
    assert samples["BOULDER"] == 5 <= samples["CLEAVE"] <= 6 and samples.total() == 12


def test_later_on_the_leader_always_breeds_and_the_others_take_turns(yard, monkeypatch):
    samples = [
        Counter(search.parent.loadout.basic for search in searches_in(generation, yard, monkeypatch))
        for generation in range(population.FIRST_WIDE, population.FIRST_WIDE + 3)
    ]
    assert all(each["CLEAVE"] >= 4 and each.total() == 12 for each in samples)
    assert set().union(*samples) == {"SNIPE", "CLEAVE", "MEND", "BOULDER"}


def test_in_a_long_run_families_search_against_one_basic_at_a_time(yard, monkeypatch):
    early, late = (searches_in(population.FIRST_PER_ENEMY + step, yard, monkeypatch) for step in (-1, 1))
    assert {search.against for search in early} == {""}
    assert len({search.against for search in late} - {""}) == 4


@pytest.mark.parametrize(("leads", "winner"), [([0.6, -0.4, 0.6, -0.4], 0), ([0.1, 0.1, 0.1, 0.1], 1)])
def test_a_finalist_outranks_the_searchs_result_only_by_a_clear_lead(leads, winner):
    scripts = [parse("if True Move Toward"), parse("if True Move Line")]
    scores = Scores(np.array([np.zeros(4), leads]), np.zeros(2), [b"first", b"second"])
    assert ranked_family(Family("", ()), scripts, scores).best == scripts[winner]


def test_a_worker_keeps_one_copy_of_shared_scripts():
    shared = SharedScripts([parse("if True Move Toward")])
    first, second = (pickle.loads(pickle.dumps(shared)) for _ in range(2))
    assert first == shared and first is second
