"""New tests, actions and loadouts. They come from the language's own tables, so every form can arise.

Some words come up more often than others; one that is not listed here has odds of 1.
"""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from waizards.script.syntax.forms import DIRECTION, LINKS, OBJECT, REACH, SENSES, VERBS, Form, Slot
from waizards.script.syntax.headers import HEADERS, choices, loadout_of
from waizards.script.syntax.tree import Action, Check, Direction, Loadout, ObjectKind, Sense, Verb
from waizards.spellbook.book import Spellbook

NEGATED = 0.2
UNUSUAL_VALUE = 0.1

_SENSE_ODDS = {Sense.THROUGH: 3, Sense.WITHIN: 3, Sense.BESIDE: 1.5, Sense.AT: 0.3, **dict.fromkeys(LINKS, 0)}
_VERB_ODDS = {Verb.MOVE: 24, Verb.BASIC: 9, Verb.ULTIMATE: 6, Verb.NOTHING: 3, Verb.CHANGE_DIRECTION: 2}
_SLOT_ODDS: dict[Slot, Mapping[Any, float]] = {
    # A side of the screen means something else from every spawn.
    DIRECTION: dict.fromkeys((Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT), 0.1)
    | dict.fromkeys((Direction.FOCUSED, Direction.RANDOM, Direction.UNTRIED), 0.3)
    | dict.fromkeys((Direction.CURRENT, Direction.BACKWARD), 0.5),
    OBJECT: {ObjectKind.ENEMY: 4, ObjectKind.THREAT: 4, ObjectKind.FLOOR: 2},
}
_LOOKING = [sense for sense, form in SENSES.items() if DIRECTION in form.slots]


def new_check(dice: Random) -> Check:
    """Never `else` or `also`."""
    sense = _drawn(dice, SENSES, _SENSE_ODDS)
    return Check(sense, dice.random() < NEGATED, **_fields(dice, SENSES[sense]))


def new_look(dice: Random, direction: Direction) -> Check:
    """A test that looks that way."""
    sense = dice.choice(_LOOKING)
    fields: dict[str, Any] = _fields(dice, SENSES[sense]) | {DIRECTION.field: direction}
    return Check(sense, dice.random() < NEGATED, **fields)


def new_action(dice: Random, reset: bool) -> Action:
    verb = _drawn(dice, VERBS, _VERB_ODDS)
    return Action(verb, reset=reset, **_fields(dice, VERBS[verb]))


def new_value(dice: Random, slot: Slot) -> Any:
    if slot in _SLOT_ODDS:
        return _drawn(dice, slot.words, _SLOT_ODDS[slot])
    value = random_value(dice, slot)
    return value // 10 * 10 if slot is REACH else value  # It counts in tens.


def random_value(dice: Random, slot: Slot) -> Any:
    return dice.choice(slot.usual if slot.usual and dice.random() >= UNUSUAL_VALUE else list(slot.words))


def random_loadout(dice: Random, spellbook: Spellbook) -> Loadout:
    return loadout_of([dice.choice(choices(header, spellbook)) for header in HEADERS])


def _fields(dice: Random, form: Form) -> dict[str, Any]:
    return {slot.field: new_value(dice, slot) for slot in form.slots}


def _drawn(dice: Random, words: Iterable[Any], odds: Mapping[Any, float]) -> Any:
    options = list(words)
    return dice.choices(options, [odds.get(word, 1) for word in options])[0]
