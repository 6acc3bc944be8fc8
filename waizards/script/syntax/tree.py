"""Declares the syntax tree of a script. Trees are immutable and compare by meaning, not by layout.

A node's fields that its form has no use for keep their defaults. `forms.py` says which those are.
"""

from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple, Self

MARKS = 3
MOST_AURA = 3
LARGEST_NUMBER = 9999

# These limits bound the cost of one decision, and size the engine's arrays.
MOST_BLOCKS = 500  # For a wizard, with its routines written out wherever they are run; likewise the next two.
MOST_TESTS = 4000
MOST_ACTIONS = 1000
MOST_BLOCKS_IN_FILE = 2000
MOST_TESTS_IN_BLOCK = 16
MOST_ACTIONS_IN_BLOCK = 8
MOST_TERMS = 4  # In one sum.
MOST_NESTING = 8
MOST_NAMES = 16  # Of each kind.
MOST_MEMBERS = 32
LONGEST_NAME = 24


class Direction(IntEnum):
    # The four on screen come first and run clockwise, so that turning is arithmetic.
    UP = 0
    RIGHT = auto()
    DOWN = auto()
    LEFT = auto()
    FORWARD = auto()
    CLOCKWISE = auto()
    BACKWARD = auto()
    COUNTERCLOCKWISE = auto()
    FOCUSED = auto()
    RANDOM = auto()
    UNTRIED = auto()
    CURRENT = auto()
    TOWARD = auto()
    AIM = auto()
    AWAY = auto()
    INWARD = auto()
    SAFE = auto()
    LEAD = auto()
    LINE = auto()
    BEHIND = auto()
    TOWARD_TARGET = auto()
    TOWARD_ENEMY = auto()
    TOWARD_ALLY = auto()
    AIM_TARGET = auto()
    AIM_ENEMY = auto()
    AIM_ALLY = auto()
    AWAY_TARGET = auto()
    AWAY_ENEMY = auto()
    AWAY_ALLY = auto()
    TOWARD_SHRINE = auto()
    AIM_SHRINE = auto()
    AWAY_SHRINE = auto()
    TOWARD_HELD = auto()
    AIM_HELD = auto()
    AWAY_HELD = auto()
    TOWARD_ORB = auto()
    AIM_ORB = auto()
    AWAY_ORB = auto()
    TOWARD_ALTAR = auto()
    AIM_ALTAR = auto()
    AWAY_ALTAR = auto()


SCREEN_DIRECTIONS = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)


class ObjectKind(IntEnum):
    """An object is something that a wizard can look for on a tile."""

    FLOOR = 0
    WALL = auto()
    EMPTY = auto()
    WAIZARD = auto()
    ENEMY = auto()
    ALLY = auto()
    SPELL = auto()
    THREAT = auto()
    DANGER = auto()
    EXPOSED = auto()
    SHRINE = auto()
    HELD = auto()
    ORB = auto()
    ALTAR = auto()


class Subject(IntEnum):
    """A subject is the wizard that a test or a figure is about."""

    SELF = 0
    TARGET = auto()
    ENEMY = auto()
    ALLY = auto()


class Rank(IntEnum):
    """A rank is the order in which `Pick` prefers its candidates."""

    NEAREST = 0
    FURTHEST = auto()
    WEAKEST = auto()
    STRONGEST = auto()


class Relation(IntEnum):
    LESS = 0
    GREATER = auto()
    AT_MOST = auto()
    AT_LEAST = auto()
    EQUAL = auto()
    UNEQUAL = auto()


class Figure(IntEnum):
    """A figure is a number that a script can compare or store."""

    NUMBER = 0
    MEMORY = auto()
    SHARED = auto()
    HEALTH = auto()
    MANA = auto()
    AURA = auto()
    DISTANCE = auto()
    RANGE = auto()
    BASIC_WAIT = auto()
    ULTIMATE_WAIT = auto()
    PARRY_WAIT = auto()
    NEXT_DECISION = auto()
    COLUMN = auto()
    ROW = auto()
    TEAM_PLACE = auto()
    COUNT = auto()
    COUNT_WITHIN = auto()
    CLOCK = auto()
    SCORE = auto()
    RIVAL_SCORE = auto()
    TIME_MARK = auto()
    RANDOM = auto()


class Sense(IntEnum):
    """A sense is a kind of test."""

    TRUE = 0
    COMPARE = auto()
    STATE = auto()
    HERE = auto()
    AT = auto()
    BESIDE = auto()
    THROUGH = auto()
    WITHIN = auto()
    ALONG = auto()
    ATTACKING = auto()
    MOVING = auto()
    PICKED = auto()
    BASIC_REACHES = auto()
    ULTIMATE_REACHES = auto()
    BASIC_READY = auto()
    ULTIMATE_READY = auto()
    BLEEDING = auto()
    WALKING = auto()
    APPROACHING = auto()
    FACING_ME = auto()
    SHIELDED = auto()
    PARRYING = auto()
    MEDITATING = auto()
    POISONED = auto()
    SLOWED = auto()
    CARRYING = auto()
    HAS = auto()


class Verb(IntEnum):
    """A verb is a kind of action."""

    # Replays store the numbers of the first six.
    NOTHING = 0
    MOVE = auto()
    BASIC = auto()
    ULTIMATE = auto()
    PARRY = auto()
    MEDITATE = auto()
    SET_MARK = auto()
    RESET = auto()
    FOCUS = auto()
    CANCEL_NOTHING = auto()
    CANCEL_MOVE = auto()
    CANCEL_ATTACK = auto()
    CANCEL_MOVES = auto()
    CANCEL_ATTACKS = auto()
    CANCEL_ACTION = auto()
    CANCEL_ACTIONS = auto()
    CHANGE_DIRECTION = auto()
    CHANGE_MOVE = auto()
    CHANGE_BASIC = auto()
    CHANGE_ULTIMATE = auto()
    PICK = auto()
    PICK_WITHIN = auto()
    PICK_LAST = auto()
    PICK_CALLED = auto()
    CALL = auto()
    BECOME = auto()
    SET = auto()
    SET_SHARED = auto()
    RUN = auto()
    STOP = auto()


CASTS = frozenset({Verb.BASIC, Verb.ULTIMATE})
STANCES = frozenset({Verb.PARRY, Verb.MEDITATE})
CHANGES = frozenset({Verb.CHANGE_DIRECTION, Verb.CHANGE_MOVE, Verb.CHANGE_BASIC, Verb.CHANGE_ULTIMATE})
CANCELS = frozenset(verb for verb in Verb if verb.name.startswith("CANCEL"))
PICKS = frozenset(verb for verb in Verb if verb.name.startswith("PICK"))
PLANNING_VERBS = CASTS | STANCES | CHANGES | {Verb.NOTHING, Verb.MOVE}


class Link(IntEnum):
    """A link is the word that opens a block, and says how the block depends on those above it."""

    IF = 0
    ELIF = auto()
    ELSE = auto()
    ALSO = auto()


class Span(NamedTuple):
    """A span is a stretch of one line of the text, counted from 1. A node that was not parsed has line 0."""

    line: int = 0
    column: int = 0
    length: int = 0


@dataclass(frozen=True)
class Node:
    span: Span = field(default=Span(), compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Term(Node):
    """A term is one figure of a sum."""

    figure: Figure
    amount: int = 0
    subject: Subject = Subject.SELF
    thing: ObjectKind = ObjectKind.FLOOR
    mark: int = 1
    name: str = ""
    subtracted: bool = False


Sum = tuple[Term, ...]


@dataclass(frozen=True)
class Check(Node):
    """A check is one test of a condition."""

    sense: Sense
    thing: ObjectKind = ObjectKind.FLOOR
    direction: Direction = Direction.UP
    subject: Subject = Subject.SELF
    amount: int = 0
    x: int = 0
    y: int = 0
    name: str = ""
    left: Sum = ()
    relation: Relation = Relation.LESS
    right: Sum = ()


@dataclass(frozen=True)
class Not:
    inner: "Condition"


@dataclass(frozen=True)
class AllOf:
    """An `and` joins two or more conditions."""

    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class AnyOf:
    """An `or` joins two or more conditions."""

    parts: tuple["Condition", ...]


Condition = Check | Not | AllOf | AnyOf
ALWAYS = Check(Sense.TRUE)


@dataclass(frozen=True)
class Action(Node):
    verb: Verb
    direction: Direction = Direction.UP
    mark: int = 1
    name: str = ""
    value: Sum = ()
    rank: Rank = Rank.NEAREST
    thing: ObjectKind = ObjectKind.ENEMY
    amount: int = 0
    where: Condition | None = None


@dataclass(frozen=True)
class Block(Node):
    """A block has a condition and actions. A `when` has no actions, and the blocks inside it as its `body`.

    Only a bare `else` or `also` has no condition. The link of a `when` is IF or ELIF.
    """

    condition: Condition | None
    actions: tuple[Action, ...] = ()
    link: Link = Link.IF
    body: tuple["Block", ...] = ()
    last_line: int = field(default=0, compare=False, repr=False)  # Of a `when`, that of its `end`.

    @property
    def line(self) -> int:
        return self.span.line


@dataclass(frozen=True)
class Routine(Node):
    name: str
    blocks: tuple[Block, ...] = ()


@dataclass(frozen=True, slots=True)
class Loadout:
    """A loadout holds names from the spellbook, in their main spelling."""

    basic: str = "FIREBALL"
    ultimate: str = "LASER_BEAM"
    passives: tuple[str, str] = ("NONE", "NONE")


class Source(NamedTuple):
    """A source is the text that a script was read from, and which member of that text's team it is."""

    text: str
    member: int | None = None


@dataclass(frozen=True)
class Script(Node):
    """A script drives one wizard, or is a team. Names of states, memory and routines are in lower case.

    A team has `members` and no blocks, and its routines and names belong to every member. Each member has a
    `name`, its whole loadout, and what else its own section holds.
    """

    loadout: Loadout = field(default_factory=Loadout)
    blocks: tuple[Block, ...] = ()
    routines: tuple[Routine, ...] = ()
    states: tuple[str, ...] = ()
    memory: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()
    members: tuple["Script", ...] = ()
    name: str = ""
    # `replace` does not copy this, so a changed script never claims the old text.
    source: Source | None = field(default=None, init=False, compare=False, repr=False)

    @cached_property
    def wizards(self) -> tuple["Script", ...]:
        """Return a complete script for each member of a team, or else just this one."""
        return tuple(map(self._completed, range(len(self.members)))) or (self,)

    def with_source(self, source: Source | None) -> Self:
        script = replace(self)
        object.__setattr__(script, "source", source)
        return script

    def with_loadout(self, loadout: Loadout) -> Self:
        """Return the script with that loadout for every member. It keeps its source."""
        members = tuple(replace(member, loadout=loadout) for member in self.members)
        return replace(self, loadout=loadout, members=members).with_source(self.source)

    def _completed(self, index: int) -> "Script":
        member = self.members[index]
        return replace(
            member,
            routines=self.routines + member.routines,
            states=self.states + member.states,
            memory=self.memory + member.memory,
            shared=self.shared + member.shared,
        ).with_source(self.source and Source(self.source.text, index))
