from functools import cache
from itertools import groupby
from pathlib import Path

import pytest
from msgspec.structs import replace

from waizards.errors import BadInput
from waizards.script.syntax.tree import MOST_BLOCKS_IN_FILE
from waizards.storage.library import SCRIPTS
from waizards.trials.attempts import AttemptEnding, ending_of, match_to_watch, play_attempts
from waizards.trials.grading import broken_rule, grade, starter_of, with_trial_loadout
from waizards.trials.saved_solutions import Solution, best_solution, save_if_best, stars_for
from waizards.trials.setup import read_script
from waizards.trials.trial import (
    MATCHES,
    Chapter,
    Goal,
    Opponent,
    Rung,
    Trial,
    all_trials,
    find_trial,
    load_trial,
)

SOLUTIONS = {path.stem: path.read_text() for path in (Path(__file__).parent / "solutions").glob("*.txt")}
LOCKED = {"locked_blocks": 1, "starter": "if True Move Up"}
LESSONS = [trial for trial in all_trials() if not isinstance(trial, Rung)]
each_trial = pytest.mark.parametrize("trial", LESSONS, ids=lambda trial: trial.name)


def passes(trial, text, seed=1):
    """As `grade` would say, but it gives up as soon as that is settled."""
    script = with_trial_loadout(trial, read_script(text, "script"))
    if broken_rule(trial, script, text):
        return False
    spare = MATCHES - trial.needed
    for numbers in range(spare + 1), range(spare + 1, 50), range(50, MATCHES):
        spare -= sum(not played.met for played in play_attempts(trial, script, numbers, seed))
        if spare < 0:
            return False
    return True


@cache
def without_rules(trial):
    return replace(trial, max_blocks=MOST_BLOCKS_IN_FILE, banned_words=(), locked_blocks=0)


def passed_without_rules(text):
    return [trial.name for trial in LESSONS if passes(without_rules(trial), text)]


def walk(drawing, **changes):
    return replace(Trial("walk", "Walk", "", "", "", "", Goal.FLAGS, 5, 1, 4, (drawing,)), **changes)


@each_trial
def test_the_known_solution_earns_every_star_and_not_by_luck(trial):
    assert grade(trial, SOLUTIONS[trial.name]).stars == 3
    assert passes(trial, SOLUTIONS[trial.name], seed=77)


@each_trial
def test_the_starter_keeps_the_rules_but_fails_and_so_does_an_empty_script(trial):
    assert not broken_rule(trial, starter_of(trial), trial.starter)
    assert not passes(trial, trial.starter)
    assert not passes(replace(trial, locked_blocks=0), "")


@pytest.mark.parametrize("path", sorted(SCRIPTS.bundled_folder.rglob("*.txt")), ids=lambda path: path.stem)
def test_no_bundled_script_passes_more_than_half_even_with_every_rule_lifted(path):
    assert len(passed_without_rules(path.read_text())) <= len(LESSONS) / 2


def test_lifting_the_rules_does_let_a_long_general_script_in():
    fighter = "if True Move Line if BasicReaches Aim Basic Aim " * 20
    assert {"fireball", "wrong_way", "line_of_fire"} <= set(passed_without_rules(fighter))


@pytest.mark.parametrize(
    "text",
    [
        "Ultimate: IMPACT Passive1: MANA_SHIELD Passive2: MANA_STAR if True Basic Aim",
        "Basic: VENOM_SPIT Ultimate: IMPACT Passive1: ROCK_ALIGNMENT Passive2: FIRE_ALIGNMENT "
        "if True Move Toward if BasicReaches Aim Basic Aim if UltimateReaches Aim Ultimate Aim",
    ],
)
def test_a_loadout_does_not_carry_a_script_that_only_casts_past_the_champion(text):
    assert not passes(find_trial("the_champion"), text)


def test_the_chapters_come_in_order_and_no_two_trials_share_a_name():
    assert [chapter for chapter, _ in groupby(trial.chapter for trial in all_trials())] == list(Chapter)
    assert len({trial.name for trial in all_trials()}) == len(all_trials())


@pytest.mark.parametrize(
    ("goal", "ending"), [(Goal.DEFEAT, AttemptEnding.MET), (Goal.PROTECT, AttemptEnding.FELL)]
)
def test_a_win_that_costs_a_wizard_does_not_protect(goal, ending):
    trial = walk("3 1 d 2 3", goal=goal, opponents=(Opponent("d", "Idler"),))
    team = read_script("Wizard: a if True Basic Right Wizard: b if True Move Up", "team")
    assert play_attempts(trial, team, [0])[0].ending is ending


def test_a_script_that_is_sometimes_lucky_does_not_pass():
    graded = grade(find_trial("fireball"), "if True Basic Random")
    assert graded.met > 10 and not graded.passed


def test_the_players_spellbook_does_not_count(home):
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 1000\n")
    trial = replace(find_trial("the_golem"), title="Not yet laid out")
    assert not grade(trial, trial.starter).passed


def test_a_loadout_counts_only_where_the_trial_allows_it():
    trial = find_trial("the_golem")
    assert not grade(replace(trial, own_loadout=False), SOLUTIONS["the_golem"]).passed


@pytest.mark.parametrize(
    ("drawing", "text", "ending"),
    [
        ("3 1 F", "if True Move Right", AttemptEnding.MET),
        ("3 1 F", "if True Move Left", AttemptEnding.FELL),
        ("3 1 F", "", AttemptEnding.LATE),
        ("F 3 F 2", "if True Move Right", AttemptEnding.LATE),
        ("3 F F", "if True Move Right", AttemptEnding.MET),
    ],
)
def test_how_an_attempt_ends(drawing, text, ending):
    assert play_attempts(walk(drawing), read_script(text, "script"), [0])[0].ending is ending


@each_trial
def test_the_match_on_show_ends_as_the_attempt_did(trial):
    for text in SOLUTIONS[trial.name], trial.starter:
        script = with_trial_loadout(trial, read_script(text, "script"))
        match = match_to_watch(trial, script, 3)
        match.seek(10**6)
        assert ending_of(trial, match) is play_attempts(trial, script, [3])[0].ending


@pytest.mark.parametrize(
    ("changes", "text", "complaint"),
    [
        ({"max_blocks": 1}, "if True Move Right " * 2, "room for 1 block, not 2"),
        ({"banned_words": ("Right",)}, "if True\nMove RIGHT", "Right, on line 2, may not be used"),
        ({"max_blocks": 2}, "when True when True if True Move Right end end", "2 blocks, not 3"),
        ({"max_blocks": 1}, "routine go if True Move Right end if True Run go", "1 block, not 2"),
        ({"max_blocks": 1}, "Wizard: a if True Move Right Wizard: b if True Move Up", "1 block, not 2"),
        ({"banned_words": ("Toward",)}, "if True Move Towards if True Move Right", "Toward, on line 1"),
        ({"banned_words": ("Ult",)}, "if True Ultimate Up if True Move Right", "Ult, on line 1"),
        (LOCKED, "Wizard: a if True Move Up if True Move Right", ""),
        (LOCKED, "Wizard: a if True Move Up if True Move Right Wizard: b", "Keep the first"),
        ({"banned_words": ("Left",)}, "if True Move Right # not Left", ""),
        (LOCKED, "if True Move Right", "Keep the first"),
        (LOCKED, "if true move up if True Move Right", ""),
    ],
)
def test_a_script_that_breaks_a_rule_meets_the_goal_in_vain(changes, text, complaint):
    graded = grade(walk("3 1 F", **changes), text)
    assert graded.met == MATCHES
    assert complaint in graded.broken_rule and graded.passed == (not complaint)


def test_each_member_of_a_team_file_takes_a_spawn_and_the_trials_loadout():
    trial = walk("F 3 2 3 F")
    text = "Wizard: a Basic: SNIPE if True Move Left Wizard: b if True Move Right"
    graded = grade(trial, text)
    assert (graded.met, graded.blocks) == (MATCHES, 2)
    wizards = with_trial_loadout(trial, read_script(text, "team")).wizards
    assert {wizard.loadout for wizard in wizards} == {starter_of(trial).loadout}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("blindfold", "if True Move Right if Column = 4 Move Down"),
        ("blindfold", "if True Move Safe"),
        ("focus", "if True Move Line"),
        ("focus", "if True Move Towards"),
        ("focus", "if True Move Behind"),
        ("focus", "if True Basic Lead"),
        ("dodge", "if DANGER Here Move Safe"),
        ("thrift", "if Target Distance < 4 Basic Aim"),
        ("thrift", "if EXPOSED within 2 Basic Aim"),
    ],
)
def test_no_other_word_does_the_work_of_a_banned_one(name, text):
    assert "may not be used" in broken_rule(find_trial(name), read_script(text, name), text)


def test_stars_are_kept_though_the_solution_now_breaks_a_rule():
    trial = find_trial("dodge")
    save_if_best(trial, Solution("if DANGER Here Move Safe", 1))
    assert stars_for(trial, best_solution(trial)) == 3


def test_shorter_scripts_earn_more_stars():
    assert [walk("3", par=2, max_blocks=6).stars(blocks, MATCHES) for blocks in range(1, 7)] == [
        3,
        3,
        2,
        2,
        1,
        1,
    ]


def test_the_shortest_solution_is_kept():
    trial = all_trials()[0]
    assert best_solution(trial) is None
    for solution in Solution("long", 3), Solution("short", 1), Solution("longer", 2):
        save_if_best(trial, solution)
    assert best_solution(trial) == Solution("short", 1)


def test_damaged_progress_is_reported_and_set_aside(home):
    trial, file = all_trials()[0], home / "trials" / "first_steps.json"
    file.parent.mkdir()
    file.write_text("{cut")
    with pytest.raises(BadInput, match="damaged"):
        best_solution(trial)
    save_if_best(trial, Solution("new", 2))
    assert best_solution(trial).text == "new"
    assert file.with_name("first_steps.json.unreadable-1").read_text() == "{cut"


def test_a_mistake_in_a_trials_file_is_named(tmp_path):
    (tmp_path / "01_bad.toml").write_text('title = "Bad"\nsecnods = 3')
    with pytest.raises(BadInput, match=r"01_bad\.toml.*secnods"):
        load_trial(tmp_path / "01_bad.toml")
