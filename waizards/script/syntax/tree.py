"""The syntax tree of a script. Trees are immutable and compare by meaning, not by layout."""

from dataclasses import dataclass, field
from enum import IntEnum, auto

MOST_BLOCKS = 500
MOST_TESTS = 8
MARKS = 3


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


SCREEN_DIRECTIONS = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)


class ObjectKind(IntEnum):
    """What a wizard can look for; the manual calls these objects."""

    FLOOR = 0
    WALL = auto()
    EMPTY = auto()
    WAIZARD = auto()
    ENEMY = auto()
    ALLY = auto()
    SPELL = auto()
    THREAT = auto()


class Sense(IntEnum):
    TRUE = 0
    ELSE = auto()
    ALSO = auto()
    HEALTH = auto()
    MANA = auto()
    TIME_MARK = auto()
    RANDOM = auto()
    AT = auto()
    BESIDE = auto()
    THROUGH = auto()
    WITHIN = auto()
    ATTACKING = auto()
    MOVING = auto()
    BLEEDING = auto()
    BASIC_READY = auto()
    ULTIMATE_READY = auto()
    BASIC_REACHES = auto()
    ULTIMATE_REACHES = auto()


class Verb(IntEnum):
    # Replays store the numbers of the first four.
    NOTHING = 0
    MOVE = auto()
    BASIC = auto()
    ULTIMATE = auto()
    SET_MARK = auto()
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


CASTS = frozenset({Verb.BASIC, Verb.ULTIMATE})
CHANGES = frozenset({Verb.CHANGE_DIRECTION, Verb.CHANGE_MOVE, Verb.CHANGE_BASIC, Verb.CHANGE_ULTIMATE})
PLANNING_VERBS = CASTS | CHANGES | {Verb.NOTHING, Verb.MOVE}


@dataclass(frozen=True, slots=True)
class Check:
    """One test of a condition. Fields that its sense has no use for keep their defaults."""

    sense: Sense
    negated: bool = False
    thing: ObjectKind = ObjectKind.FLOOR
    direction: Direction = Direction.UP
    above: bool = False
    amount: int = 0
    mark: int = 1
    x: int = 0
    y: int = 0


@dataclass(frozen=True, slots=True)
class Action:
    """Fields that its verb has no use for keep their defaults."""

    verb: Verb
    direction: Direction = Direction.UP
    mark: int = 1
    reset: bool = False


@dataclass(frozen=True, slots=True)
class Block:
    """`else` and `also` are checks, which only ever stand first and are never negated."""

    checks: tuple[Check, ...]
    action: Action
    line: int = field(default=0, compare=False)
    last_line: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Loadout:
    """Names from the spellbook, in their main spelling."""

    basic: str = "FIREBALL"
    ultimate: str = "LASER_BEAM"
    passives: tuple[str, str] = ("NONE", "NONE")


@dataclass(frozen=True, slots=True)
class Script:
    loadout: Loadout = field(default_factory=Loadout)
    blocks: tuple[Block, ...] = ()
    # The text that it was read from, with the blocks as they were then. Use `printer.source_text`.
    origin: tuple[str, tuple[Block, ...]] | None = field(default=None, compare=False, repr=False)
