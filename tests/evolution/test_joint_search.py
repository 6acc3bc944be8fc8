from dataclasses import replace
from random import Random

import pytest

from waizards.evolution.fitness import draw_contests, evaluate
from waizards.evolution.habits import habits, nearest_habit
from waizards.evolution.joint_search import JointSearch
from waizards.evolution.tidying import ScriptSize, warning_count
from waizards.evolution.variation import Breeder
from waizards.levels.level import Mode
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Script
from waizards.spellbook.book import bundled_spellbook

BOOK = bundled_spellbook()
HUNT = "if True Move Toward if BasicReaches Aim Basic Aim "


def searched(plan, parent, seed, headers=(), most_blocks=24):
    rng = Random(seed)
    breeder = Breeder(rng, BOOK, headers, ScriptSize.cap(most_blocks))
    search = JointSearch.start(breeder, parent)
    for _ in range(5):
        search = search.after([search.sample(rng, draw_contests(rng, plan.scenarios, [Script()], 2, 2))])
    return search.result(breeder)


@pytest.mark.parametrize("seed", range(3))
def test_a_block_that_spoils_a_script_is_dropped(plan, seed):
    parent = parse(HUNT + "if Health > 0 Do Nothing")
    found = searched(plan, parent, seed)
    before, after = evaluate(
        [parent, found], draw_contests(Random(9), plan.scenarios, [Script()], 8, 4)
    ).fitness
    assert parent.blocks[-1] not in found.blocks and after > before + 0.5


def test_the_result_keeps_to_the_cap_and_to_a_locked_loadout_and_has_no_warnings(plan):
    parent = parse("Basic: CLEAVE Passive1: MANA_STAR if True Move Inward")
    results = [searched(plan, parent, seed, most_blocks=3) for seed in range(8)]
    assert all(ScriptSize.cap(3).allows(each) and not warning_count(each, BOOK) for each in results)
    assert {each.loadout for each in results} == {parent.loadout}
    assert len(set(results)) > 2


def test_a_free_loadout_changes_but_for_its_basic(plan):
    loadouts = {searched(plan, parse(HUNT), seed, list(HEADERS)).loadout for seed in range(8)}
    assert len(loadouts) > 1 and {loadout.basic for loadout in loadouts} == {"FIREBALL"}


def test_one_member_of_a_team_changes_at_a_time(plan):
    parent = parse("Wizard: a if True Move Away Wizard: b if True Move Away")
    found = searched(plan, parent, 1)
    assert sum(old != new for old, new in zip(parent.members, found.members, strict=True)) <= 1
    assert replace(found, members=()) == replace(parent, members=()) and found != parent


def test_a_script_that_does_nothing_learns_to_walk_and_cast_in_one_search(plan):
    contests = draw_contests(Random(9), plan.scenarios, [Script()], 8, 4)
    assert evaluate([Script(), searched(plan, Script(), 1)], contests).fitness @ [-1, 1] > 0.5


def test_a_block_is_known_as_a_habit_whatever_its_numbers():
    modes = frozenset({Mode.ORBS})
    for block in parse("if ENEMY within 9 Move Away  if not ENEMY within 5 Move Toward ORB").blocks:
        number, likeness = nearest_habit(block, modes)
        assert likeness == 1 and habits(modes)[number][0].actions == block.actions


def test_a_member_that_runs_its_teams_routine_can_be_searched(plan):
    parent = parse(f"routine hunt {HUNT} end  Wizard: a if True Run hunt  Wizard: b if True Run hunt")
    assert len(searched(plan, parent, 1).members) == 2
