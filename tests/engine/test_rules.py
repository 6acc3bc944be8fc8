"""The arena's rules: solid bodies, teams, mana, the bleed and the end of a match."""

import pytest

from tests.scenes import SPELLS, Scene, once
from waizards.sim.frames import NOBODY, Cause, EventKind, Status
from waizards.sim.lineup import Rules

TOGETHER = {"A": 30, "B": 30}
RIGHT, LEFT = once("Move Right"), once("Move Left")


def test_two_that_try_to_swap_turn_back_on_touching_and_both_are_hurt():
    scene = Scene("AB", TOGETHER, A=RIGHT, B=LEFT).until(70)
    assert scene.ticks(EventKind.HURT, "A") == scene.ticks(EventKind.HURT, "B") == [38]
    assert (scene.spot("A"), scene.spot("B")) == ((0, 0), (1, 0))


def test_two_that_reach_for_a_tile_together_both_turn_back():
    scene = Scene("A.B", TOGETHER, A=RIGHT, B=LEFT).until(70)
    assert (scene.spot("A"), scene.spot("B")) == ((0, 0), (2, 0))
    assert scene.wounds("A") == scene.wounds("B") == [25]


def test_the_first_to_halfway_takes_the_tile():
    scene = Scene("A.B", {"A": 30, "B": 31}, A=RIGHT, B=LEFT).until(70)
    assert (scene.spot("A"), scene.spot("B")) == ((1, 0), (2, 0))


def test_a_turned_back_wizard_still_faces_the_way_it_tried():
    scene = Scene("A#B", A="if True Move Forward " + RIGHT)
    assert scene.actions("A", 2) == ["Move Right", "Move Right"]


def test_allies_block_but_never_harm_and_spells_pass_through_them():
    scene = Scene("Aa.B", A="if True Move Right if True Basic Right").until(130)
    assert scene.events(EventKind.BUMPED, "A")
    assert (scene.wounds("a"), scene.wounds("B")[0]) == ([], 40)


def test_resting_on_void_is_a_fall_beyond_the_edge_too():
    for drawing in "BA~", "BA":
        scene = Scene(drawing, {"A": 30}, A=RIGHT).until(99)
        assert (scene.report("A").died, scene.report("A").cause) == (62, Cause.FALL)
        assert scene.match.report().winner == 1


def test_missiles_cross_void_pass_each_other_and_can_kill_both():
    shoot = {"A": "if True Basic Right", "B": "if True Basic Left"}
    scene = Scene("A~~~B", TOGETHER, **shoot).until(999)
    assert scene.report("A").died == scene.report("B").died == scene.match.tick
    assert scene.match.report().winner == NOBODY


def test_a_missile_outlives_its_caster():
    script = "if True Move Up " + once("Basic Right")
    scene = Scene("A......B#C", A=script).until(300)
    assert scene.report("A").died < scene.ticks(EventKind.HURT, "B")[0]


def test_a_wall_stops_a_fireball():
    scene = Scene("A.#B", {"A": 30}, A=once("Basic Right")).until(200)
    assert scene.wounds("B") == []
    assert [event.x for event in scene.events(EventKind.MISSILE_ENDED, "A")] == [1.25]


def test_a_fireball_hits_a_wizard_that_is_not_yet_clear_of_its_lane():
    for tick, wounds in (37, []), (38, [40]):
        scene = Scene("A.B ...", {"A": 30, "B": tick}, A=once("Basic Right"), B=once("Move Down"))
        assert scene.until(99).wounds("B") == wounds


def test_a_hit_pays_for_itself():
    scene = Scene("AB", A=once("Basic Right")).until_first(EventKind.HURT, "B")
    assert scene["A"].mana == 100


def test_ultimates_start_on_cooldown():
    scene = Scene("A.B", A="if True Ultimate Right").until_first(EventKind.CAST, "A")
    assert scene.match.tick >= SPELLS["LASER_BEAM"].cooldown * 60


def test_the_bleed_closes_from_the_rim_and_takes_twenty_seconds_to_kill():
    scene = Scene("A.B.C....", traits={"A": {"health": 300}})
    assert not scene.until(1799).has("A", Status.BLEEDING)
    assert scene.until(1800 + 599)["A"].health == 150
    scene.until(9999)
    assert [scene.report(mark).died for mark in "AB"] == [1800 + 1199, 2700 + 1199]
    assert (scene.report("A").cause, scene.match.report().winner) == (Cause.BLEED, 2)


def test_the_bleed_covers_all_at_sixty_seconds_and_a_lone_team_plays_until_it_is_gone():
    scene = Scene("..A.a").until(9999)
    assert (scene.match.tick, scene.match.report().winner) == (3600 + 1199, NOBODY)


def test_a_match_ends_whatever_is_in_flight():
    traits = {"A": {"health": 40}}
    scene = Scene("A......B", {"B": 30}, traits=traits, A=once("Basic Right"), B=once("Basic Left")).until(
        999
    )
    assert scene.match.report().winner == 1
    assert scene.match.frame().missiles


@pytest.mark.parametrize("seconds", [0.5, 3])
def test_a_match_that_is_stopped_early_is_a_draw(seconds):
    scene = Scene("AB", rules=Rules(seconds=seconds)).until(999)
    assert (scene.match.over, scene.match.tick, scene.match.report().winner) == (True, seconds * 60, NOBODY)


def test_the_kill_goes_to_whoever_last_hurt_the_fallen():
    scene = Scene("AB#C", A=once("Basic Right"), B="if Health < 99 Move Up").until(200)
    assert (scene.report("A").kills, scene.report("A").dealt, scene.report("B").taken) == (1, 40, 40)
