from tests.scenes import Scene
from waizards.script.syntax.tree import Direction, Verb
from waizards.sim.frames import EventKind
from waizards.sim.intents import Intent, next_moves


def test_an_intent_is_what_the_wizard_then_does():
    scene = Scene("#A..B.b#", A="Basic: LIGHTNING_BOLT\nif True\nBasic Right", B="if True\nMove Left")
    intents = next_moves(scene.match.copy()).intents
    [cast] = scene.until_first(EventKind.CAST, "A").events(EventKind.CAST, "A")
    assert intents[0] == Intent((1, 0), Verb.BASIC, Direction.RIGHT, 1, cast.tiles)
    assert cast.tiles
    assert intents[1] == Intent((4, 0), Verb.MOVE, Direction.LEFT, 0)
    assert (intents[2].verb, intents[2].target) == (Verb.NOTHING, 0)


def test_the_course_of_a_missile_is_danger_to_the_other_team_only():
    scene = Scene("#A...#. ......B", A="if True\nBasic Right")
    assert not next_moves(scene.match.copy()).danger
    scene.until_first(EventKind.CAST, "A").wait(12)
    [missile] = scene.match.frame().missiles
    assert next_moves(scene.match.copy()).danger == {(x, 0): {1} for x in range(round(missile.x), 5)}
