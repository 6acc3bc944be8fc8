import pickle
from collections import Counter
from unittest import mock

import numpy as np
import pytest

from waizards.evolution import change_race, families, population
from waizards.evolution.executor import SharedScripts, open_executor
from waizards.evolution.families import Family, best_of_brood, play_sample, ranked_family
from waizards.evolution.fitness import Scores
from waizards.evolution.hybrids import best_hybrid
from waizards.evolution.population import Population, next_generation
from waizards.evolution.run_plan import FIRST_MATURE, make_plan
from waizards.script.syntax.parser import parse

HUNT = "if True Move Toward if BasicReaches Aim Basic Aim"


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


def test_a_mature_generation_divides_as_finely_and_is_the_same_too(yard, monkeypatch):
    monkeypatch.setattr(change_race, "MIXTURES", 6)
    monkeypatch.setattr(families, "CONTESTS_IN_A_PART", 1)
    plan, hunter = make_plan(1, [yard], team_size=1), parse(HUNT).with_source(None)
    before = Population(FIRST_MATURE, (Family("", (hunter,)), Family("CLEAVE", (parse("Basic: CLEAVE"),))))
    after, tasks = bred(plan, before, workers=32)
    counts = Counter(work for work, *_ in tasks)
    assert min(counts[best_hybrid], counts[play_sample]) >= 32
    assert after == bred(plan, before)[0]


def test_a_hybrid_takes_over_a_family_that_has_learnt_nothing(yard, monkeypatch):
    monkeypatch.setattr(change_race, "MIXTURES", 2)
    idlers = [
        Family(basic, (parse(f"Basic: {basic}"),), -1) for basic in ("BOULDER", "CLEAVE", "SHIELD_BASH")
    ]
    before = Population(FIRST_MATURE, (*[Family("", (parse(HUNT),), 1)] * 8, *idlers))
    after, _ = bred(make_plan(1, [yard], team_size=1), before)
    taught = [family for family in after.families[8:] if family.best.blocks]
    assert taught and all(family.best.loadout.basic == family.basic for family in taught)


@pytest.mark.parametrize(("leads", "winner"), [([0.6, -0.4, 0.6, -0.4], 0), ([0.1, 0.1, 0.1, 0.1], 1)])
def test_a_finalist_outranks_the_searchs_result_only_by_a_clear_lead(leads, winner):
    scripts = [parse("if True Move Toward"), parse("if True Move Line")]
    scores = Scores(np.array([np.zeros(4), leads]), np.zeros(2), [b"first", b"second"])
    assert ranked_family(Family("", ()), 1, scripts, scores).best == scripts[winner]


def test_a_worker_keeps_one_copy_of_shared_scripts():
    shared = SharedScripts([parse("if True Move Toward")])
    first, second = (pickle.loads(pickle.dumps(shared)) for _ in range(2))
    assert first == shared and first is second
