"""The whole state of a match, as one record. Nothing is allocated while it is played."""

from typing import Annotated

import numpy as np

from waizards.engine.inputs import Body, Columns, Fate, Venue
from waizards.engine.records import Record, Row
from waizards.engine.units import (
    COLUMNS,
    MOST_COVERED,
    MOST_EVENTS,
    MOST_MISSILES,
    MOST_PATCHES,
    MOST_WIZARDS,
    TILES,
)
from waizards.script.tree import MARKS, MOST_BLOCKS

NO_DIRECTION = -1


class Place(Record):
    """A tile, and how far from its centre along a heading: negative while arriving, then leaving."""

    tile: int
    heading: int
    offset: int


class Wizard(Record):
    number: int
    team: int
    place: Place
    motion: int
    speed: int
    alarm: int
    next_decision: int
    health: int
    mana: int
    facing: int

    focus: int
    marks: Annotated[Row[int], MARKS]
    tried: int  # A bit for each direction that was blocked since the last completed move.
    code_from: int
    code_until: int
    basic_ready: int  # Ticks, like every field that ends in ready or until.
    ultimate_ready: int
    casting: int  # The spell that it has just decided on.

    obstacle: int  # What turned it back on this tick.
    slide_left: int
    slam_damage: int  # If this slide is stopped.
    pusher: int
    leaping_until: int

    # What this tick has done to it so far; all of it lands together.
    troubled: bool
    wounds: int
    shove_x: int
    shove_y: int
    blame: int  # Who last hurt or pushed it,
    blamed_spell: int  # with what,
    cause: int  # and how.

    poison: int
    poisoned_until: int
    poisoner: int
    poison_spell: int
    slow: int
    slowed_until: int
    shielded_until: int
    free_basics_until: int
    dodge_ready: int
    blink_ready: int
    rescued: int
    lich_until: int
    dead: bool
    gone: bool  # Off the grid. A lich is dead, but not yet gone.

    entrant: int
    body: Body
    fate: Fate


class Missile(Record):
    place: Place
    serial: int
    spell: int
    caster: int
    team: int
    flown: int
    walls_left: int
    spent: bool  # A wave that has hit on this tile.


class Patch(Record):
    """A pool or a conjured wall."""

    tile: int
    spell: int
    caster: int
    team: int
    since: int
    until: int


class Choice(Record):
    """An entry of the action vector."""

    verb: int
    direction: int
    author: int  # The instruction that made it what it is.


class Thought(Record):
    """The decision being made."""

    noted: bool
    block: int
    draws: int
    toward: int  # These three take a search, so each is kept from its first mention.
    aim: int
    away: int
    depth: int
    vector: Annotated[Row[Choice], MOST_BLOCKS]


class Note(Record):
    """What one block did in the inspected wizard's latest decision."""

    fired: bool
    checks_run: int
    snag: int
    shortfall: int
    looked: Columns
    depth: int
    verbs: Annotated[Row[int], MOST_BLOCKS, np.int8]
    directions: Annotated[Row[int], MOST_BLOCKS, np.int8]


class Event(Record):
    kind: int
    tick: int
    wizard: int
    x: int
    y: int
    other: int
    spell: int
    direction: int
    amount: int
    cause: int
    verb: int


class Roll(Record):
    """Some of the wizards, by number."""

    count: int
    numbers: Annotated[Row[int], MOST_WIZARDS]


class State(Record):
    seed: int
    tick: int
    over: bool
    watched: bool
    inspected: int
    noted_on: int
    wizard_ticks: int
    wizard_count: int
    living: int
    liches: int
    team_count: int
    teams_left: int
    missile_count: int
    missiles_cast: int
    patch_count: int
    covered_count: int
    event_count: int

    present: Roll  # Shuffled by the seed, so that coming first favours no number, team or side.
    awake: Roll
    pressing: Roll  # Leaving a tile, and due to find out whether they may.
    troubled: Roll
    casters: Roll
    team_living: Annotated[Row[int], MOST_WIZARDS]
    wizards: Annotated[Row[Wizard], MOST_WIZARDS]
    blank_wizard: Wizard

    venue: Venue  # A copy: conjured walls change it.
    crowd: Columns
    team_crowds: Annotated[Row[Row[int]], (MOST_WIZARDS, COLUMNS)]
    holders: Annotated[Row[int], TILES, np.int16]  # Valid only under the crowd.
    spelled: Columns
    spells_on: Annotated[Row[int], TILES, np.int16]
    flood: Columns
    covered: Annotated[Row[int], MOST_COVERED]
    thought: Thought

    missiles: Annotated[Row[Missile], MOST_MISSILES]
    patches: Annotated[Row[Patch], MOST_PATCHES]
    team_spells_on: Annotated[Row[Row[int]], (MOST_WIZARDS, TILES), np.int16]

    # Written only for a watcher.
    fired: Annotated[Row[Row[int]], (MOST_WIZARDS, MOST_BLOCKS), np.int8]
    notes: Annotated[Row[Note], MOST_BLOCKS]
    events: Annotated[Row[Event], MOST_EVENTS]
