from random import Random

import pytest

from waizards.evolution.change_race import ChangeRace, merged_result
from waizards.evolution.changes import Change, changed
from waizards.evolution.enemy_tests import only_against, split_enemies, without_exceptions
from waizards.evolution.fitness import draw_contests, evaluate, length_penalty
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


def test_a_block_that_is_cut_against_two_basics_stays_for_the_others():
    cuts = [Change(0, against=basic) for basic in ("SNIPE", "CLEAVE")]
    expected = parse("if not (Target has SNIPE or Target has CLEAVE) Move Toward")
    assert changed(parse("if True Move Toward"), cuts, BASICS) == expected
    assert changed(parse("if Target has SNIPE Move Toward"), cuts, BASICS) == Script()


def test_what_is_learnt_against_one_basic_changes_no_match_against_another(plan):
    rng, parent = Random(3), parse(HUNT + "if Health > 0 Do Nothing")
    sniper, cleaver = parse("Basic: SNIPE"), parse("Basic: CLEAVE")
    breeder = Breeder(rng, BOOK, list(HEADERS), ScriptSize.cap(80))
    race = ChangeRace.start(breeder, parent, 0, [], 1, "SNIPE")
    for _ in range(4):
        race = race.after([race.sample(rng, draw_contests(rng, plan.scenarios, [sniper], 2, 2))])
    scripts = [parent, merged_result(breeder, [race])]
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
