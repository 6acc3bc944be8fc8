from collections import Counter

import pytest

from waizards.storage.library import SCRIPTS
from waizards.trials.attempts import ending_of, match_to_watch, play_attempts
from waizards.trials.grading import grade
from waizards.trials.saved_solutions import Solution, best_solution, highest_rung, save_if_best, stars_for
from waizards.trials.setup import PLAYER_TEAM, read_script
from waizards.trials.trial import MATCHES, Chapter, load_rung, trials_in

FIGHTER = "if True Move Toward if BasicReaches Aim Basic Aim "


@pytest.fixture
def statue(tmp_path):
    path = tmp_path / "07_statue.txt"
    path.write_text("# The Statue\n# Stands still.\n# For ever.\nBasic: CLEAVE\n# Not this.\n")
    return load_rung(path)


def test_a_rung_takes_its_title_and_description_from_its_opening_comment(statue):
    assert (statue.name, statue.title, statue.idea) == ("statue", "The Statue", "Stands still. For ever.")


def test_every_file_of_the_ladder_is_a_rung_that_the_starter_fails():
    files, rungs = sorted((SCRIPTS.bundled_folder / "ladder").iterdir()), trials_in(Chapter.LADDER)[:-1]
    assert [rung.opponents[0].script for rung in rungs] == [file.read_text() for file in files]
    assert all(rung.title and rung.idea and not grade(rung, rung.starter).passed for rung in rungs)


def test_a_rung_has_no_cap_on_blocks(statue):
    graded = grade(statue, FIGHTER + "if Health < 1 Do Nothing " * 400)
    assert graded.blocks == 402 and graded.stars == 3


def test_the_duels_are_shared_evenly_between_both_sides_of_every_level(statue):
    starts = Counter()
    for number in range(MATCHES):
        match = match_to_watch(statue, read_script(FIGHTER, "fighter"), number)
        teams = [player.team for player in match.scene.players]
        own = match.frame().wizards[teams.index(PLAYER_TEAM)]
        starts[match.scene.level.name, own.x < match.scene.level.width / 2] += 1
    assert list(starts.values()) == [10] * 10


def test_the_duels_on_show_are_the_ones_that_count():
    rung = trials_in(Chapter.LADDER)[0]
    text = rung.opponents[0].script  # Against itself, it wins some and loses some.
    shown = []
    for number in range(30):
        match = match_to_watch(rung, read_script(text, "rung"), number)
        match.seek(10**6)
        shown.append(match.report().winner == PLAYER_TEAM)
    assert shown == [played.met for played in grade(rung, text).attempts[:30]]
    assert len(set(shown)) == 2


def test_the_last_rung_looks_ahead_with_the_top_script_and_its_duels_can_be_watched():
    *_, top, last = trials_in(Chapter.LADDER)
    script = read_script(top.opponents[0].script, "rung")
    assert last.looks_ahead and last.opponents[0].script == top.opponents[0].script
    overridden = set()
    for played in play_attempts(last, script, range(3)):
        match = match_to_watch(last, script, played.number, played.overrides)
        match.seek(10**6)
        assert ending_of(last, match) is played.ending
        overridden |= {match.scene.players[override.wizard].team for override in played.overrides}
    assert overridden == {1 - PLAYER_TEAM}


def test_more_wins_earn_more_stars_and_replace_a_shorter_script(statue):
    assert [statue.stars(1, wins) for wins in (59, 60, 74, 75, 89, 90)] == [0, 1, 1, 2, 2, 3]
    for solution in Solution("short", 1, 61), Solution("strong", 50, 80), Solution("weaker", 2, 70):
        save_if_best(statue, solution)
    assert best_solution(statue).text == "strong" and stars_for(statue, best_solution(statue)) == 2


def test_the_highest_rung_may_lie_above_one_that_is_not_passed():
    rungs = trials_in(Chapter.LADDER)
    stars = {rung.name: 0 for rung in rungs}
    assert highest_rung(stars) is None
    assert highest_rung(stars | {rungs[0].name: 3, rungs[2].name: 1}) is rungs[2]
