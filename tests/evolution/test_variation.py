from dataclasses import replace
from random import Random

import pytest

from waizards.errors import BadInput
from waizards.evolution.population import Population
from waizards.evolution.run_plan import make_plan
from waizards.evolution.tidying import ScriptSize, tidy
from waizards.evolution.variation import Breeder, combined
from waizards.levels.level import Mode
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import (
    AllOf,
    AnyOf,
    Direction,
    Figure,
    Link,
    Not,
    ObjectKind,
    Rank,
    Relation,
    Script,
    Sense,
    Subject,
    Verb,
)
from waizards.script.syntax.walking import all_blocks, checks_of, terms_of
from waizards.sim.lineup import Fighter
from waizards.spellbook.book import bundled_spellbook

BOOK = bundled_spellbook()
EMPTY = Script()
TEAM = parse("""
Shared: plan
routine dodge  if DANGER Here Move Safe  end
Wizard: tank  Basic: CLEAVE  States: calm, angry
if Health < 50 Become angry  if angry Move Toward  if True Run dodge
Wizard: mage  Memory: wary
if plan > wary Basic Aim and Set wary to Clock  if True Run dodge and Set plan to 1
""")


def descendants(count, headers=tuple(HEADERS), blocks=6, first=EMPTY, modes=frozenset(Mode)):
    rng = Random(1)
    breeder, scripts = Breeder(rng, BOOK, headers, ScriptSize.cap(blocks), modes=modes), [first]
    while len(scripts) < count:
        scripts.append(breeder.child(scripts[-1] if len(scripts) % 20 else first, rng.choice(scripts)))
    return scripts


@pytest.fixture(scope="module")
def line():
    return descendants(6000, blocks=10)


def test_descendants_of_an_empty_script_reach_every_form_of_the_language(line):
    blocks = {block for script in line for _, block in all_blocks(script)}
    checks, terms = ({node for block in blocks for node in nodes(block)} for nodes in (checks_of, terms_of))
    actions = {action for block in blocks for action in block.actions}
    assert {check.sense for check in checks} == set(Sense)
    assert {check.thing for check in checks} == set(ObjectKind)
    assert {check.relation for check in checks} == set(Relation)
    assert {term.figure for term in terms} == set(Figure)
    assert {term.subject for term in terms} == set(Subject)
    assert {action.verb for action in actions} == set(Verb)
    assert {action.rank for action in actions} == set(Rank)
    assert {node.direction for node in checks | actions} == set(Direction)
    assert {block.link for block in blocks} == set(Link)
    assert {type(block.condition) for block in blocks} > {Not, AllOf, AnyOf}
    assert any(block.body for block in blocks) and any(len(block.actions) > 1 for block in blocks)
    assert any(action.where for action in actions) and any(term.subtracted for term in terms)
    assert {script.loadout.basic for script in line} == set(BOOK.basics)
    assert {script.loadout.ultimate for script in line} == set(BOOK.ultimates)
    assert {name for script in line for name in script.loadout.passives} == set(BOOK.passives)


def test_a_child_reads_back_the_same(line):
    for script in line[::20] + descendants(200, blocks=10, first=TEAM):
        assert parse(script_text(script)) == script


def test_a_cap_on_blocks_also_caps_tests_and_actions():
    sizes = [ScriptSize.of(script) for script in descendants(500, blocks=3)]
    assert all(size.blocks <= 3 and size.tests <= 6 and size.actions <= 4 for size in sizes)
    assert max(size.blocks for size in sizes) == 3


def test_a_start_that_is_over_the_cap_is_refused(yard):
    with pytest.raises(BadInput, match="pair is too long to start from: a wizard may have 2 blocks"):
        make_plan(1, [yard], [Fighter(TEAM, "pair")], team_size=1, most_blocks=2)


def test_words_about_objectives_are_not_drawn_where_there_are_none():
    text = "".join(map(script_text, descendants(300, headers=(), modes=frozenset({Mode.ELIMINATION}))))
    assert not any(word in text for word in ("SHRINE", "HELD", "ORB", "ALTAR", "Score", "Carrying"))


def test_only_the_free_part_of_a_loadout_changes():
    loadouts = {script.loadout for script in descendants(100, ["Ultimate"])}
    assert len(loadouts) > 1
    assert {replace(loadout, ultimate="LASER_BEAM") for loadout in loadouts} == {Script().loadout}


def test_combining_joins_what_two_children_learned_apart():
    base = "if True Move Toward "
    first, second = parse("if Bleeding Move Inward " + base), parse(f"Basic: SNIPE {base} if True Basic Aim")
    both = parse(f"Basic: SNIPE if Bleeding Move Inward {base} if True Basic Aim")
    assert combined(parse(base), first, second) == both


def test_tidying_keeps_what_an_opening_link_meant():
    script = parse("also Move Up else and Bleeding Move Down else Move Left")
    assert tidy(script) == parse("if Bleeding Move Down else Move Left")


def test_tidying_drops_unused_names_unless_they_are_to_be_kept():
    script = parse("Memory: x, y  routine spare if True Set x to 1 end  if True Move Up")
    assert tidy(script) == parse("if True Move Up")
    assert tidy(script, {"x", "y", "spare"}) == script


def test_founders_are_trivial_and_carry_every_basic():
    population = Population.first(make_plan(3))
    assert all(len(member.blocks) <= 2 for family in population.families for member in family.members)
    assert set(population.styles) == set(BOOK.basics)


@pytest.mark.parametrize(
    ("asked", "basics"), [(0, ["CLEAVE", "FIREBALL"]), (1, ["CLEAVE"]), (3, ["CLEAVE", "FIREBALL", "CLEAVE"])]
)
def test_a_team_file_is_fitted_to_the_size_of_team_that_is_bred(asked, basics):
    plan = make_plan(1, starts=[Fighter(TEAM, "pair")], locked=True, team_size=asked)
    founder = Population.first(plan).leaders[0]
    assert [wizard.loadout.basic for wizard in founder.wizards] == basics
    assert parse(script_text(founder)) == founder
