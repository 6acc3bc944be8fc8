from pathlib import Path

import pytest

from waizards.trials.saved_solutions import best_solution
from waizards.trials.trial import Chapter, all_trials, trials_in
from waizards.ui.screens.workshop.request import PageRequest
from waizards.ui.widgets import Box

SOLUTIONS = Path(__file__).parents[1] / "trials" / "solutions"


@pytest.fixture
def trials(open_app):
    return open_app(PageRequest("Trials"))


def write(trials, text, until):
    trials.click("Your script")
    trials.press("Ctrl+A")
    trials.type(text)
    trials.step(3, seconds=0.2)
    trials.wait(lambda: trials.sees(until))


def test_a_pass_is_cheered_and_kept_and_leads_on(trials, open_app):
    trials.wait(lambda: trials.sees("fell off the edge in 100"))
    write(trials, "if True Move Right ", until="Passed")
    assert best_solution(all_trials()[0]).text == "if True Move Right "
    trials.step(60, seconds=0.1)
    assert trials.sees("Passed: 100 of 100")
    trials.click("Next trial")
    assert trials.sees("2. The Stair")
    write(trials, "if unfinished ", until="Line 1 is not finished")
    trials.app.quit()
    again = open_app(PageRequest("Trials"))
    assert again.sees("2. The Stair") and again.sees("3 / ")
    assert again.tab.page.trial_view.document.editor.text == "if unfinished "


def test_a_failed_match_is_put_on_show_and_a_broken_rule_is_named(trials):
    trials.app.go(PageRequest("Trials", "fireball"))
    trials.step(2)
    write(trials, "if True Basic Random ", until="Not yet")
    attempt_view = trials.tab.page.trial_view.attempt_view
    attempts, first = trials.tab.page.trial_view.grade_job.grade.attempts, attempt_view.number
    trials.click("Watch a miss")
    assert not attempts[first].met and not attempts[attempt_view.number].met and attempt_view.number > first
    write(trials, "if True Basic Aim " * 5, until="room for 4 blocks")
    assert best_solution(all_trials()[2]) is None


def test_every_trial_shows_its_lesson_goal_and_hint(trials):
    for trial in all_trials():
        trials.app.go(PageRequest("Trials", trial.name))
        trials.settle(2)
        trials.press("F2")
        trials.step(3, seconds=0.1)
        assert trials.sees(trial.title) and trials.sees(trial.goal_text)
        assert trials.sees(trial.hint.split()[0])


def test_the_script_that_beats_the_champion_becomes_the_players_own(trials, home):
    text = (SOLUTIONS / "the_champion.txt").read_text()
    trials.app.go(PageRequest("Trials", "the_champion"))
    trials.step(2)
    write(trials, text, until="Next chapter")
    trials.tab.page.trial_view.ask_to_keep(trials.app.ui)
    trials.step(2)
    trials.press("Enter")
    trials.step(2)
    assert (home / "ai" / "my_champion.txt").read_text() == text == trials.tab.page.document.editor.text


def test_a_chapter_opens_on_its_first_trial_that_is_not_passed(trials):
    trials.click("Tactics")
    write(trials, (SOLUTIONS / "three_ways.txt").read_text(), until="Passed")
    trials.click("The basics")
    assert trials.sees("1. First Steps")
    trials.click("Tactics")
    assert trials.sees("18. Walls and Drops")


def test_one_script_climbs_the_ladder_and_the_highest_rung_is_kept(trials, open_app):
    rungs, text = trials_in(Chapter.LADDER), "if True Move Line if BasicReaches Aim Basic Aim "
    trials.click("The ladder")
    write(trials, text, until="Passed")
    trials.step()
    assert trials.sees(f"rung 1 of {len(rungs)}")
    trials.click("Next rung")
    assert (
        trials.sees(f"Rung 2. {rungs[1].title}") and trials.tab.page.trial_view.document.editor.text == text
    )
    trials.app.quit()
    again = open_app(PageRequest("Trials", rungs[-1].name))
    assert again.sees(f" of {len(rungs)}") and again.tab.page.trial_view.document.editor.text == text


def test_a_rung_can_start_from_one_of_the_players_scripts(trials, home):
    (home / "ai").mkdir(exist_ok=True)
    (home / "ai" / "mine.txt").write_text("if True Move Inward\n")
    trials.click("The ladder")
    trials.tab.page.trial_view.ask_to_copy(trials.app.ui, Box(0, 0, 28, 28))
    trials.step(2)
    assert not trials.sees("ladder/")
    trials.click("mine")
    assert trials.tab.page.trial_view.document.editor.text == "if True Move Inward\n"


@pytest.mark.parametrize(("name", "is_compared"), [("dodge", False), ("fireball", True)])
def test_sides_are_compared_only_where_the_goal_is_to_win(open_app, name, is_compared):
    assert open_app(PageRequest("Trials", name)).sees("on health") == is_compared


def test_a_trial_says_at_once_that_its_script_cannot_be_kept(trials, home):
    (home / "drafts").write_text("A file where the folder should be.")
    write(trials, "if True Move Up ", until="The draft cannot be kept")
