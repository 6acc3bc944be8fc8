"""What a watched match shows: plain data, all that is needed to draw it live or from a recording.

Places are in tiles, as floats: (4.0, 5.0) is the centre of column 4, row 5. Wizards are numbered in the
reading order of their spawns. Health and mana are whole points.
"""

from msgspec import Struct

from waizards.engine.terms import NOBODY, TICKS_PER_SECOND, Cause, Happening, Motion, Snag, Status
from waizards.levels.level import Level, Spot
from waizards.script.tree import Direction, Loadout, Verb

__all__ = [
    "NOBODY",
    "TICKS_PER_SECOND",
    "Cause",
    "Event",
    "Frame",
    "Happening",
    "MissileView",
    "Motion",
    "PatchView",
    "Player",
    "Snag",
    "Stage",
    "Status",
    "WizardView",
]


class Player(Struct, frozen=True):
    """What stays the same about a wizard, until a reload."""

    name: str
    look: str  # A campaign unit's silhouette, or "" for a plain wizard.
    stars: int
    team: int
    loadout: Loadout


class Stage(Struct, frozen=True):
    level: Level
    bleed_ticks: tuple[tuple[int, ...], ...]  # By row: the tick on which the bleed covers each tile.
    players: tuple[Player, ...]  # By wizard.


class WizardView(Struct, frozen=True, array_like=True):
    x: float
    y: float
    facing: Direction
    motion: Motion
    status: int  # Bits of `Status`.
    health: int
    max_health: int
    mana: int
    max_mana: int
    basic_cooldown: float  # The share still to wait, from 1 down to 0.
    ultimate_cooldown: float
    leap: float  # How far through a leap, from 0 to 1.


class MissileView(Struct, frozen=True, array_like=True):
    serial: int  # The same from frame to frame.
    spell: str
    caster: int
    x: float
    y: float
    direction: Direction


class PatchView(Struct, frozen=True, array_like=True):
    """A pool or a conjured wall."""

    spell: str
    caster: int
    x: int
    y: int
    is_wall: bool
    since: int
    until: int


class Frame(Struct, frozen=True, array_like=True):
    tick: int
    wizards: tuple[WizardView, ...]  # By wizard, those that are gone too.
    missiles: tuple[MissileView, ...]
    patches: tuple[PatchView, ...]


class Event(Struct, frozen=True, array_like=True):
    """`Happening` says which fields each kind uses."""

    kind: Happening
    tick: int
    wizard: int
    x: float
    y: float
    other: int = NOBODY
    spell: str = ""
    direction: Direction = Direction.UP
    amount: int = 0
    cause: Cause = Cause.NONE
    verb: Verb = Verb.NOTHING
    tiles: tuple[Spot, ...] = ()
