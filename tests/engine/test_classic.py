"""What was measured on the 2016 game still happens, to within two ticks."""

import pytest

from tests.scenes import Scene
from waizards.levels.file_format import load_level
from waizards.script.syntax.parser import load_script
from waizards.sim.batch import MatchSeries, play
from waizards.sim.frames import EventKind, Motion
from waizards.sim.lineup import Fighter, Rules, line_up

AT_30 = {"A": 30}


def about(*ticks):
    return pytest.approx(list(ticks), abs=2)


def test_walking_a_corridor_and_into_its_end():
    scene = Scene("A...#B", AT_30, A="if True Move Right").until(141)
    assert scene["A"].motion is Motion.TURNING_BACK
    assert scene.until(143).spot("A") == (3, 0)
    assert scene.until(160).ticks(EventKind.DECIDED, "A") == [30, 62, 94, 126, 156]


def test_fireballs_at_three_tiles():
    scene = Scene("A..B", AT_30, A="if True Basic Right").until(200)
    assert scene.ticks(EventKind.HURT, "B") == about(69, 129, 189)
    assert scene.wounds("B") == [40, 40, 40]


def test_a_fireball_flies_seven_tiles_and_no_further():
    assert Scene("A......B", AT_30, A="if True Basic Right").until(140).ticks(EventKind.HURT, "B") == about(
        133
    )
    assert Scene("A.......B", AT_30, A="if True Basic Right").until(900).wounds("B") == []


def test_walking_into_a_neighbour():
    scene = Scene("AB", AT_30, A="if True Move Right").until(115)
    assert scene.ticks(EventKind.HURT, "B") == about(46, 77, 108)
    assert (scene.wounds("B"), scene.wounds("A")) == ([25, 25, 25], [])


def test_mana_while_missing():
    scene = Scene("BA..", AT_30, A="if True Basic Right")
    assert [scene.until(tick)["A"].mana for tick in range(30, 151, 30)] == [90, 92, 84, 86, 78]


def test_first_decisions_fall_on_every_tick_from_30_to_59():
    ticks = {Scene("AB", seed=seed).decisions("A", 1)[0].tick for seed in range(200)}
    assert ticks == set(range(30, 60))


@pytest.mark.parametrize(
    ("name", "measured"), [("Box", (7.6, 4.1)), ("Star", (12.1, 6.5)), ("Span", (4.3, 3.4))]
)
def test_as_many_survive_as_in_2016(classic, name, measured):
    level = load_level(classic / "levels" / f"Level_{name}.txt")
    fighter = Fighter(load_script(classic / "ai" / "WAIzard1.txt"))
    bouts = [
        MatchSeries(line_up(level, [fighter], rules=Rules(seconds=seconds)), 1, 300) for seconds in (10, 20)
    ]
    assert [outcome.survivors.mean() for outcome in play(bouts)] == pytest.approx(measured, rel=0.15)
