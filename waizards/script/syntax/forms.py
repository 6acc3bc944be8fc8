"""The language's forms: how each test and action is worded, what it takes, and what it means.

The parser, the printer, the generator, messages and the in-game reference all work from these tables.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from waizards.script.syntax.tree import MARKS, Direction, ObjectKind, Sense, Verb


@dataclass(frozen=True, eq=False)
class Slot:
    """A word of a form that sets one field of its `Check` or `Action`."""

    field: str
    label: str  # Stands for the slot in the reference.
    words: Mapping[Any, str]  # Every legal value, and how it is written.
    usual: tuple[Any, ...] = ()  # The values most worth trying, where that is not all of them.

    @cached_property
    def values(self) -> dict[str, Any]:
        """By their words, in lower case."""
        return {word.lower(): value for value, word in self.words.items()}


class Form:
    def __init__(self, *parts: str | Slot, about: str) -> None:
        self.parts = parts
        self.about = about
        self.slots = tuple(part for part in parts if isinstance(part, Slot))
        self.wording = " ".join(part if isinstance(part, str) else part.label for part in parts)


def _number(field: str, label: str, lowest: int, usual: Iterable[int]) -> Slot:
    return Slot(field, label, {number: str(number) for number in range(lowest, 100)}, tuple(usual))


def _mark(stem: str) -> Slot:
    return Slot("mark", f"{stem}1", {mark: f"{stem}{mark}" for mark in range(1, MARKS + 1)})


DIRECTION = Slot("direction", "DIRECTION", {direction: direction.name.title() for direction in Direction})
OBJECT = Slot("thing", "OBJECT", {thing: thing.name for thing in ObjectKind})
COMPARISON = Slot("above", "<", {False: "<", True: ">"})
AMOUNT = _number("amount", "N", 0, range(5, 100, 5))
REACH = _number("amount", "N", 0, range(0, 100, 10))
DISTANCE = _number("amount", "N", 0, range(1, 9))
ACROSS = _number("x", "X", -99, range(-3, 4))
DOWNWARD = _number("y", "Y", -99, range(-3, 4))

LINKS = (Sense.ELSE, Sense.ALSO)
"""These stand in place of `if`."""

SENSES = {
    Sense.TRUE: Form("True", about="Always holds."),
    Sense.ELSE: Form("else", about="In place of if: the block above did not fire."),
    Sense.ALSO: Form("also", about="In place of if: the block above fired."),
    Sense.HEALTH: Form("Health", COMPARISON, AMOUNT, about="Health is below (or >, above) N percent."),
    Sense.MANA: Form("Mana", COMPARISON, AMOUNT, about="Mana is below (or >, above) N percent."),
    Sense.TIME_MARK: Form(
        _mark("TimeMark"),
        COMPARISON,
        AMOUNT,
        about="Mark 1, 2 or 3 is under (or >, at least) N tenths of a second old.",
    ),
    Sense.RANDOM: Form("Random", COMPARISON, AMOUNT, about="A roll of 0 to 99 is below (or >, above) N."),
    Sense.AT: Form(OBJECT, "at", ACROSS, DOWNWARD, about="One is X tiles to the right and Y down."),
    Sense.BESIDE: Form(OBJECT, DIRECTION, about="One is on the next tile that way."),
    Sense.THROUGH: Form(
        OBJECT, "through", DIRECTION, REACH, about="One is within N / 10 + 1 tiles that way, walls or not."
    ),
    Sense.WITHIN: Form(OBJECT, "within", DISTANCE, about="One is at most N tiles off, rows plus columns."),
    Sense.ATTACKING: Form("Attacking", about="The current action is a spell."),
    Sense.MOVING: Form("Moving", about="The current action is a move."),
    Sense.BLEEDING: Form("Bleeding", about="You stand in the bleed."),
    Sense.BASIC_READY: Form("BasicReady", about="The basic has cooled down and you can pay for it."),
    Sense.ULTIMATE_READY: Form("UltimateReady", about="The ultimate has cooled down and you can pay for it."),
    Sense.BASIC_REACHES: Form("BasicReaches", DIRECTION, about="The basic, cast that way, covers an enemy."),
    Sense.ULTIMATE_REACHES: Form(
        "UltimateReaches", DIRECTION, about="The ultimate, cast that way, covers an enemy."
    ),
}

VERBS = {
    Verb.NOTHING: Form("Do", "Nothing", about="Plans to stand still."),
    Verb.MOVE: Form("Move", DIRECTION, about="Plans a step."),
    Verb.BASIC: Form("Basic", DIRECTION, about="Plans the basic spell, if it is ready."),
    Verb.ULTIMATE: Form("Ultimate", DIRECTION, about="Plans the ultimate, if it is ready. Ult for short."),
    Verb.SET_MARK: Form(_mark("SetMark"), about="Restarts the clock of mark 1, 2 or 3."),
    Verb.FOCUS: Form("Focus", DIRECTION, about="Remembers a direction as Focused."),
    Verb.CANCEL_NOTHING: Form("Cancel", "Nothing", about="Drops the current action if it is Do Nothing."),
    Verb.CANCEL_MOVE: Form("Cancel", "Move", about="Drops the current action if it is a move."),
    Verb.CANCEL_ATTACK: Form("Cancel", "Attack", about="Drops the current action if it is a spell."),
    Verb.CANCEL_MOVES: Form("Cancel", "Moves", about="Drops every planned move."),
    Verb.CANCEL_ATTACKS: Form("Cancel", "Attacks", about="Drops every planned spell."),
    Verb.CANCEL_ACTION: Form("Cancel", "Action", about="Drops the current action."),
    Verb.CANCEL_ACTIONS: Form("Cancel", "Actions", about="Drops the last two actions."),
    Verb.CHANGE_DIRECTION: Form("Change", "Direction", DIRECTION, about="Turns the current action that way."),
    Verb.CHANGE_MOVE: Form("Change", "Move", about="Makes the current action a move."),
    Verb.CHANGE_BASIC: Form("Change", "Basic", about="Makes the current action the basic, if ready."),
    Verb.CHANGE_ULTIMATE: Form(
        "Change", "Ultimate", about="Makes the current action the ultimate, if ready."
    ),
}
