"""Each action: the blocks that run, and what A then does."""

import pytest

from tests.scenes import Scene

YARD = "...#B .A.#. ...#."


def run(actions, decisions=1, **options):
    script = "\n".join(f"if True {action}" for action in actions.split(";"))
    return Scene(YARD, A=script, **options).actions("A", decisions)[-1]


@pytest.mark.parametrize(
    ("actions", "expected"),
    {
        "Do Nothing": "Do Nothing",
        "Move Up; Move Left": "Move Left",
        "Move Up; Do Nothing": "Do Nothing",
        "Move Up; Basic Right": "Basic Right",
        "Move Up; Ultimate Right": "Move Up",
        "Move Up; SetMark1; Focus Left": "Move Up",
        "Focus Left; Move Focused": "Move Left",
        "Move Right; Focus Current; Cancel Move; Basic Focused": "Basic Right",
        "Move Up; Do Nothing; Cancel Nothing": "Move Up",
        "Move Up; Cancel Nothing": "Move Up",
        "Basic Up; Move Left; Cancel Move": "Basic Up",
        "Move Left; Basic Up; Cancel Move": "Basic Up",
        "Move Left; Basic Up; Cancel Attack": "Move Left",
        "Basic Up; Move Left; Cancel Attack": "Move Left",
        "Move Up; Basic Up; Move Left; Move Down; Cancel Moves": "Basic Up",
        "Move Up; Basic Up; Cancel Moves; Cancel Action": "Do Nothing",
        "Basic Up; Move Left; Basic Down; Basic Left; Cancel Attacks": "Move Left",
        "Move Up; Move Left; Cancel Action": "Move Up",
        "Move Up; Move Left; Basic Down; Cancel Actions": "Move Up",
        "Move Up; Cancel Actions; Cancel Actions; Move Left": "Move Left",
        "Basic Up; Change Direction Backward": "Basic Up",
        "Move Up; Change Direction Left": "Move Left",
        "Move Up; Change Basic": "Basic Up",
        "Move Up; Change Ultimate": "Move Up",
        "Basic Left; Change Move": "Move Left",
        "Change Move": "Move Down",
        "Change Direction Left": "Do Nothing",
        "Change Direction Left; Change Move": "Move Left",
    }.items(),
)
def test_actions(actions, expected):
    assert run(actions) == expected


@pytest.mark.parametrize("actions", ["Ult Left", "Focus Left; Change Direction Focused; Change Ultimate"])
def test_an_ultimate_is_cast_once_it_is_ready(actions):
    assert run(actions, traits={"A": {"haste": 100}}) == "Ultimate Left"


def test_a_spell_that_is_not_carried_out_costs_nothing():
    scene = Scene(YARD, A="if True Basic Up if True Cancel Attack if BasicReady SetMark1")
    assert [(decision.mana, len(decision.blocks)) for decision in scene.decisions("A", 3)] == [(100, 3)] * 3


@pytest.mark.parametrize("mark", [1, 2, 3])
def test_a_mark_takes_effect_for_the_next_block(mark):
    looks = "".join(f"\nif TimeMark{each} < 1 Do Nothing" for each in (1, 2, 3))
    assert Scene(YARD, A=f"if True SetMark{mark}{looks}").decisions("A", 1)[0].blocks == (1, 1 + mark)


def test_reset_sets_every_mark_that_its_condition_tests():
    script = "if TimeMark1 > 9 and TimeMark3 > 9 Reset and Do Nothing\nif TimeMark2 > 14 Do Nothing"
    scene = Scene(YARD, first={"A": 30}, A=f"{script}\nif TimeMark3 < 1 Do Nothing")
    assert [decision.blocks for decision in scene.decisions("A", 4)] == [(), (1, 3), (2,), (1, 2, 3)]


def test_five_hundred_blocks_fit_the_vector():
    assert run(";".join(["Move Up"] * 499 + ["Move Left"])) == "Move Left"
