"""Random scripts, spread more evenly over the language than evolution's. The seed of `dice` fixes them."""

from random import Random
from typing import Any

from waizards.evolution.random_nodes import NEGATED, random_loadout, random_value
from waizards.script.syntax.forms import LINKS, SENSES, VERBS, Form
from waizards.script.syntax.tree import MOST_TESTS, Action, Block, Check, Script, Sense, Verb
from waizards.spellbook.book import Spellbook

LINKED = 0.15
ONE_MORE_TEST = 0.3
RESET = 0.5

_TESTS = [sense for sense in SENSES if sense not in LINKS]
# The actions that plan something are the ones that make a wizard do anything at all.
_VERB_WEIGHTS = [{Verb.MOVE: 10, Verb.BASIC: 8, Verb.ULTIMATE: 4}.get(verb, 1) for verb in VERBS]


def random_script(dice: Random, spellbook: Spellbook, most_blocks: int = 12) -> Script:
    blocks = tuple(random_block(dice) for _ in range(dice.randint(0, most_blocks)))
    return Script(random_loadout(dice, spellbook), blocks)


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


def _random_fields(dice: Random, form: Form) -> dict[str, Any]:
    return {slot.field: random_value(dice, slot) for slot in form.slots}
