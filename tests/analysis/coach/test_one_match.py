"""The coach on one match: its curve, its mistakes, and playing by look-ahead."""

import threading
from dataclasses import replace
from random import Random

import pytest

from tests.engine.random_matches import random_lineup
from tests.scenes import Scene
from waizards.analysis.coach.coached_play import better_choice, play_coached
from waizards.analysis.coach.curve import win_curve
from waizards.analysis.coach.decisions import decisions_of
from waizards.analysis.coach.look_ahead import ActionRace, Use, play_out_seed
from waizards.analysis.coach.mistakes import match_mistakes, with_better_action
from waizards.errors import BadInput
from waizards.script.syntax.tree import Direction, Verb
from waizards.sim.lineup import Rules
from waizards.sim.match import Match
from waizards.sim.replays.file_format import load_replay, record, save_replay

CAST_DOWN = Verb.BASIC, Direction.DOWN
GAMBLER = "if Random < 25 Basic Aim"
FRAIL = {"health": 1}


pytestmark = pytest.mark.usefixtures("short_coaching")


def standoff(**scripts):
    """A stands still and is shot after two seconds, unless it shoots first."""
    scripts = {"A": "\n\nif True Do Nothing", "B": "if Clock > 1 Basic Up"} | scripts
    return Scene("### #A# #.# #.# #B# ###", traits={"A": FRAIL, "B": FRAIL}, **scripts).match


def gamble(seed=0):
    return Scene("A...B", seed=seed, traits={"A": FRAIL, "B": FRAIL}, A=GAMBLER, B=GAMBLER).match


def found(match, team=0, jobs=1):
    *_, report = match_mistakes(match, team, jobs)
    assert report.progress == 1
    return report.mistakes


def test_a_mistake_names_the_line_both_actions_and_both_chances():
    match = standoff()
    worst = found(match)[0]
    assert worst.text == "Line 3 stood still: 0% to win. Casting down: 100%."
    assert (worst.wizard, worst.tile, worst.better, match.tick) == (0, (1, 1), CAST_DOWN, 0)
    assert (worst.tick, 0) in [(each.tick, each.wizard) for each in match.trace()]


def test_a_team_that_cannot_lose_makes_no_mistakes():
    assert found(standoff(), team=1) == ()


def test_a_team_that_is_not_there_is_refused():
    with pytest.raises(BadInput, match="no such team"):
        found(standoff(), team=2)


def test_the_match_played_on_with_the_better_action_is_won_and_verifies(tmp_path):
    match = standoff()
    worst = found(match)[0]
    mended = with_better_action(match, worst)
    assert (mended.overrides[0].tick, mended.forecast().winner, match.forecast().winner) == (
        worst.tick - 1,
        0,
        1,
    )
    save_replay(tmp_path / "a.replay", record(mended))
    assert load_replay(tmp_path / "a.replay").match().forecast().winner == 0


def test_lines_are_those_of_the_script_that_ran_then_and_an_override_has_none():
    match = standoff(B="")
    match.override_decision(0, (Verb.MOVE, Direction.LEFT))
    match.seek(100)
    match.reload(standoff(A="if True Do Nothing", B="").lineup)
    first, *later = decisions_of(match, 0, 200)
    assert (first.action, first.line) == ((Verb.MOVE, Direction.LEFT), None)
    assert {(each.tick > 100, each.line) for each in later} == {(False, 3), (True, 1)}


def test_the_curve_is_even_at_first_and_ends_with_the_result():
    match = gamble()
    *_, curve = win_curve(match)
    winner = match.forecast().winner
    assert all(0.25 < chance < 0.6 for chance in curve[0].chances)
    assert curve[-1] == (match.forecast().ticks, (winner == 0, winner == 1), 0)


def test_the_chances_that_are_shown_chose_nothing(monkeypatch):
    """The best of many noisy figures is too high, so a chance has to come from play-outs of its own."""
    seeds, play = {Use.CHOOSING: set(), Use.SHOWING: set()}, ActionRace.play
    shown = []

    def noting(race, match, play_outs):
        play(race, match, play_outs)
        seeds[race.use].add(play_out_seed(match, race.use))
        shown.extend([tuple(race.wins.mean(axis=1))] * (race.use is Use.SHOWING))

    monkeypatch.setattr(ActionRace, "play", noting)
    chances = {(each.chance, each.better_chance) for seed in range(3) for each in found(gamble(seed))}
    assert chances and chances <= set(shown)
    assert not seeds[Use.CHOOSING] & seeds[Use.SHOWING]


def test_look_ahead_never_reads_the_matchs_own_random_numbers():
    def scores(match):
        race = ActionRace(0, [None, *match.choices(0)])
        race.play(match, 20)
        return race.scores.tolist(), better_choice(match, 0)

    match, endings = gamble(), set()
    before = scores(match)
    for _ in range(8):
        match._state["seed"] += 1
        assert scores(match) == before
        endings.add(match.copy().look_ahead().result().digest)
    assert len(endings) > 3  # Each did have another future.


@pytest.mark.parametrize("use", Use)
def test_no_seed_makes_the_play_outs_the_match_itself(use):
    seed = play_out_seed(gamble(), use)
    assert play_out_seed(gamble(seed), use) != seed


def test_look_ahead_wins_what_the_script_loses_and_leaves_a_winner_alone():
    assert play_coached(standoff()).report().winner == 0
    assert play_coached(standoff(), team=1).overrides == ()


def test_look_ahead_with_no_budget_gives_no_overrides():
    assert play_coached(standoff(), budget=0).overrides == ()


def test_look_ahead_plays_for_an_objective():
    match = Scene("A6.#B", rules=Rules(seconds=5)).match
    assert (match.forecast().winner, play_coached(match).report().winner) == (-1, 0)


def test_a_cancelled_search_leaves_no_thread_running():
    threads, search = threading.active_count(), match_mistakes(gamble(), jobs=2)
    next(report for report in search if report.progress)
    search.close()
    assert threading.active_count() == threads


@pytest.mark.parametrize("seed", range(6))
def test_any_match_gives_the_same_answers_on_any_number_of_threads(seed):
    lineup = random_lineup(Random(seed))
    match = Match(replace(lineup, rules=replace(lineup.rules, seconds=3)), seed)
    assert list(win_curve(match, 1)) == list(win_curve(match, 3))
    assert found(match, jobs=1) == found(match, jobs=3)
    coached = play_coached(match.fresh_copy(), budget=500)
    assert coached.fresh_copy().look_ahead().result().digest == coached.result().digest
