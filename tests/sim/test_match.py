"""Watching a match: rewinding, reloading and asking why."""

from dataclasses import replace
from random import Random

import pytest

from tests.engine.random_matches import random_fighter, random_lineup
from tests.scenes import Scene, once
from waizards.errors import BadInput
from waizards.script.syntax.tree import Direction, Loadout, Script, Verb
from waizards.sim.batch import MatchSeries, play_counting_blocks
from waizards.sim.frames import ActionFailure, Cause, EventKind
from waizards.sim.lineup import Fighter
from waizards.sim.match import Match


def test_a_reload_keeps_place_marks_and_cooldowns_and_the_percentages():
    scene = Scene("A.B", {"A": 30}, A=once("Basic Right"), B=once("Basic Left")).until(85)
    before = scene["A"]
    script = "Passive1: LIFE_ALIGNMENT if TimeMark3 > 14 and BasicReady Move Right"
    scene.match.reload(Scene("A.B", A=script).lineup)
    assert (scene["A"].health, scene["A"].basic_cooldown) == (
        pytest.approx(before.health * 1.15),
        before.basic_cooldown,
    )
    assert scene.match.scene.players[0].loadout.passives[0] == "LIFE_ALIGNMENT"
    assert scene.until(90).events(EventKind.DECIDED, "A")[-1].verb is Verb.MOVE


@pytest.mark.parametrize("seed", range(10))
def test_seeking_gives_the_same_frame_as_playing_reloads_included(seed):
    dice = Random(seed)
    lineup = random_lineup(dice)
    match, frames = Match(lineup, seed), {}
    while not match.over:
        match.advance(dice.randint(1, 200))
        if dice.random() < 0.3:
            teams = tuple(tuple(random_fighter(dice) for _ in team) for team in lineup.teams)
            match.reload(replace(lineup, teams=teams))
        frames[match.tick] = match.frame()
    twin = match.fresh_copy()
    for tick, frame in frames.items():
        twin.advance(tick - twin.tick)
        assert twin.frame() == frame
    for tick in dice.sample(list(frames), len(frames)):
        match.seek(tick)
        assert match.frame() == frames[tick]


def test_a_reload_while_rewound_forgets_the_later_ones():
    scene = Scene("A..#B")
    scene.until(300).match.reload(Scene("A..#B", A="if True Move Up").lineup)
    scene.match.seek(100)
    scene.match.reload(Scene("A..#B", A="if True Move Right").lineup)
    assert (scene.until(600).is_gone("A"), list(scene.match.lineups)) == (False, [0, 100])


def test_a_reload_with_a_spell_that_the_match_lacks_is_refused_and_does_no_harm():
    scene = Scene("A..#B", A="if True Move Right").until(100)
    newcomer = Fighter(Script(Loadout(basic="FROST_LANCE")))
    with pytest.raises(BadInput, match="FROST_LANCE"):
        scene.match.reload(replace(scene.lineup, teams=((newcomer,), scene.lineup.teams[1])))
    scene.match.seek(0)
    assert scene.until(200).spot("A")[0] > 1


def test_a_thought_tells_what_each_block_did():
    script = "if True Move Left if ENEMY through Right 10 Basic Right if WALL Up and True Move Up"
    scene = Scene(".A.B", {"A": 30}, traits={"A": {"mana": 6}}, A=script).until(40)
    scene.match.inspect(0)
    thought = scene.match.last_decision()
    assert (thought.tick, thought.fired, sum(held is not None for _, held in thought.tests(2))) == (
        30,
        [True, True, False],
        1,
    )
    assert (thought.vector(1), thought.failure(1)) == ([(Verb.MOVE, Direction.LEFT)], (ActionFailure.MANA, 4))
    assert thought.looked(1) == [(2, 0), (3, 0)]


def test_the_report_sums_up_each_side():
    scene = Scene("A.Bb", A="if True Basic Right").until(999)
    winners, losers = scene.match.report().teams
    assert (winners.alive, winners.dealt, winners.kills, winners.deaths) == (1, 240, 2, ())
    assert (losers.taken, losers.deaths) == (240, ((Cause.SPELL, "FIREBALL", 2),))


def test_a_tally_counts_how_often_each_block_fired_and_decided():
    lineup = Scene("A.B", A="if True Do Nothing if BasicReady Basic Right if Bleeding Move Up").lineup
    _, tally = play_counting_blocks([MatchSeries(lineup, 1, matches=10)], lineup.teams[0][0].script)
    assert (tally.fired.tolist(), tally.decided.tolist()) == ([50, 30, 0], [20, 30, 0])


def test_health_lost_counts_the_bleed_and_adds_up():
    scene = Scene(
        "A..B", A="if TimeMark3 < 10 Basic Right", traits={"A": {"health": 50}, "B": {"health": 462}}
    )
    scene.until(600)
    assert (scene.report("B").health, scene.report("B").lost, scene.report("B").left) == (462, 40, 422)
    fallen = [wizard for wizard in scene.until(9999).match.report().wizards if wizard.died]
    assert fallen and all(
        (each.cause, each.lost, each.left) == (Cause.BLEED, each.health, 0) for each in fallen
    )
