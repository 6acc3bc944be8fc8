import pytest

RIGHT = "if True\nMove Right\n"


def test_a_pass_exits_with_0_and_is_remembered(waizards):
    before = waizards("trials", "--json").json["trials"]
    assert before[0]["name"] == "first_steps" and not any(trial["passed"] for trial in before)
    run = waizards("trials", "first_steps", "mine.txt", mine=RIGHT)
    assert run.status == 0 and "3 stars" in run.out
    assert [trial["passed"] for trial in waizards("trials", "--json").json["trials"]][:2] == [True, False]


def test_a_failure_exits_with_1_and_says_why(waizards):
    run = waizards("trials", "the_stair", "mine.txt", mine=RIGHT)
    assert run.status == 1 and "Fell off the edge in 100" in run.out
    assert waizards("trials", "the_stair", "mine.txt", "--json").json["trials"][0]["passed"] is False


@pytest.mark.parametrize("name", ["2", "02", "The Stair", "THE-STAIR"])
def test_a_name_alone_gives_the_lesson(waizards, name):
    run = waizards("trials", name)
    assert run.status == 0 and "Goal: Reach the flag" in run.out and "if FLOOR Right" in run.out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("nope", "mine.txt"), "no trial named"),
        (("1", "nope"), "no script"),
        (("1", "mine.txt"), "mine.txt:1"),
    ],
)
def test_bad_input_exits_with_2(waizards, arguments, complaint):
    run = waizards("trials", *arguments, mine="if True Move Rihgt")
    assert run.status == 2 and complaint in run.err and not run.out


def test_damaged_progress_does_not_stop_the_list(waizards, home):
    (home / "trials").mkdir()
    (home / "trials" / "fireball.json").write_text("")
    run = waizards("trials")
    assert run.status == 0 and "fireball.json" in run.err and "the_stair" in run.out


def test_each_trial_names_its_chapter_and_the_list_gives_the_highest_rung(waizards):
    listed = waizards("trials", "--json").json["trials"]
    assert {trial["chapter"] for trial in listed} == {"basics", "tactics", "teams", "ladder"}
    first_rung = next(trial for trial in listed if trial["chapter"] == "ladder")
    assert "no rung yet" in waizards("trials").out
    assert waizards("trials", first_rung["name"], "kiter").status == 0
    assert f"Your highest rung: 1, {first_rung['title']}." in waizards("trials").out
