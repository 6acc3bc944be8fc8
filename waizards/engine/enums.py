"""Defines the enums in which the engine reports a match. Importing them compiles nothing.

Replays store these numbers, so add new members only at the end.
"""

from enum import IntEnum, IntFlag, auto

TICKS_PER_SECOND = 60
NOBODY = -1


class Motion(IntEnum):
    RESTING = 0
    WALKING = auto()
    TURNING_BACK = auto()
    SLIDING = auto()  # Knocked back.
    DASHING = auto()  # Dodging, or bouncing back from a fall.
    LEAPING = auto()


class Status(IntFlag):
    POISONED = auto()
    SLOWED = auto()
    SHIELDED = auto()
    FREE_BASICS = auto()
    BLEEDING = auto()
    LICH = auto()
    GONE = auto()
    CARRYING = auto()
    PARRYING = auto()
    MEDITATING = auto()


class Cause(IntEnum):
    """A cause says what dealt damage, or killed."""

    NONE = 0
    SPELL = auto()
    BUMP = auto()
    SLAM = auto()
    BURN = auto()
    POISON = auto()
    BLEED = auto()
    FALL = auto()


class EventKind(IntEnum):
    """An event happens to a `wizard` at a place. Each comment gives the other fields that its kind uses."""

    DECIDED = 0  # verb, direction; amount is the mana before the cost.
    CAST = auto()  # spell, direction; tiles, if it strikes at once.
    LANDED = auto()  # From a leap: spell, tiles.
    BURST = auto()  # A conjured wall, at its position: spell, tiles.
    SWEPT = auto()  # One of those tiles. The reader folds these into the event before them.
    MISSILE_HIT = auto()  # At the missile's position: spell, direction.
    MISSILE_ENDED = auto()  # On a wall or out of range, at the missile's position: spell, direction.
    BUMPED = auto()  # Turned back or stopped: direction; other, or nobody for a wall.
    HURT = auto()  # All of one tick's damage but the bleed: amount, cause, spell, other.
    ABSORBED = auto()  # By a shield or by mana: amount.
    PUSHED = auto()  # direction; amount is in tiles.
    BURNED = auto()  # Its fire lashed out at other.
    DODGED = auto()  # direction.
    VANISHED = auto()  # Jumped away from here, by a blink or a rescue.
    APPEARED = auto()  # The other end of that jump.
    BOUNCED = auto()  # Back from a fall: direction.
    DIED = auto()  # cause, spell; other gets the kill. A lich's status says that it fights on.
    CRUMBLED = auto()  # A lich's time is up, or it fell: cause.
    HELPED = auto()  # By an ally's spell: spell, other; amount is the health regained.
    CAPTURED = auto()  # A shrine or a flag, at its place.
    PICKED_UP = auto()  # An orb.
    DROPPED = auto()  # An orb, at the place where it lands.
    DELIVERED = auto()  # An orb, to its team's altar.
    RETURNED = auto()  # To a spawn, some time after its death.
    PARRIED = auto()  # spell; other is whose it was; direction is the way that it is sent back.


class ActionFailure(IntEnum):
    """A failure says why a block's action had no effect."""

    NONE = 0
    COOLDOWN = auto()  # The amount is in ticks.
    MANA = auto()  # The amount is the mana that is missing.
    NOTHING_TO_CANCEL = auto()
    NOBODY_TO_PICK = auto()


class StepOutcome(IntEnum):
    """An outcome says what became of one instruction in a traced decision."""

    NOT_RUN = 0
    FAILED = auto()  # A test that did not hold, or a figure about nobody.
    HELD = auto()
