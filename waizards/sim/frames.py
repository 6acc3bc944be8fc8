"""Declares what a watched match shows, as the plain data needed to draw it live or from a recording.

Places are in tiles, as floats: (4.0, 5.0) is the centre of column 4, row 5. Wizards are numbered in the
reading order of their spawns. Health and mana are whole points.
"""

from typing import Annotated

from msgspec import Meta, Struct

from waizards.engine.constants import (
    DECISION_TICKS,
    MOST_COVERED,
    MOST_GROUND_EFFECTS,
    MOST_MISSILES,
    RETURN_TICKS,
    TIME_LIMIT,
)
from waizards.engine.enums import NOBODY, TICKS_PER_SECOND, ActionFailure, Cause, EventKind, Motion, Status
from waizards.engine.packing import winning_score
from waizards.levels.level import MOST_COLUMNS, MOST_OBJECTIVES, MOST_SPAWNS, Level, Mode
from waizards.script.syntax.tree import LONGEST_NAME, MOST_AURA, Direction, Loadout, Verb

__all__ = [
    "DECISION_TICKS",
    "NOBODY",
    "RETURN_TICKS",
    "TICKS_PER_SECOND",
    "TIME_LIMIT",
    "ActionFailure",
    "Cause",
    "Event",
    "EventKind",
    "Frame",
    "GroundEffectView",
    "MatchScene",
    "MissileView",
    "Mode",
    "Motion",
    "ObjectiveView",
    "Status",
    "WizardIdentity",
    "WizardView",
    "winning_score",
]

# Limits are checked only when a recording is read, so that a forged one cannot upset the drawing.
Place = Annotated[float, Meta(ge=-4, le=MOST_COLUMNS + 4)]
WholePlace = Annotated[int, Meta(ge=-4, le=MOST_COLUMNS + 4)]
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Maximum = Annotated[int, Meta(ge=1, le=1_000_000)]
Number = Annotated[int, Meta(ge=0, lt=MOST_SPAWNS)]
Name = Annotated[str, Meta(max_length=1024)]


class WizardIdentity(Struct, frozen=True):
    """An identity is what stays the same about a wizard, until a reload."""

    name: Name
    look: str  # A campaign unit's silhouette, or "" for a plain wizard.
    stars: Annotated[int, Meta(ge=0, le=9)]
    team: Number
    loadout: Loadout


class MatchScene(Struct, frozen=True):
    level: Level
    bleed_ticks: tuple[tuple[int, ...], ...]  # By row: the tick on which the bleed covers each tile.
    players: tuple[WizardIdentity, ...]  # By wizard.

    @property
    def mode(self) -> Mode:
        """Return the mode that the level decides. A trial's flags are only in the frames."""
        return self.level.mode(len({player.team for player in self.players}))

    @property
    def winning_score(self) -> int:
        return winning_score(self.mode, len(self.level.objectives(self.mode)))


class WizardView(Struct, frozen=True, array_like=True):
    x: Place
    y: Place
    facing: Direction
    motion: Motion
    status: Count  # Bits of `Status`.
    health: Count
    max_health: Maximum
    mana: Count
    max_mana: Maximum
    basic_cooldown: Share  # The share still to wait, from 1 down to 0.
    ultimate_cooldown: Share
    leap: Share  # How far through a leap, from 0 to 1.
    state: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""  # Its script's present one.
    aura: Annotated[int, Meta(ge=0, le=MOST_AURA)] = 0


class MissileView(Struct, frozen=True, array_like=True):
    serial: Count  # The same from frame to frame.
    spell: str
    caster: Number
    x: Place
    y: Place
    direction: Direction


class GroundEffectView(Struct, frozen=True, array_like=True):
    """A ground effect is a pool or a conjured wall."""

    spell: str
    caster: Number
    x: WholePlace
    y: WholePlace
    is_wall: bool
    since: Count
    until: Count


class ObjectiveView(Struct, frozen=True, array_like=True):
    """An objective is a shrine, an orb or a trial's flag. A carried orb is where its carrier is."""

    x: Place
    y: Place
    team: Annotated[int, Meta(ge=NOBODY, le=1)]  # That holds or carries it.
    wizard: Annotated[int, Meta(ge=NOBODY, lt=MOST_SPAWNS)]  # That is taking or carrying it.
    progress: Share  # Of taking a shrine.
    since: Count  # The tick on which a shrine or a flag was last taken.


class Frame(Struct, frozen=True, array_like=True):
    tick: Count
    wizards: Annotated[tuple[WizardView, ...], Meta(max_length=MOST_SPAWNS)]  # Those that are gone too.
    missiles: Annotated[tuple[MissileView, ...], Meta(max_length=MOST_MISSILES)]
    ground_effects: Annotated[tuple[GroundEffectView, ...], Meta(max_length=MOST_GROUND_EFFECTS)]
    objectives: Annotated[tuple[ObjectiveView, ...], Meta(max_length=MOST_OBJECTIVES)] = ()
    scores: tuple[Count, Count] = (0, 0)


class Event(Struct, frozen=True, array_like=True):
    """An event is one thing that happened. `EventKind` says which fields each kind uses."""

    kind: EventKind
    tick: Count
    wizard: Number
    x: Place
    y: Place
    other: int = NOBODY
    spell: str = ""
    direction: Direction = Direction.UP
    amount: Count = 0
    cause: Cause = Cause.NONE
    verb: Verb = Verb.NOTHING
    tiles: Annotated[tuple[tuple[WholePlace, WholePlace], ...], Meta(max_length=MOST_COVERED)] = ()
