"""Lists the language's forms: how each test, figure and action is worded, what it takes, and what it means.

The parser, the printer, completion, the handbook and mutation all work from these tables.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

from waizards.script.syntax.tree import (
    LARGEST_NUMBER,
    MARKS,
    MOST_AURA,
    Action,
    Check,
    Direction,
    Figure,
    ObjectKind,
    Rank,
    Relation,
    Sense,
    Subject,
    Term,
    Verb,
)


class NameKind(Enum):
    STATE = "state"
    MEMORY = "memory name"
    SHARED = "shared name"
    ROUTINE = "routine"
    LOADOUT = "spell or passive"


DECLARATIONS = {"States": NameKind.STATE, "Memory": NameKind.MEMORY, "Shared": NameKind.SHARED}
"""Each of these headers declares names, which go to the `Script` field of the same name in lower case."""

STRUCTURE_WORDS = ("if", "elif", "else", "also", "when", "end", "routine", "and", "or", "not", "where")


@dataclass(frozen=True, eq=False)
class Slot:
    """A slot is a part of a form that sets one field of its node."""

    field: str
    label: str  # Stands for the slot in the handbook.


@dataclass(frozen=True, eq=False)
class WordSlot(Slot):
    noun: str
    words: Mapping[Any, str]  # Every legal value, written as one word, two, or none.

    @cached_property
    def values(self) -> dict[str, Any]:
        """Return the values by their words, in lower case."""
        return {word.lower(): value for value, word in self.words.items()}

    @cached_property
    def second_words(self) -> dict[str, list[str]]:
        """Return what may follow each first word, such as "ALLY" after "toward"."""
        pairs = [words.split() for words in self.words.values() if " " in words]
        return {first.lower(): [end for start, end in pairs if start == first] for first, _ in pairs}


@dataclass(frozen=True, eq=False)
class NumberSlot(Slot):
    usual: range  # The values most worth trying.
    lowest: int = 0
    highest: int = LARGEST_NUMBER


@dataclass(frozen=True, eq=False)
class NameSlot(Slot):
    kind: NameKind


@dataclass(frozen=True, eq=False)
class SumSlot(Slot):
    """This slot takes figures joined by + and -."""


Part = str | Slot


class Form:
    def __init__(self, *parts: Part, about: str, usual: range = range(0), takes_where: bool = False) -> None:
        self.parts = parts
        self.about = about
        self.usual = usual  # For a figure, the numbers most worth comparing it with.
        self.takes_where = takes_where
        self.slots = tuple(part for part in parts if isinstance(part, Slot))
        labels = (part if isinstance(part, str) else part.label for part in parts)
        self.wording = " ".join(filter(None, labels))


def _mark(stem: str) -> WordSlot:
    return WordSlot("mark", f"{stem}1", "mark", {mark: f"{stem}{mark}" for mark in range(1, MARKS + 1)})


def _direction_words(direction: Direction) -> str:
    way, _, goal = direction.name.partition("_")
    return f"{way.title()} {'Target' if goal == 'TARGET' else goal}".rstrip()


DIRECTION = WordSlot("direction", "DIRECTION", "direction", {way: _direction_words(way) for way in Direction})
OBJECT = WordSlot("thing", "OBJECT", "object", {thing: thing.name for thing in ObjectKind})
SIDE = WordSlot("thing", "ENEMY|ALLY", "side", {ObjectKind.ENEMY: "ENEMY", ObjectKind.ALLY: "ALLY"})
RANK = WordSlot("rank", "RANK", "rank", {rank: rank.name.title() for rank in Rank})
SUBJECT = WordSlot(
    "subject",
    "",
    "wizard",
    {Subject.SELF: "", Subject.TARGET: "Target", Subject.ENEMY: "ENEMY", Subject.ALLY: "ALLY"},
)
RELATION = WordSlot(
    "relation",
    "<",
    "comparison",
    {
        Relation.LESS: "<",
        Relation.GREATER: ">",
        Relation.AT_MOST: "<=",
        Relation.AT_LEAST: ">=",
        Relation.EQUAL: "=",
        Relation.UNEQUAL: "!=",
    },
)
NUMBER = NumberSlot("amount", "N", range(10), -LARGEST_NUMBER)  # A term keeps the sign apart from the amount.
TENS = NumberSlot("amount", "N", range(0, 100, 10))
TILES = NumberSlot("amount", "N", range(1, 9))
ACROSS = NumberSlot("x", "X", range(-3, 4), -LARGEST_NUMBER)
DOWNWARD = NumberSlot("y", "Y", range(-3, 4), -LARGEST_NUMBER)
STATE = NameSlot("name", "STATE", NameKind.STATE)
MEMORY = NameSlot("name", "NAME", NameKind.MEMORY)
SHARED = NameSlot("name", "SHARED_NAME", NameKind.SHARED)
ROUTINE = NameSlot("name", "ROUTINE", NameKind.ROUTINE)
SPELL_OR_PASSIVE = NameSlot("name", "SPELL_OR_PASSIVE", NameKind.LOADOUT)
LEFT, RIGHT, VALUE = (SumSlot(field, "FIGURE") for field in ("left", "right", "value"))

_PERCENT, _TENTHS, _FEW = range(5, 100, 5), range(0, 22, 2), range(6)

FIGURES = {
    Figure.NUMBER: Form(NUMBER, about=f"A whole number, up to {LARGEST_NUMBER}."),
    Figure.HEALTH: Form(SUBJECT, "Health", about="Health, in percent of its maximum.", usual=_PERCENT),
    Figure.MANA: Form(SUBJECT, "Mana", about="Mana, in percent of its maximum.", usual=_PERCENT),
    Figure.AURA: Form(
        SUBJECT,
        "Aura",
        about=f"From 0 to {MOST_AURA}. The higher aura deals more damage and takes less.",
        usual=range(1, MOST_AURA + 1),
    ),
    Figure.DISTANCE: Form(SUBJECT, "Distance", about="Rows plus columns from you.", usual=range(1, 10)),
    Figure.RANGE: Form(SUBJECT, "Range", about="Tiles that the basic reaches.", usual=range(1, 9)),
    Figure.BASIC_WAIT: Form(
        SUBJECT, "BasicWait", about="Tenths of a second until the basic has cooled down.", usual=_TENTHS
    ),
    Figure.ULTIMATE_WAIT: Form(
        SUBJECT,
        "UltimateWait",
        about="Tenths of a second until the ultimate has cooled down.",
        usual=range(0, 100, 10),
    ),
    Figure.PARRY_WAIT: Form(
        SUBJECT, "ParryWait", about="Tenths of a second until it can parry again.", usual=_TENTHS
    ),
    Figure.NEXT_DECISION: Form(
        SUBJECT, "NextDecision", about="Tenths of a second until the next decision.", usual=range(1, 6)
    ),
    Figure.COLUMN: Form(SUBJECT, "Column", about="The tile's column, from 0 at the left.", usual=range(16)),
    Figure.ROW: Form(SUBJECT, "Row", about="The tile's row, from 0 at the top.", usual=range(12)),
    Figure.TEAM_PLACE: Form(SUBJECT, "Number", about="The place in the team, from 1.", usual=range(1, 5)),
    Figure.COUNT: Form("Count", OBJECT, about="How many there are on the level.", usual=_FEW),
    Figure.COUNT_WITHIN: Form(
        "Count", OBJECT, "within", TILES, about="How many there are at most N tiles off.", usual=_FEW
    ),
    Figure.CLOCK: Form("Clock", about="Whole seconds since the start.", usual=range(5, 60, 5)),
    Figure.SCORE: Form("Score", about="Your team's score, in shrines or orbs.", usual=_FEW),
    Figure.RIVAL_SCORE: Form("RivalScore", about="The other team's score.", usual=_FEW),
    Figure.TIME_MARK: Form(
        _mark("TimeMark"), about="The age of mark 1, 2 or 3, in tenths of a second.", usual=_PERCENT
    ),
    Figure.RANDOM: Form("Random", about="A new roll of 0 to 99.", usual=_PERCENT),
    Figure.MEMORY: Form(MEMORY, about="A number of your own, declared by Memory:.", usual=_FEW),
    Figure.SHARED: Form(SHARED, about="A number of the whole team's, declared by Shared:.", usual=_FEW),
}

SENSES = {
    Sense.TRUE: Form("True", about="Always holds."),
    Sense.COMPARE: Form(LEFT, RELATION, RIGHT, about="Compares figures or sums, by < > <= >= = or !=."),
    Sense.STATE: Form(STATE, about="That is your present state."),
    Sense.HERE: Form(OBJECT, "Here", about="One is on your own tile."),
    Sense.BESIDE: Form(OBJECT, DIRECTION, about="One is on the next tile that way."),
    Sense.WITHIN: Form(OBJECT, "within", TILES, about="One is at most N tiles off, rows plus columns."),
    Sense.ALONG: Form(
        OBJECT, "within", TILES, DIRECTION, about="One is at most N tiles off that way, walls or not."
    ),
    Sense.AT: Form(OBJECT, "at", ACROSS, DOWNWARD, about="One is X tiles to the right and Y down."),
    Sense.THROUGH: Form(
        OBJECT, "through", DIRECTION, TENS, about="One is within N / 10 + 1 tiles that way, walls or not."
    ),
    Sense.ATTACKING: Form("Attacking", about="The current action is a spell."),
    Sense.MOVING: Form("Moving", about="The current action is a move."),
    Sense.PICKED: Form("Picked", about="The latest Pick found someone."),
    Sense.BASIC_REACHES: Form(
        "BasicReaches", DIRECTION, about="The basic, cast that way, covers one whom it is for."
    ),
    Sense.ULTIMATE_REACHES: Form(
        "UltimateReaches", DIRECTION, about="The ultimate, cast that way, covers one whom it is for."
    ),
    Sense.BASIC_READY: Form(SUBJECT, "BasicReady", about="The basic has cooled down and can be paid for."),
    Sense.ULTIMATE_READY: Form(
        SUBJECT, "UltimateReady", about="The ultimate has cooled down and can be paid for."
    ),
    Sense.BLEEDING: Form(SUBJECT, "Bleeding", about="It stands in the bleed."),
    Sense.WALKING: Form(SUBJECT, "Walking", about="It is taking a step."),
    Sense.APPROACHING: Form(
        SUBJECT, "Approaching", about="It is taking a step that brings it nearer to you."
    ),
    Sense.FACING_ME: Form(SUBJECT, "FacingMe", about="You are more in front of it than beside or behind it."),
    Sense.SHIELDED: Form(SUBJECT, "Shielded", about="A shield keeps all damage from it."),
    Sense.PARRYING: Form(SUBJECT, "Parrying", about="It will turn back a spell from the side that it faces."),
    Sense.MEDITATING: Form(SUBJECT, "Meditating", about="It is standing still to raise its aura."),
    Sense.POISONED: Form(SUBJECT, "Poisoned", about="It is poisoned."),
    Sense.SLOWED: Form(SUBJECT, "Slowed", about="It is slowed."),
    Sense.CARRYING: Form(SUBJECT, "Carrying", about="It carries an orb."),
    Sense.HAS: Form(SUBJECT, "has", SPELL_OR_PASSIVE, about="That is in its loadout."),
}

VERBS = {
    Verb.NOTHING: Form("Do", "Nothing", about="Plans to stand still."),
    Verb.MOVE: Form("Move", DIRECTION, about="Plans a step."),
    Verb.BASIC: Form("Basic", DIRECTION, about="Plans the basic spell, if it is ready."),
    Verb.ULTIMATE: Form("Ultimate", DIRECTION, about="Plans the ultimate, if it is ready. Ult for short."),
    Verb.PARRY: Form("Parry", DIRECTION, about="Plans to turn back a spell from that side, if it can parry."),
    Verb.MEDITATE: Form("Meditate", about="Plans to stand still and, if left unhurt, gain a level of aura."),
    Verb.STOP: Form("Stop", about="Ends this decision with the current action."),
    Verb.RUN: Form("Run", ROUTINE, about="Runs the blocks of that routine here."),
    Verb.PICK: Form(
        "Pick", RANK, SIDE, about="Targets the Nearest, Furthest, Weakest or Strongest.", takes_where=True
    ),
    Verb.PICK_WITHIN: Form(
        "Pick",
        RANK,
        SIDE,
        "within",
        TILES,
        about="Targets the one of that rank, at most N tiles off.",
        takes_where=True,
    ),
    Verb.PICK_LAST: Form("Pick", "Last", about="Takes up the target that your last decision ended with."),
    Verb.PICK_CALLED: Form("Pick", "Called", about="Takes up the target that your team last called."),
    Verb.CALL: Form("Call", about="Names your target to the team."),
    Verb.BECOME: Form("Become", STATE, about="Changes your state."),
    Verb.SET: Form("Set", MEMORY, "to", VALUE, about="Stores a figure or a sum."),
    Verb.SET_SHARED: Form(
        "Set", SHARED, "to", VALUE, about="Stores a number that the team sees from the next tick."
    ),
    Verb.SET_MARK: Form(_mark("SetMark"), about="Restarts the clock of mark 1, 2 or 3."),
    Verb.RESET: Form("Reset", about="Restarts the marks that this block's condition tests."),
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


def form_of(node: Check | Term | Action) -> Form:
    if isinstance(node, Check):
        return SENSES[node.sense]
    return FIGURES[node.figure] if isinstance(node, Term) else VERBS[node.verb]
