import json

import pytest

FILES = {"idle": "# Mine.\nif True Do Nothing\n", "late": "if Clock > 2 Basic Aim", "ledge": "4 1 1 5"}
DUEL = ("idle.txt", "late.txt", "--level=ledge.txt", "--seed=4")
KEYS = ["match", "tick", "wizard", "line", "action", "better", "chance", "better_chance"]

pytestmark = pytest.mark.usefixtures("short_coaching")


def test_mistakes_are_decisions_of_the_matches_that_match_plays(waizards):
    files = FILES | {
        "idle": "# Mine.\nif Random < 40 Basic Aim\nelse Do Nothing\n",
        "late": "if Random < 50 Basic Aim",
    }
    report = waizards("coach", *DUEL, "--matches=4", "--json", "--jobs=1", **files).json
    trace = map(json.loads, waizards("match", *DUEL, "--matches=4", "--trace").out.splitlines())
    decisions = {
        (each["match"], each["tick"], each["wizard"], each["action"], *each["blocks"]) for each in trace
    }
    assert list(report) == ["mistakes", "lessons"] and list(report["mistakes"][0]) == KEYS
    assert {
        (m["match"], m["tick"], m["wizard"], m["action"], m["line"]) for m in report["mistakes"]
    } <= decisions
    assert list(report["lessons"][0]) == ["about", "gain", "script"]
    assert report["lessons"][0]["script"].startswith("# Mine.\n")
    assert waizards("coach", *DUEL, "--matches=4", "--json", "--jobs=3").json == report


def test_it_says_when_it_has_nothing_to_offer(waizards):
    out = waizards("coach", "late.txt", "idle.txt", "--level=ledge.txt", "--matches=1", **FILES).out
    assert "No single action" in out and "No edit" in out and "FIREBALL" in out


def test_a_match_too_short_for_a_decision_has_no_mistakes(waizards):
    assert waizards("coach", *DUEL, "--seconds=0.001", "--json", **FILES).json == {
        "mistakes": [],
        "lessons": [],
    }


def test_a_coached_match_is_won_and_its_replay_verifies_and_a_replay_can_be_coached(waizards):
    assert waizards("match", *DUEL, "--json", **FILES).json["wins"] == [0, 1]
    played = waizards("match", *DUEL, "--coached", "--record=a.replay", "--json").json
    assert played["wins"] == [1, 0]
    assert waizards("replay", "a.replay", "--verify", "--json").json["digest"] == played["digest"]
    assert "Basic" in waizards("match", *DUEL, "--coached", "--trace", "--seconds=20").out
    gamble = ("gambler.txt", "gambler.txt", "--level=ledge.txt", "--seed=4")
    waizards("match", *gamble, "--record=a.replay", gambler="if Random < 50 Basic Aim")
    report = waizards("coach", "--replay=a.replay", "--team=1", "--json").json
    assert list(report) == ["mistakes"] and {each["wizard"] for each in report["mistakes"]} == {1}
    assert "no such team" in waizards("coach", "--replay=a.replay", "--team=2").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "a script and its opponent"),
        (["idle.txt"], "a script and its opponent"),
        ([*DUEL, "--team=1"], "--team goes with --replay"),
        (["--replay=a.replay", "--seed=1"], "its own scripts"),
        (["--replay=idle.txt"], "idle.txt"),
    ],
)
def test_bad_input_is_explained(waizards, arguments, message):
    run = waizards("coach", *arguments, **FILES)
    assert run.status == 2 and message in run.err
