import json
from pathlib import Path

import pytest

from waizards.api import match_plan

DUEL = {"shooter": "# Fires.\nif True\nBasic Aim", "statue": "", "ledge": "4 1 1 5"}


def test_wins_are_counted_in_the_order_given(waizards):
    run = waizards("match", "statue.txt", "shooter.txt", "--level=ledge.txt", "--matches=9", "--json", **DUEL)
    assert [run.json[key] for key in ("matches", "wins", "draws", "mean_survivors")] == [9, [0, 9], 0, 1]


def test_a_match_stopped_early_is_a_draw(waizards):
    report = waizards("match", "statue.txt", "--level=ledge.txt", "--seconds=2.5", "--json", **DUEL).json
    assert [report[key] for key in ("wins", "draws", "mean_survivors", "wizard_seconds")] == [[0], 1, 2, 5]


def test_the_seed_shown_gives_the_same_digest_however_the_work_is_split(waizards, monkeypatch):
    command = ["match", "waizard1", "--matches=130", "--json"]
    first = waizards(*command, "--jobs=1").json
    monkeypatch.setattr(match_plan, "MATCHES_AT_ONCE", 70)
    assert waizards(*command, "--jobs=3", "--seed", first["seed"]).json["digest"] == first["digest"]
    assert waizards(*command, "--seed", first["seed"] + 1).json["digest"] != first["digest"]


def test_the_table_shows_names_as_they_are_and_an_interval(waizards):
    Path("[red]:cat:.txt").write_text(DUEL["shooter"])
    run = waizards("match", "[red]:cat:.txt", "statue.txt", "--level=ledge.txt", "--matches=20", **DUEL)
    assert "[red]:cat: 20 100.0% 83.9 to 100.0%" in " ".join(run.out.split())


def test_a_trace_has_a_line_for_each_decision(waizards):
    run = waizards("match", "shooter.txt", "statue.txt", "--level=ledge.txt", "--trace", **DUEL)
    decisions = [json.loads(line) for line in run.out.splitlines()]
    first = next(decision for decision in decisions if decision["wizard"] == 0)
    assert 30 <= first.pop("tick") < 60
    assert first == {
        "wizard": 0,
        "team": 0,
        "tile": [0, 0],
        "health": 100,
        "mana": 100,
        "blocks": [2],
        "action": "Basic Right",
    }
    assert {decision["action"] for decision in decisions if decision["team"] == 1} == {"Do Nothing"}


def test_a_tournament_reads_a_folder_without_its_subfolders(waizards):
    Path("field/old").mkdir(parents=True)
    files = {"field/a": "", "field/b": DUEL["shooter"], "field/old/c": "broken", "a": "if True Move Up"}
    command = ["tournament", "field", "a.txt", "--level=ledge.txt", "--matches=3", "--seed=1"]
    standings = waizards(*command, "--json", **files, **DUEL).json["standings"]
    assert [standing["script"] for standing in standings] == ["b", "field/a", f"{Path.cwd().name}/a"]
    assert standings[0]["rating"] > standings[1]["rating"] > standings[2]["rating"]
    assert [standing["win_rate"] for standing in standings] == [1, 0.5, 0]
    assert "2 field/a 0 - 100" in " ".join(waizards(*command).out.split())


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("match waizrd1", "did you mean 'waizard1'?"),
        ("match .", "a folder, not a script"),
        ("match ledge.txt", "ledge.txt:1:1: expected"),
        ("match waizard1 --level statue.txt", "no spawn"),
        ("match waizard1 waizard1 --team-size 9", "takes teams of 1 to 8"),
        ("match waizard1 --seconds nan", "--seconds must be above 0"),
        ("match waizard1 --matches 0", "--matches"),
        ("tournament waizard1", "2 to 200 scripts"),
    ],
)
def test_bad_input_exits_with_2_and_says_why(command, message, waizards):
    run = waizards(*command.split(), **DUEL)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_two_scripts_change_sides_after_half_of_the_matches(waizards):
    files = {"right": "if True Basic Right", "left": "if True Basic Left", "ledge": DUEL["ledge"]}
    command = ["match", "right.txt", "statue.txt", "--level=ledge.txt", "--seconds=20", "--matches=9"]
    report = waizards(*command, "--json", statue="", **files).json
    assert (report["wins"], report["draws"]) == ([5, 0], 4)
    assert waizards(*command, "--json", "--one-side").json["wins"] == [9, 0]
    decisions = map(json.loads, waizards(*command, "--trace").out.splitlines())
    starts = {decision["match"]: decision["tile"][0] for decision in decisions if decision["team"] == 0}
    assert list(starts.values()) == [0] * 5 + [3] * 4
    standings = waizards("tournament", "right.txt", "left.txt", "--level=ledge.txt", "--json").json[
        "standings"
    ]
    assert all(0.35 < standing["win_rate"] < 0.65 for standing in standings)


def test_every_broken_script_forfeits_and_the_rest_play(waizards):
    Path("field").mkdir()
    files = {"field/a": "if", "field/b": DUEL["shooter"], "field/c": "if True Move Foward", "field/d": ""}
    command = ["tournament", "field", "--level=ledge.txt", "--matches=2"]
    run = waizards(*command, "--json", **files, **DUEL)
    assert (run.status, [standing["script"] for standing in run.json["standings"]]) == (0, ["b", "d"])
    assert [forfeit["script"] for forfeit in run.json["forfeits"]] == ["a", "c"]
    assert "'Foward'" in run.json["forfeits"][1]["error"]
    assert "not rated: a, c" in waizards(*command).out
    run = waizards(*command, **{"field/d": "if"})
    assert (run.status, run.err.count("Forfeits: ")) == (2, 3)


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_changed_rules_are_named_with_the_result(command, waizards, home):
    arguments = [command, "kiter", "brawler", "--matches=1"]
    assert waizards(*arguments, "--json").json["changed_rules"] == []
    assert "Changed rules" not in waizards(*arguments).out
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 5")
    assert waizards(*arguments, "--json").json["changed_rules"] == ["FIREBALL damage 5 (was 40)"]
    assert "Changed rules: FIREBALL damage 5 (was 40)" in waizards(*arguments).out


def test_an_empty_name_is_blamed_on_the_argument_that_the_help_names(waizards):
    assert waizards("match", "").err.startswith("SCRIPT must be a script's name")
