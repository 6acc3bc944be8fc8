"""The commands play, check and record levels with objectives."""

import pytest

FILES = {
    "keen": "if True Move Toward SHRINE if Count ORB > 0 Move Toward ORB if Carrying Move Toward ALTAR",
    "idle": "if True Do Nothing",
    "shrines": "4 1 1 6 1 1 5",
    "orbs": "4 8 1 7 1 9 5",
    "elimination": "4 1 1 1 1 1 5",
}


@pytest.mark.parametrize("mode", ["shrines", "orbs"])
def test_a_match_gives_each_scripts_score_from_both_sides(waizards, mode):
    command = "match", "idle.txt", "keen.txt", f"--level={mode}.txt", "--matches=4"
    played = waizards(*command, "--json", **FILES).json
    idle, keen = played["mean_scores"]
    assert (played["mode"], played["wins"], idle) == (mode, [0, 4], 0)
    assert (
        f"Mode: {mode}, first to {keen:.0f}. The mean score was 0.0 to {keen:.1f}." in waizards(*command).out
    )


def test_three_teams_play_elimination_and_are_told_why(waizards):
    command = "match", *["keen.txt"] * 3, "--level=three.txt", "--seconds=3"
    played = waizards(*command, "--json", three="3 3 6 3", **FILES).json
    assert (played["mode"], played["mean_scores"]) == ("elimination", [0, 0, 0])
    assert "exactly two teams to play for 1 shrine" in waizards(*command).out


@pytest.mark.parametrize("mode", ["shrines", "orbs"])
def test_a_tournament_is_won_on_score(waizards, mode):
    run = waizards(
        "tournament", "idle.txt", "keen.txt", f"--level={mode}.txt", "--matches=2", "--json", **FILES
    )
    assert [(each["script"], each["wins"]) for each in run.json["standings"]] == [("keen", 4), ("idle", 0)]


@pytest.mark.parametrize("mode", ["shrines", "orbs"])
def test_a_recorded_match_is_verified_and_drawn(waizards, mode):
    command = "match", "keen.txt", "idle.txt", f"--level={mode}.txt", "--record=it.replay", "--json"
    played = waizards(*command, **FILES).json
    run = waizards(
        "replay", "it.replay", "--verify", "--gif=it.gif", "--from=3", "--to=3.2", "--width=160", "--json"
    )
    assert run.json["digest"] == played["digest"]
    assert run.json["bytes"] > 0


@pytest.mark.parametrize("mode", ["shrines", "orbs", "elimination"])
def test_check_says_the_mode(waizards, mode):
    assert waizards("check", f"{mode}.txt", **FILES).out.endswith(f"(mode: {mode})\n")
    assert waizards("check", f"{mode}.txt", "--json").json["files"][0]["mode"] == mode


def test_check_points_to_the_tile_of_a_flaw(waizards):
    run = waizards("check", "a.txt", a="# No second altar.\n4 1 5\n\n8 1 7")
    assert run.status == 0
    assert run.out.startswith("a.txt:4:5: warning: An orb is plain floor until each team has an altar.")
