from dataclasses import replace
from random import Random

import pytest

from waizards.evolution.population import Population
from waizards.evolution.run_plan import make_plan
from waizards.evolution.variation import Breeder, tidy
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.parser import parse, parse_with_warnings
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import Direction, ObjectKind, Script, Sense, Verb
from waizards.spellbook.book import bundled_spellbook

BOOK = bundled_spellbook()


def descendants(count, headers=tuple(HEADERS), most_blocks=6):
    rng = Random(1)
    breeder, scripts = Breeder(rng, BOOK, headers, most_blocks), [Script()]
    while len(scripts) < count:
        scripts.append(breeder.child(scripts[-1], rng.choice(scripts)))
    return scripts


@pytest.fixture(scope="module")
def line():
    return descendants(4000)


def test_descendants_of_an_empty_script_reach_every_word_of_the_language(line):
    blocks = {block for script in line for block in script.blocks}
    checks, actions = (
        {check for block in blocks for check in block.checks},
        {block.action for block in blocks},
    )
    assert {check.sense for check in checks} == set(Sense)
    assert {check.thing for check in checks} == set(ObjectKind)
    assert {action.verb for action in actions} == set(Verb)
    assert {check.direction for check in checks} == {action.direction for action in actions} == set(Direction)
    assert {check.negated for check in checks} == {action.reset for action in actions} == {False, True}
    assert {script.loadout.basic for script in line} == set(BOOK.basics)
    assert {script.loadout.ultimate for script in line} == set(BOOK.ultimates)
    assert {name for script in line for name in script.loadout.passives} == set(BOOK.passives)


def test_a_child_is_a_short_script_that_reads_back_the_same_without_warnings(line):
    assert max(len(script.blocks) for script in line) == 6
    for script in line[::10]:
        assert parse_with_warnings(script_text(script)) == (script, [])


def test_only_the_free_part_of_a_loadout_changes():
    loadouts = {script.loadout for script in descendants(300, ["Ultimate"])}
    assert len(loadouts) > 1
    assert {replace(loadout, ultimate="LASER_BEAM") for loadout in loadouts} == {Script().loadout}


def test_blending_joins_what_two_kin_learned_apart():
    shared = "if True Move Toward "
    first, second = parse("if Bleeding Move Inward " + shared), parse(shared + "if True Basic Aim")
    breeder = Breeder(Random(1), BOOK, [], 20)
    both = parse(f"if Bleeding Move Inward {shared} if True Basic Aim")
    assert both in {breeder.blend(first, second) for _ in range(30)}


def test_tidying_keeps_what_an_opening_link_meant():
    blocks = parse("also Move Up else and Bleeding Move Down else Move Left").blocks
    assert tidy(blocks) == parse("if Bleeding Move Down else Move Left").blocks


def test_founders_are_trivial_and_carry_every_basic():
    population = Population.first(make_plan(3))
    assert all(len(member.blocks) <= 2 for family in population.families for member in family.members)
    assert set(population.styles) == set(BOOK.basics)
