"""Each direction: a map, and every way that A goes at its first decision over many seeds."""

import pytest

from tests.scenes import Scene

OPEN = "...#B .A.#. ...#."


def ways(word, drawing, before=""):
    script = f"{before} if True Move {word}"
    actions = (Scene(drawing, seed=seed, A=script).actions("A", 1)[0] for seed in range(24))
    return {action.removeprefix("Move ") for action in actions}


@pytest.mark.parametrize(
    ("word", "drawing", "expected"),
    [
        ("Up", OPEN, "Up"),
        ("Down", OPEN, "Down"),
        ("Left", OPEN, "Left"),
        ("Right", OPEN, "Right"),
        ("Forward", OPEN, "Down"),
        ("Backward", OPEN, "Up"),
        ("Clockwise", OPEN, "Left"),
        ("Counterclockwise", OPEN, "Right"),
        ("Focused", OPEN, "Down"),
        ("Current", OPEN, "Down"),
        ("Random", OPEN, "Up Down Left Right"),
        ("Untried", OPEN, "Up Down Left Right"),
        ("Toward", "B..A...C", "Left"),
        ("Toward", "B.A.C", "Left Right"),
        ("Toward", "A.. ... ..B", "Right Down"),
        ("Toward", "... A#B ~~~", "Up"),
        ("Toward", "B~A.....C", "Right"),
        ("Toward", "Aa. ... ..B", "Down"),
        ("Toward", "Aa.B ....", "Right"),
        ("Toward", ".A.~B", "Right"),
        ("Toward", ".A~B", "Left"),
        ("Aim", "B#A..C", "Left"),
        ("Aim", "...A... ..C.... ....... ....... ...B...", "Down"),
        ("Aim", "B . A . . C", "Up"),
        ("Aim", "A~. .~. ..B", "Down"),
        ("Away", "B.A..", "Right"),
        ("Away", "... BA# .a.", "Up"),
        ("Away", "B.A", "Left"),
        ("Away", "... BA. ...", "Up Down Right"),
        ("Away", "BA#", "Left"),
        ("Away", "BA# ###", "Down"),
        ("Inward", "A.....B", "Right"),
        ("Inward", "..... ...#A ..... B....", "Down"),
        ("Inward", "... .A. ..B", "Down"),
        ("Inward", "B.A..", "Left Right"),
        ("Inward", ".A.~~~...B.....", "Right"),
    ],
)
def test_direction(word, drawing, expected):
    assert ways(word, drawing) == set(expected.split())


def test_current_is_the_current_actions_direction():
    assert ways("Current", OPEN, before="if True Basic Right") == {"Right"}


def test_moving_and_casting_turn_the_wizard():
    scene = Scene(OPEN, A="if True Move Clockwise if True Basic Clockwise")
    assert scene.actions("A", 4) == ["Basic Left", "Move Up", "Basic Right", "Move Down"]


def test_untried_goes_through_all_four_before_it_repeats():
    for seed in range(10):
        actions = Scene("### #A# ### ..B", seed=seed, A="if True Move Untried").actions("A", 5)
        assert len(set(actions[:4])) == 4
        assert actions[4] in actions[:4]


def test_a_completed_move_forgets_what_was_tried():
    script = "if TimeMark1 < 15 Move Right if TimeMark1 < 10 Move Up if TimeMark1 > 15 Move Untried"
    scenes = (Scene("### A.. ##B", seed=seed, A=script) for seed in range(24))
    assert "Move Up" in {scene.actions("A", 3)[-1] for scene in scenes}


def test_a_tie_is_drawn_once_for_the_whole_decision():
    script = "if WALL through Toward 90 Move Toward"
    actions = {Scene("#B.A.C~", seed=seed, A=script).actions("A", 1)[0] for seed in range(24)}
    assert actions == {"Move Left", "Do Nothing"}


def test_toward_walks_round_a_conjured_wall():
    script = "Basic: SPAWN_WALL if True Move Toward if TimeMark1 < 10 Basic Right"
    assert Scene("A...B .....", A=script).actions("A", 2) == ["Basic Right", "Move Down"]
