from random import Random

import numpy as np
import pytest

from waizards.evolution.change_race import ChangeRace, merged_result
from waizards.evolution.changes import Change, changed
from waizards.evolution.fitness import draw_contests, evaluate
from waizards.evolution.mixtures import MixtureSample
from waizards.evolution.tidying import ScriptSize, warning_count
from waizards.evolution.variation import Breeder
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import Script
from waizards.spellbook.book import bundled_spellbook

BOOK = bundled_spellbook()
HUNT = "if True Move Toward if BasicReaches Aim Basic Aim "
(FLEE,) = parse("if Bleeding Move Away").blocks


def breeder(seed, headers=(), most_blocks=24):
    return Breeder(Random(seed), BOOK, headers, ScriptSize.cap(most_blocks))


def raced(plan, parent, breeder, member=0):
    race = ChangeRace.start(breeder, parent, member, [], samples=2)
    for _ in range(4):
        contests = draw_contests(breeder.rng, plan.scenarios, [Script()], 2, 2)
        race = race.after([race.sample(breeder.rng, contests)])
    return race


def after_made_up_results(race, gains, rng):
    """Return the race after six rounds in which each change gains as given, and the rest harm a little."""
    for _ in range(6):
        worth = [gains.get(change, -0.03) for change in race.changes]
        drawn = [rng.random((40, len(worth))) < min(6 / len(worth), 0.5) for _ in range(12)]
        luck = [rng.normal(rng.normal(0, 1), 0.1, 40) for _ in drawn]  # Whole samples are lucky too.
        race = race.after(
            [MixtureSample(1 * made, made @ worth + own) for made, own in zip(drawn, luck, strict=True)]
        )
    return race


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([Change(0)], "if BasicReaches Aim Basic Aim"),
        (
            [Change(None, FLEE, 0.5)],
            "if True Move Toward if Bleeding Move Away if BasicReaches Aim Basic Aim",
        ),
        ([Change(1), Change(0, FLEE, 0)], "if Bleeding Move Away"),
        (
            [Change(header=header, name="MANA_STAR") for header in ("Passive1", "Passive2")],
            f"Passive1: MANA_STAR {HUNT}",
        ),
    ],
)
def test_changes_are_made_together(changes, expected):
    assert changed(parse(HUNT), changes, BOOK.basics) == parse(expected)


def test_another_ultimate_loses_the_blocks_that_cast_the_old_one():
    change = Change(None, parse("if ENEMY within 2 Ultimate Aim").blocks[0], 3, "Ultimate", "IMPACT")
    found = changed(parse(HUNT + "if True Ultimate Up"), [change], BOOK.basics)
    assert found == parse(f"Ultimate: IMPACT {HUNT} if ENEMY within 2 Ultimate Aim")


@pytest.mark.parametrize("seed", range(3))
def test_two_small_gains_are_found_among_many_harmful_changes(seed):
    race = ChangeRace.start(breeder(seed), parse(HUNT), 0, [], samples=12)
    gains = {race.changes[40]: 0.08, race.changes[90]: 0.05}
    race = after_made_up_results(race, gains, np.random.default_rng(seed))
    assert race.winners == list(gains) and race.has_clear_gain
    assert race.gains[:2] == pytest.approx(list(gains.values()), abs=0.012)


def test_a_race_in_which_everything_harms_changes_nothing_and_stalls():
    race = ChangeRace.start(breeder(1), parse(HUNT), 0, [], samples=12)
    race = after_made_up_results(race, {}, np.random.default_rng(1))
    assert merged_result(breeder(1), [race]) == parse(HUNT) and not race.has_clear_gain


@pytest.mark.parametrize("seed", range(3))
def test_a_spoilt_script_is_mended(plan, seed):
    parent = parse(HUNT + "if Health > 0 Do Nothing")
    found = merged_result(breeder(seed), [raced(plan, parent, breeder(seed))])
    scores = evaluate([parent, found], draw_contests(Random(9), plan.scenarios, [Script()], 8, 4))
    assert scores.fitness[1] > scores.fitness[0] + 0.5


@pytest.mark.parametrize("seed", range(4))
def test_a_full_script_keeps_to_its_cap_and_its_locked_loadout_and_has_no_warnings(plan, seed):
    parent, capped = (
        parse("Basic: CLEAVE if True Move Inward if Bleeding Move Away"),
        breeder(seed, most_blocks=2),
    )
    found = merged_result(capped, [raced(plan, parent, capped)])
    assert (
        capped.size_cap.allows(found) and not warning_count(found, BOOK) and found.loadout == parent.loadout
    )


def test_only_the_raced_member_of_a_team_changes(plan):
    parent = parse(f"Wizard: a if True Move Away Wizard: b {HUNT}")
    found = merged_result(breeder(1), [raced(plan, parent, breeder(1))])
    assert found.members[0] != parent.members[0] and found.members[1] == parent.members[1]


@pytest.mark.parametrize(
    "start", ["", HUNT, f"routine hunt {HUNT} end Wizard: a if True Run hunt Wizard: b {HUNT}"]
)
def test_any_changes_give_a_script_that_reads_back_however_it_was_mutated(start):
    free, script = breeder(5, list(HEADERS), 30), parse(start)
    for against in ["", "SNIPE", "CLEAVE"] * 5:
        member = free.rng.randrange(len(script.wizards))
        race = ChangeRace.start(free, script, member, [script], 2, against)
        _, found = race.with_changes(free.rng.sample(race.changes, 6))
        script = free.child(free.readable(found, script, member), script)
        assert parse(script_text(script)) == script
    assert "Target has" in script_text(script)
