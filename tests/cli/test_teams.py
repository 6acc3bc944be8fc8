"""Every command takes a team file where it takes a script."""

import json

FILES = {
    "pair": "routine go\nif True Basic Aim\nend\nWizard: ace\nif True Run go\nWizard: idle\nif True Call",
    "trio": "Wizard: a if True Do Nothing Wizard: b if True Do Nothing Wizard: c if True Do Nothing",
    "plain": "if True Do Nothing",
    "hall": "4 1 1 5\n4 1 1 5\n4 1 1 5\n4 1 1 5",
}
HALL = "--level=hall.txt"


def test_check_counts_members_and_blocks(waizards):
    assert waizards("check", "pair.txt", **FILES).out == "pair.txt: ok, a team of 2 members and 3 blocks\n"


def test_a_match_says_how_large_each_team_is(waizards):
    assert waizards("match", "pair.txt", "plain.txt", HALL, "--json", **FILES).json["team_sizes"] == [2, 2]
    assert waizards("match", "pair.txt", "trio.txt", HALL, "--json").json["team_sizes"] == [2, 3]
    assert "2 teams of 2 and 3" in waizards("match", "pair.txt", "trio.txt", HALL).out


def test_a_trace_names_the_member_and_the_lines_of_its_file(waizards):
    run = waizards("match", "pair.txt", "plain.txt", HALL, "--trace", "--seconds=1", **FILES)
    decisions = [json.loads(line) for line in run.out.splitlines()]
    seen = {(each.get("member"), *each["blocks"]) for each in decisions}
    assert seen == {("ace", 5, 2), ("idle", 7), (None, 1)}


def test_a_recorded_match_of_teams_is_verified(waizards):
    played = waizards("match", "pair.txt", "trio.txt", HALL, "--record=it.replay", "--json", **FILES).json
    assert waizards("replay", "it.replay", "--verify", "--json").json["digest"] == played["digest"]


def test_match_warns_once_for_a_file_and_only_on_standard_error(waizards):
    run = waizards(
        "match", "odd.txt", "odd.txt", HALL, "--json", odd="Memory: spare\nif True Move Up", **FILES
    )
    assert (run.status, run.json["matches"], run.err.count("warning: ")) == (0, 1, 1)
    assert "odd.txt:1:9" in run.err
