"""Draws random tests, actions and loadouts from the language's own tables, so every form can arise.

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


def new_check(rng: Random) -> Check:
    """Never `else` or `also`."""
    sense = _drawn(rng, SENSES, _SENSE_ODDS)
    return Check(sense, rng.random() < NEGATED, **_fields(rng, SENSES[sense]))


def new_look(rng: Random, direction: Direction) -> Check:
    """A test that looks that way."""
    sense = rng.choice(_LOOKING)
    fields: dict[str, Any] = _fields(rng, SENSES[sense]) | {DIRECTION.field: direction}
    return Check(sense, rng.random() < NEGATED, **fields)


def new_action(rng: Random, reset: bool) -> Action:
    verb = _drawn(rng, VERBS, _VERB_ODDS)
    return Action(verb, reset=reset, **_fields(rng, VERBS[verb]))


def new_value(rng: Random, slot: Slot) -> Any:
    if slot in _SLOT_ODDS:
        return _drawn(rng, slot.words, _SLOT_ODDS[slot])
    value = random_value(rng, slot)
    return value // 10 * 10 if slot is REACH else value  # It counts in tens.


def random_value(rng: Random, slot: Slot) -> Any:
    return rng.choice(slot.usual if slot.usual and rng.random() >= UNUSUAL_VALUE else list(slot.words))


def random_loadout(rng: Random, spellbook: Spellbook) -> Loadout:
    return loadout_of([rng.choice(choices(header, spellbook)) for header in HEADERS])


def _fields(rng: Random, form: Form) -> dict[str, Any]:
    return {slot.field: new_value(rng, slot) for slot in form.slots}


def _drawn(rng: Random, words: Iterable[Any], odds: Mapping[Any, float]) -> Any:
    options = list(words)
    return rng.choices(options, [odds.get(word, 1) for word in options])[0]
