"""Meditating and the aura that it raises, and parrying."""

import pytest

from tests.scenes import Scene, book_with, once
from waizards.sim.frames import EventKind, Status
from waizards.sim.lineup import Rules

RULES = Rules(
    book_with(
        LIGHTNING_BOLT={"damage": 30, "cooldown": 1, "mana": 1},
        VENOM_SPIT={"damage": 5, "poison": 5, "lingers": 4},
        IMPACT={"cooldown": 0.5, "push": 0},
    )
)


def scene(drawing, first=None, **scripts):
    return Scene(drawing, first or {"A": 40, "B": 30}, rules=RULES, **scripts)


def ready_at(second, action, aura=0):
    """A script that raises its aura so far, and acts once at that second."""
    meditating = f"if Aura < {aura} and Clock < 3 Meditate"
    return f"{meditating} if Clock = {second} and TimeMark1 > 9 Reset and {action}"


def test_each_meditation_raises_the_aura_as_it_ends_up_to_three():
    fought = scene("A.B", B="if True Meditate")
    assert [fought.until(tick)["B"].aura for tick in (59, 60, 90, 120, 150)] == [0, 1, 2, 3, 3]
    assert fought.has("B", Status.MEDITATING) and fought.actions("B", 1) == ["Meditate"]


@pytest.mark.parametrize(
    ("own", "theirs", "damage"), [(0, 0, 40), (3, 3, 40), (1, 0, 48), (3, 0, 64), (1, 2, 32), (0, 3, 16)]
)
def test_each_level_between_two_auras_changes_the_damage_by_a_fifth(own, theirs, damage):
    fought = scene("A.B", A=ready_at(3, "Basic Right", own), B=ready_at(9, "Do Nothing", theirs)).until(300)
    assert fought.wounds("B") == [damage]
    assert (fought["A"].aura, fought["B"].aura) == (own, max(theirs - 1, 0))


def test_light_damage_spoils_a_meditation_but_costs_no_aura():
    fought = scene("A.B", A="Basic: VENOM_SPIT if Target Aura = 1 Basic Right", B="if True Meditate")
    assert fought.until(280)["B"].aura == 1 and len(fought.wounds("B")) > 5


def test_a_shield_keeps_a_meditation_whole():
    fought = scene("A.B", A="if True Basic Right", B="if True Meditate", traits={"B": {"opening_shield": 3}})
    assert fought.until(120)["B"].aura == 3 and fought.events(EventKind.ABSORBED, "B")


def test_two_who_strike_each_other_on_one_tick_both_do_so_with_their_whole_aura():
    scripts = {"A": ready_at(3, "Basic Right", 1), "B": ready_at(3, "Basic Left", 1)}
    scripts = {mark: f"Basic: LIGHTNING_BOLT {script}" for mark, script in scripts.items()}
    fought = scene("A.B", {"A": 30, "B": 30}, **scripts).until(200)
    assert fought.wounds("A") == fought.wounds("B") == [30]


@pytest.mark.parametrize(("basic", "tiles"), [("FIREBALL", 2), ("BOULDER", 1), ("MUD_SLIDE", 1)])
def test_a_parried_missile_flies_back_as_the_parriers_own(basic, tiles):
    parry = f"if THREAT within {tiles} Left Parry Left"
    fought = scene("#A....B", A=f"Basic: {basic} {once('Basic Right')}", B=parry).until(400)
    (parried,) = fought.events(EventKind.PARRIED, "B")
    assert parried.spell == basic and not fought.wounds("B")
    assert fought.ticks(EventKind.HURT, "A")[0] > parried.tick + 50
    assert fought.report("B").dealt == fought.report("A").taken > 0


def test_a_missile_that_comes_back_can_be_parried_again():
    thrower = f"{once('Basic Right')} if THREAT within 2 Right and Clock > 1 Parry Right"
    fought = scene("A....B", A=thrower, B="if THREAT within 2 Left and Clock < 3 Parry Left").until(400)
    assert (fought.wounds("A"), fought.wounds("B")) == ([], [40])


def test_a_parried_bolt_strikes_its_caster_at_once():
    fought = scene("A.B", A=f"Basic: LIGHTNING_BOLT {once('Basic Right')}", B=once("Parry Left")).until(41)
    assert (fought.wounds("A"), fought.wounds("B")) == ([30], [])


@pytest.mark.parametrize("side", ["Up", "Right", "Down"])
def test_a_parry_guards_only_the_side_that_it_faces(side):
    fought = scene("A.B", A=f"Basic: LIGHTNING_BOLT {once('Basic Right')}", B=once(f"Parry {side}")).until(41)
    assert (fought.wounds("A"), fought.wounds("B")) == ([], [30])


def test_a_parry_turns_back_only_one_spell():
    bolt = f"Basic: LIGHTNING_BOLT {once('Basic Right')}"
    fought = scene("aA.B", {"A": 40, "a": 50, "B": 30}, A=bolt, a=bolt, B=once("Parry Left")).until(55)
    assert (fought.wounds("A"), fought.wounds("a"), fought.wounds("B")) == ([30], [], [30])


@pytest.mark.parametrize(
    ("drawing", "attack"),
    [
        ("AB", "if Clock < 3 Move Right"),
        ("A.B", "Basic: TOXIC_TRAIL if True Basic Right"),
        ("A..B", "Basic: SPAWN_WALL if True Basic Right"),
        ("A.B", "Ultimate: IMPACT if True Ultimate Right"),
    ],
)
def test_no_parry_stops_a_bump_a_pool_a_burst_or_a_landing(drawing, attack):
    traits = {"B": {"health": 999}}
    first_blow = scene(drawing, A=attack, traits=traits).until_first(EventKind.HURT, "B").match.tick
    waits = f"if TimeMark1 >= {first_blow // 30 * 5 - 5 * (first_blow % 30 == 0)} Parry Left"
    fought = scene(drawing, A=attack, B=waits, traits=traits).until(first_blow - 1)
    assert fought.has("B", Status.PARRYING)
    assert fought.until(first_blow).wounds("B") and not fought.events(EventKind.PARRIED, "B")


def test_a_parry_lasts_one_decision_and_takes_two_seconds_to_be_ready_again():
    fought = scene("A.B", B="if True Parry Left")
    assert fought.actions("B", 5) == ["Parry Left", *["Do Nothing"] * 3, "Parry Left"]
    fought = scene("A.B", B="if True Parry Left")
    assert [fought.until(tick).has("B", Status.PARRYING) for tick in (30, 59, 60)] == [True, True, False]


def test_a_push_ends_a_stance():
    fought = scene("A.B...", A=f"Basic: GALE_FORCE {once('Basic Right')}", B=once("Meditate")).until(200)
    assert fought["B"].aura == 0 and not fought.wounds("B") and fought.spot("B") != (2, 0)


@pytest.mark.parametrize(
    ("stance", "test"),
    [
        ("Meditate", "Target Meditating and not Target Parrying and Target ParryWait = 0"),
        ("Parry Left", "Target Parrying and not Target Meditating and Target ParryWait = 19"),
    ],
)
def test_an_enemy_sees_a_stance_until_it_ends(stance, test):
    fought = scene("A.B", A=f"if {test} Basic Up", B=once(stance))
    assert fought.actions("A", 2) == ["Basic Up", "Do Nothing"]


@pytest.mark.parametrize("stance", ["Meditate", "Parry Left"])
def test_a_stance_is_a_plan_that_is_neither_a_move_nor_an_attack(stance):
    planned = f"if True {stance} and Cancel Moves and Cancel Attacks and Cancel Nothing"
    assert scene("A.B", B=f"{planned} if Moving or Attacking Move Up").actions("B", 1) == [stance]
    assert scene("A.B", B=f"{planned} and Cancel Action").actions("B", 1) == ["Do Nothing"]
