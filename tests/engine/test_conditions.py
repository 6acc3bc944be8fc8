"""Each condition and object: a map, a condition, and whether it holds at A's first decision."""

import pytest

from tests.scenes import SPELLS, Scene, once
from waizards.sim.lineup import Rules

YARD = """
    ~~~#..
    a.A.#B
    ..C...
"""


def holds(condition, drawing=YARD, before="", **options):
    script = f"{before}\nif {condition} SetMark3"
    (decision,) = Scene(drawing, A=script, **options).decisions("A", 1)
    return script.count("\n") + 1 in decision.blocks


@pytest.mark.parametrize(
    ("condition", "expected"),
    {
        "True": True,
        "! True": False,
        "True and ! True": False,
        "True and True and ! Moving": True,
        "Health > 99": True,
        "Health < 99": False,
        "Mana > 99": True,
        "Mana < 99": False,
        "Random < 0": False,
        "Random > 99": False,
        "FLOOR Right": True,
        "FLOOR Up": False,
        "FLOOR Down": True,
        "EMPTY Up": True,
        "EMPTY Left": False,
        "EMPTY at 0 -99": True,
        "EMPTY at -99 0": True,
        "EMPTY at 99 99": True,
        "FLOOR at 99 99": False,
        "EMPTY through Down 10": True,
        "EMPTY through Down 9": False,
        "WALL at 1 -1": True,
        "WALL at 1 1": False,
        "WALL through Right 10": True,
        "WALL within 1": False,
        "WALL within 2": True,
        "WAIZARD Down": True,
        "WAIZARD at 0 0": False,
        "WAIZARD within 0": False,
        "WAIZARD at -2 0": True,
        "ENEMY through Right 19": False,
        "ENEMY through Right 20": True,
        "ENEMY through Left 90": False,
        "ENEMY within 1": True,
        "ALLY through Left 10": True,
        "ALLY Down": False,
        "ALLY within 1": False,
        "ALLY within 2": True,
        "SPELL within 99": False,
        "Attacking": False,
        "Moving": False,
        "Bleeding": False,
        "BasicReady": True,
        "UltimateReady": False,
        "BasicReaches Down": True,
        "BasicReaches Right": False,
        "BasicReaches Left": False,
        "UltimateReaches Right": True,
        "UltimateReaches Up": False,
    }.items(),
)
def test_condition(condition, expected):
    assert holds(condition) is expected


@pytest.mark.parametrize(
    ("before", "attacking", "moving"),
    [
        ("if True Move Left", False, True),
        ("if True Move Left if True Basic Up", True, False),
        ("if True Basic Up if True Do Nothing", False, False),
    ],
)
def test_attacking_and_moving_look_at_the_current_action(before, attacking, moving):
    assert (holds("Attacking", before=before), holds("Moving", before=before)) == (attacking, moving)


def test_else_and_also_follow_the_block_just_above():
    script = "\n".join(
        f"{condition} SetMark1"
        for condition in ["also", "else", "also", "else", "else", "if ! True", "else and ! True", "else"]
    )
    assert Scene("AB", A=script).decisions("A", 1)[0].blocks == (2, 3, 5, 8)


def test_a_block_fires_even_if_its_action_can_do_nothing():
    assert Scene("A.B", A="if True Ultimate Right also Move Right").actions("A", 1) == ["Move Right"]


def test_health_is_a_strict_percentage_of_the_maximum():
    watcher = "if Health < 80 SetMark1\nif Health > 80 SetMark1\nif Health < 81 SetMark1"
    scene = Scene("AB", A=watcher, B=once("Basic Left"), traits={"A": {"health": 200}})
    assert scene.decisions("A", 4)[-1].blocks == (3,)


def test_a_time_mark_counts_tenths_and_above_includes_the_moment_itself():
    scene = Scene("AB", first={"A": 30}, A="if TimeMark2 > 10 SetMark1\nif TimeMark2 < 10 SetMark1")
    assert [decision.blocks for decision in scene.decisions("A", 3)] == [(2,), (1,), (1,)]


def test_random_holds_as_often_as_it_says():
    script = "if Random < 20 SetMark1\n" * 100 + "if Random > 19 SetMark1\n" * 100
    lines = [line for decision in Scene("AB", A=script).decisions("A", 50) for line in decision.blocks]
    assert sum(line <= 100 for line in lines) == pytest.approx(1000, abs=100)
    assert sum(line > 100 for line in lines) == pytest.approx(4000, abs=100)


@pytest.mark.parametrize(("caster", "threat"), [("B", True), ("a", False)])
def test_any_missile_is_a_spell_but_only_an_enemys_is_a_threat(caster, threat):
    looks = "if SPELL through Right 90 SetMark1\nif THREAT through Right 90 SetMark1"
    scene = Scene(f"A......{caster}#C", A=looks, **{caster: once("Basic Left")})
    assert scene.decisions("A", 2)[1].blocks == ((1, 2) if threat else (1,))


def test_a_missile_exactly_halfway_is_on_the_tile_it_enters():
    for tick, expected in (37, False), (38, True):
        cast = {"B": once("Basic Left"), "first": {"A": tick, "B": 30}}
        assert holds("THREAT at 2 0", "A..B", **cast) is expected


def test_a_pool_is_a_spell_and_a_conjured_wall_is_a_wall():
    looks = "if SPELL Right SetMark1\nif WALL Right SetMark1\nif FLOOR Right SetMark1"
    for spell, expected in ("TOXIC_TRAIL", (1, 3)), ("SPAWN_WALL", (2,)):
        scene = Scene("A.#B", A=f"Basic: {spell} {looks}\n{once('Basic Right')}")
        assert scene.decisions("A", 2)[1].blocks == expected


def test_bleeding_holds_once_the_mist_arrives():
    assert holds("Bleeding", "A...B", rules=Rules(bleed_from=0))
    assert not holds("Bleeding", "..A.B", rules=Rules(bleed_from=0))


def test_readiness_needs_the_cooldown_and_the_mana():
    assert not holds("BasicReady", traits={"A": {"mana": 9}})
    scene = Scene("A#B", first={"A": 30}, A="if BasicReady Basic Up")
    assert [decision.blocks for decision in scene.decisions("A", 3)] == [(1,), (), (1,)]
    scene = Scene("AB", first={"A": 30}, A="if UltimateReady SetMark1")
    ready = next(decision.tick for decision in scene.decisions("A", 99) if decision.blocks)
    assert 0 <= ready - SPELLS["LASER_BEAM"].cooldown * 60 < 30


def test_a_fireball_reaches_seven_tiles():
    assert holds("BasicReaches Right", "A......B")
    assert not holds("BasicReaches Right", "A.......B")


def test_a_spell_on_oneself_reaches_within_four():
    assert holds("UltimateReaches Up", "A#..B", before="Ultimate: TITAN_SHIELD")
    assert not holds("UltimateReaches Up", "A....B", before="Ultimate: TITAN_SHIELD")
