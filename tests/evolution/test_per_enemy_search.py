from random import Random

import numpy as np
import pytest

from waizards.evolution.enemy_tests import only_against, split_enemies, without_exceptions
from waizards.evolution.fitness import draw_contests, evaluate, length_penalty
from waizards.evolution.joint_search import MixtureSample
from waizards.evolution.per_enemy_search import merged, per_enemy_searches
from waizards.evolution.rivals import rivals_with
from waizards.evolution.tidying import ScriptSize
from waizards.evolution.variation import Breeder
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import Script
from waizards.spellbook.book import bundled_spellbook

BOOK = bundled_spellbook()
BASICS = list(BOOK.basics)
HUNT = "if True Move Toward if BasicReaches Aim Basic Aim "


def started(parent, enemies, seed=1):
    breeder = Breeder(Random(seed), BOOK, list(HEADERS), ScriptSize.cap(80))
    return per_enemy_searches(breeder, parent, [], enemies)


@pytest.mark.parametrize("seed", range(20))
def test_a_block_limited_to_any_enemies_is_read_back_the_same_from_its_text(seed):
    rng = Random(seed)
    block = rng.choice(parse(HUNT + "if Bleeding or Moving Move Safe  if Moving and Bleeding Stop").blocks)
    enemies = sorted(rng.sample(BASICS, rng.randint(1, len(BASICS))), key=BASICS.index)
    (written,) = parse(script_text(Script(blocks=(only_against(block, enemies, BASICS),)))).blocks
    assert split_enemies(written, BASICS) == (block, enemies)


def test_a_limit_names_the_fewer_of_the_basics_for_and_against():
    (block,) = parse("if Bleeding Move Inward").blocks
    expected = parse(
        "if Target has SNIPE and Bleeding Move Inward  if not Target has FIREBALL and Bleeding Move Inward"
    )
    assert tuple(only_against(block, each, BASICS) for each in (["SNIPE"], BASICS[1:])) == expected.blocks


def test_a_test_of_a_passive_is_no_limit():
    (block,) = parse("if Target has SNIPE or Target has MANA_STAR Move Away").blocks
    assert split_enemies(block, BASICS) == (block, BASICS)


def test_without_exceptions_a_script_plays_as_against_most_basics():
    script = parse("if not Target has SNIPE Move Toward  if Target has CLEAVE and Moving Move Away")
    assert without_exceptions(script, BASICS) == parse("if True Move Toward")


def test_an_exception_costs_less_than_a_block_for_all():
    exception, usual = (parse(f"if {limit} Moving Move Away") for limit in ("Target has SNIPE and", ""))
    assert 0 < length_penalty(exception) < length_penalty(usual) / 10


@pytest.mark.parametrize("seed", range(5))
def test_searches_that_have_played_nothing_change_nothing(seed):
    parent = parse(HUNT + "if Target has SNIPE and Moving Move Away  if not Target has CLEAVE Ultimate Aim")
    assert merged(started(parent, ["SNIPE", "CLEAVE", "BOULDER"], seed), BASICS) == parent


def test_what_is_learnt_against_one_basic_changes_no_match_against_another(plan):
    rng, parent = Random(3), parse(HUNT + "if Health > 0 Do Nothing")
    sniper, cleaver = parse("Basic: SNIPE"), parse("Basic: CLEAVE")
    (search,) = started(parent, ["SNIPE"])
    for _ in range(6):
        search = search.after([search.sample(rng, draw_contests(rng, plan.scenarios, [sniper], 2, 2))])
    scripts = [parent, merged([search], BASICS)]
    taught, other = (
        evaluate(scripts, draw_contests(rng, plan.scenarios, [rival], 8, 4)) for rival in (sniper, cleaver)
    )
    assert taught.fitness[1] > taught.fitness[0] + 0.5
    assert other.digests[0] == other.digests[1]
    assert scripts[1].loadout == parent.loadout


def test_a_search_against_a_basic_meets_its_holders_and_others_that_borrow_it():
    holder, other = parse("Basic: SNIPE if True Move Away"), parse(HUNT)
    met = rivals_with(Random(1), "SNIPE", [holder, *[other] * 9])
    assert {rival.loadout.basic for rival in met} == {"SNIPE"}
    assert {rival.blocks for rival in met} == {holder.blocks, other.blocks}


def test_two_limits_on_one_block_both_count():
    (block,) = parse("if (Target has SNIPE or Target has CLEAVE) and not Target has SNIPE Move Away").blocks
    assert split_enemies(block, BASICS) == (parse("if True Move Away").blocks[0], ["CLEAVE"])


def any_findings(rng, search):
    mixtures = [tuple(rng.randrange(len(each.options)) for each in search.choices) for _ in range(2)]
    return MixtureSample(mixtures, np.array([0.0, 1.0]))


@pytest.mark.parametrize("start", [HUNT, f"Wizard: a {HUNT} Wizard: b {HUNT}"], ids=["wizard", "team"])
def test_any_findings_merge_into_a_script_that_reads_back_however_it_was_mutated(start):
    rng, script = Random(5), parse(start)
    breeder = Breeder(rng, BOOK, list(HEADERS), ScriptSize.cap(30))
    for _ in range(12):
        script = breeder.child(script, script)
        searches = [
            search.after([any_findings(rng, search)])
            for search in per_enemy_searches(breeder, script, [script], rng.sample(BASICS, 3))
        ]
        script = searches[0].readable(breeder, merged(searches, BASICS))
        assert parse(script_text(script)) == script
    assert "Target has" in script_text(script)
