"""Describes actions that are given to a wizard from outside, in place of what its script decides."""

from msgspec import Struct

from waizards.script.syntax.tree import SCREEN_DIRECTIONS, Direction, Verb
from waizards.sim.decision_trace import Choice
from waizards.sim.frames import Count, Number

CHOICES: tuple[Choice, ...] = (
    (Verb.NOTHING, None),
    *(
        (verb, way)
        for verb in (Verb.MOVE, Verb.BASIC, Verb.ULTIMATE, Verb.PARRY)
        for way in SCREEN_DIRECTIONS
    ),
    (Verb.MEDITATE, None),
)
"""These are all that a wizard can do at a decision."""


class Override(Struct, frozen=True, array_like=True):
    """An override replaces the action of a wizard's first decision after that tick. Its script still runs.

    If the spell or parry that it names is not ready by then, the wizard stands still.
    """

    tick: Count
    wizard: Number
    verb: Verb
    direction: Direction | None
