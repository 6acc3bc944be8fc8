"""Each passive, on B, whom A attacks once."""

import pytest

from tests.scenes import PASSIVES, SPELLS, Scene, book_with, once
from waizards.sim.frames import Cause, EventKind, Status
from waizards.sim.lineup import Rules

SHOOT = once("Basic Right")
GALE = f"Basic: GALE_FORCE {SHOOT}"


def meet(passive, drawing="A.B", attack=SHOOT, script="", ticks=400, traits=None, **options):
    defender = f"Passive1: {passive} {script}"
    return Scene(drawing, A=attack, B=defender, traits={"B": traits or {}}, **options).until(ticks)


def with_figures(passive, figures, *details, **options):
    """The same, with round figures that do not move when the spellbook is tuned."""
    return meet(passive, *details, rules=Rules(book_with(**{passive.split()[0]: figures})), **options)


def ticks_a_tile(scene):
    """How long B's next whole move takes."""
    while scene.spot("B")[0] % 1:
        scene.wait(1)
    start = scene.spot("B")[0]
    while scene.spot("B")[0] == start:
        scene.wait(1)
    set_off = scene.match.tick - 1
    while scene.spot("B")[0] != start + 1:
        scene.wait(1)
    return scene.match.tick - set_off


def test_mana_shield_pays_its_share_in_mana_while_that_lasts():
    figures = {"mana_shield": 50, "mana_shield_price": 2}
    scene = with_figures("MANA_SHIELD", figures, ticks=0).until_first(EventKind.HURT, "B")
    assert (scene["B"].health, scene["B"].mana) == (80, 60)
    scene = with_figures("MANA_SHIELD", figures, ticks=0, traits={"mana": 10}).until_first(
        EventKind.HURT, "B"
    )
    assert (scene["B"].health, scene["B"].mana) == (65, 0)


def test_mana_star_gains_faster():
    spent = {"drawing": "A#B", "script": "if TimeMark1 < 50 Basic Up", "ticks": 300}
    assert meet("MANA_STAR", **spent)["B"].mana > meet("NONE", **spent)["B"].mana


def test_the_alignments_of_life_and_mana_raise_the_maximum_and_count_once():
    scene = meet("LIFE_ALIGNMENT Passive2: MANA_ALIGNMENT", ticks=0)
    assert (scene["B"].health, scene["B"].mana) == (115, 150)
    assert meet("MANA_ALIGNMENT Passive2: MANA_ALIGNMENT", ticks=0)["B"].max_mana == 150


@pytest.mark.parametrize(
    ("passive", "ticks"), [("NONE", 32), ("ROCK_ALIGNMENT", 43), ("WIND_ALIGNMENT", 29), ("BLOOD_RUNNER", 43)]
)
def test_walking_speed(passive, ticks):
    assert ticks_a_tile(meet(passive, "A#B....", script="if True Move Right", ticks=0)) == ticks


def test_rock_alignment_is_pushed_less_far():
    drawing = "AB" + "." * 12
    assert meet("ROCK_ALIGNMENT", drawing, GALE).spot("B") < meet("NONE", drawing, GALE).spot("B")


def test_wind_alignment_is_hurt_less_on_the_move():
    assert meet("WIND_ALIGNMENT", "A....B", script="if True Move Left", ticks=120).wounds("B")[0] < 40


def test_rock_alignment_gets_no_shelter_from_the_wind():
    both, rock = (
        meet(passives, "A....B", script="if True Move Left", ticks=120).wounds("B")[0]
        for passives in ("ROCK_ALIGNMENT Passive2: WIND_ALIGNMENT", "ROCK_ALIGNMENT")
    )
    assert both == rock


def test_fire_alignment_burns_and_pushes_back_whoever_walks_into_it():
    passive = PASSIVES["FIRE_ALIGNMENT"]
    scene = meet("FIRE_ALIGNMENT", "....AB", once("Move Right"))
    burn = round(passive.burn_damage * passive.power / 100)
    assert (scene.wounds("A"), scene.spot("A")) == ([burn], (4 - passive.burn_push, 0))
    assert meet("FIRE_ALIGNMENT", "....AB", once("Move Right"), traits={"mana": 1}).wounds("A") == []


def test_prey_instincts_dash_to_either_side_on_a_cooldown():
    scenes = [meet("PREY_INSTINCTS", "..... A...B .....", seed=seed) for seed in range(12)]
    assert {(scene.spot("B"), scene["B"].health) for scene in scenes} == {((4, 0), 100), ((4, 2), 100)}
    scene = meet("PREY_INSTINCTS", "##### A...B #####", "if True Basic Right", ticks=150)
    assert len(scene.events(EventKind.DODGED, "B")) == 1


def test_prey_instincts_dash_into_void_all_the_same():
    assert meet("PREY_INSTINCTS", "A...B").report("B").cause is Cause.FALL


def test_guardian_spirit_returns_from_one_fall_for_a_quarter_of_its_health():
    scene = meet("GUARDIAN_SPIRIT", "A#B", script="if True Move Up", ticks=0)
    scene.until_first(EventKind.APPEARED, "B")
    assert (scene.spot("B"), scene["B"].health) == ((2, 0), 83)
    assert scene.wait(99).report("B").cause is Cause.FALL


def test_a_guardian_spirit_with_no_free_tile_falls():
    wall = "Basic: SPAWN_WALL if ! WAIZARD Right Basic Right"
    scene = meet("GUARDIAN_SPIRIT", "AB", wall, once("Move Up"), first={"A": 50, "B": 30})
    assert scene.report("B").cause is Cause.FALL


def test_slime_ward_softens_a_slam():
    assert meet("SLIME_WARD", "AB#", GALE).report("B").taken < SPELLS["GALE_FORCE"].slam_damage


def test_survivalist_resists_poison():
    spit = f"Basic: VENOM_SPIT {SHOOT}"
    assert 0 < meet("SURVIVALIST", "AB", spit).report("B").taken < meet("NONE", "AB", spit).report("B").taken


def test_a_lich_fights_on_for_its_seconds_of_undeath():
    traits = {"health": 40, "mana": 1000}
    script = "if Health < 1 Basic Up"
    scene = with_figures("LICHDOM", {"undeath": 8}, "A.B#b", script=script, traits=traits, ticks=999)
    assert scene.ticks(EventKind.CRUMBLED, "B") == [scene.report("B").died + 480]
    assert len(scene.events(EventKind.CAST, "B")) == 8
    assert scene.is_gone("B")


def test_a_lich_does_not_keep_its_team_in_the_match():
    scene = meet("LICHDOM", traits={"health": 40})
    assert (scene.has("B", Status.LICH), scene.match.over, scene.match.report().winner) == (True, True, 0)


def test_a_lichs_fall_is_final_and_counts_as_one_death():
    passives = "LICHDOM Passive2: GUARDIAN_SPIRIT"
    script = "if Health < 1 Move Up"
    scene = with_figures(passives, {"undeath": 8}, "A.B#b", script=script, traits={"health": 30}, ticks=200)
    assert [event.cause for event in scene.events(EventKind.CRUMBLED, "B")] == [Cause.FALL]
    assert (scene.is_gone("B"), scene.report("A").kills) == (True, 1)


def test_a_fall_raises_no_lich():
    assert meet("LICHDOM", "A#B#b", script=once("Move Up"), ticks=99).is_gone("B")


def test_magic_barrier_bounces_back_while_it_has_forty_mana():
    scene = meet("MAGIC_BARRIER", "A#B", script="if True Move Up", ticks=0)
    assert scene.until_first(EventKind.BOUNCED, "B")["B"].mana == 60
    assert scene.wait(8).spot("B") == (2, 0)
    scene.wait(300)
    assert (len(scene.events(EventKind.BOUNCED, "B")), scene.report("B").cause) == (2, Cause.FALL)


def test_phase_shifter_jumps_to_any_free_tile_when_hurt():
    scenes = [meet("PHASE_SHIFTER", "AB#..", seed=seed, ticks=0) for seed in range(12)]
    jumps = {(scene.until_first(EventKind.HURT, "B").spot("B"), scene["B"].mana) for scene in scenes}
    assert jumps == {((3, 0), 90), ((4, 0), 90)}


def test_phase_shifter_waits_for_its_cooldown():
    scene = meet("PHASE_SHIFTER", "AB..", "if True Basic Right", ticks=150, traits={"health": 999})
    assert (len(scene.wounds("B")), len(scene.events(EventKind.APPEARED, "B"))) == (2, 1)


def test_a_jump_with_no_free_tile_does_not_happen_and_costs_nothing():
    scene = meet("PHASE_SHIFTER", "AB", ticks=0).until_first(EventKind.HURT, "B")
    assert (scene.spot("B"), scene["B"].mana) == ((1, 0), 100)


def test_blood_runner_speeds_up_as_it_is_hurt():
    scene = meet("BLOOD_RUNNER", "AB....", script="if Health < 99 Move Right", traits={"health": 80}, ticks=0)
    assert ticks_a_tile(scene) == 29


def test_blood_mage_gains_slowly_unhurt_and_fast_when_hurt():
    def mana(passive, drawing):
        return meet(passive, drawing, script="if True Basic Up", traits={"health": 50})["B"].mana

    assert mana("BLOOD_MAGE", "A#B") < mana("NONE", "A#B")
    assert mana("BLOOD_MAGE", "A.B") > mana("NONE", "A.B")
