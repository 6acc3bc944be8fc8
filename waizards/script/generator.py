"""Random pieces of script, which can reach every form of the language. The seed of `dice` fixes them."""

from random import Random
from typing import Any

from waizards.script.forms import LINKS, SENSES, VERBS, Form, Slot
from waizards.script.headers import HEADERS, choices, loadout_of
from waizards.script.tree import MOST_TESTS, Action, Block, Check, Loadout, Script, Sense, Verb
from waizards.spellbook.book import Spellbook

UNUSUAL_VALUE = 0.1
NEGATED = 0.2
LINKED = 0.15
ONE_MORE_TEST = 0.3
RESET = 0.5

_TESTS = [sense for sense in SENSES if sense not in LINKS]
# The actions that plan something are the ones that make a wizard do anything at all.
_VERB_WEIGHTS = [{Verb.MOVE: 10, Verb.BASIC: 8, Verb.ULTIMATE: 4}.get(verb, 1) for verb in VERBS]


def random_script(dice: Random, spellbook: Spellbook, most_blocks: int = 12) -> Script:
    blocks = tuple(random_block(dice) for _ in range(dice.randint(0, most_blocks)))
    return Script(random_loadout(dice, spellbook), blocks)


def random_loadout(dice: Random, spellbook: Spellbook) -> Loadout:
    return loadout_of([dice.choice(choices(header, spellbook)) for header in HEADERS])


def random_block(dice: Random) -> Block:
    checks = [Check(dice.choice(LINKS)) if dice.random() < LINKED else random_check(dice)]
    while len(checks) < MOST_TESTS and dice.random() < ONE_MORE_TEST:
        checks.append(random_check(dice))
    timed = any(check.sense is Sense.TIME_MARK for check in checks)
    return Block(tuple(checks), random_action(dice, reset=timed and dice.random() < RESET))


def random_check(dice: Random) -> Check:
    """Never `else` or `also`, so it may stand anywhere in a condition."""
    sense = dice.choice(_TESTS)
    return Check(sense, dice.random() < NEGATED, **_random_fields(dice, SENSES[sense]))


def random_action(dice: Random, reset: bool = False) -> Action:
    [verb] = dice.choices(list(VERBS), _VERB_WEIGHTS)
    return Action(verb, reset=reset, **_random_fields(dice, VERBS[verb]))


def random_value(dice: Random, slot: Slot) -> Any:
    return dice.choice(slot.usual if slot.usual and dice.random() >= UNUSUAL_VALUE else list(slot.words))


def _random_fields(dice: Random, form: Form) -> dict[str, Any]:
    return {slot.field: random_value(dice, slot) for slot in form.slots}
