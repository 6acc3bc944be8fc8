"""The language at a glance: every form and word with a line on what it means."""

from waizards.script.syntax.forms import DIRECTION, OBJECT, SENSES, VERBS
from waizards.script.syntax.tree import Direction, ObjectKind

DIRECTIONS = {
    Direction.UP: "Up the screen.",
    Direction.RIGHT: "To the screen's right.",
    Direction.DOWN: "Down the screen.",
    Direction.LEFT: "To the screen's left.",
    Direction.FORWARD: "The way you face.",
    Direction.CLOCKWISE: "Your right hand.",
    Direction.BACKWARD: "Behind you.",
    Direction.COUNTERCLOCKWISE: "Your left hand.",
    Direction.FOCUSED: "What Focus last remembered.",
    Direction.RANDOM: "One of the four, rolled each time.",
    Direction.UNTRIED: "Random, but not where you were just blocked.",
    Direction.CURRENT: "The way the current action points.",
    Direction.TOWARD: "The next step on the way to the nearest enemy.",
    Direction.AIM: "At the nearest enemy in line with you; else Toward.",
    Direction.AWAY: "The free step furthest from the nearest enemy.",
    Direction.INWARD: "The next step to where the bleed comes last.",
}

THINGS = {
    ObjectKind.FLOOR: "Ground to stand on.",
    ObjectKind.WALL: "A wall, built or conjured.",
    ObjectKind.EMPTY: "The void. A step into it is a fall.",
    ObjectKind.WAIZARD: "Any living wizard but you.",
    ObjectKind.ENEMY: "A wizard of another team.",
    ObjectKind.ALLY: "A team-mate.",
    ObjectKind.SPELL: "A missile or ground effect, even yours.",
    ObjectKind.THREAT: "An enemy's missile or ground effect.",
}

NEGATION, CONJUNCTION, RESET = "! TEST", "TEST and TEST", "Reset and ACTION"
JOINERS = {
    NEGATION: "The test does not hold.",
    CONJUNCTION: "Both hold.",
    RESET: "First restarts the marks that the condition tests.",
}


def reference() -> dict[str, dict[str, str]]:
    """Under each heading, what to write and what it means."""
    return {
        "Conditions": {form.wording: form.about for form in SENSES.values()}
        | {wording: JOINERS[wording] for wording in (NEGATION, CONJUNCTION)},
        "Actions": {form.wording: form.about for form in VERBS.values()} | {RESET: JOINERS[RESET]},
        "Directions": {word: DIRECTIONS.get(direction, "") for direction, word in DIRECTION.words.items()},
        "Objects": {word: THINGS.get(thing, "") for thing, word in OBJECT.words.items()},
    }
