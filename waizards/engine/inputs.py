"""What the engine is given and what it hands back, as records in its own units."""

from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from waizards.engine.records import Record, Row
from waizards.engine.units import COLUMNS, MOST_WIZARDS, TILES
from waizards.spellbook.spells import MOST_SPELLS

NO_SPELL = -1
NO_TILE = -1
ALL_SPAWNS = 2  # After the first team's and the second's.

Columns = Annotated[Row[int], COLUMNS]
"""A set of tiles: for each column, a bit for each row."""


class Form(IntEnum):
    """The spellbook's shapes, numbered. Those that fly come first."""

    MISSILE = 0
    SEEKER = auto()
    WAVE = auto()
    LINE = auto()
    CONE = auto()
    LEAP = auto()
    POOL = auto()
    WALL = auto()
    SHIELD = auto()
    FREE_BASICS = auto()


class Spell(Record):
    number: int
    form: int
    mana: int
    cooldown: int
    range: int
    width: int
    speed: int
    through_walls: int
    lasts: int
    damage: int
    flank_damage: int
    push: int
    slam_damage: int
    poison: int
    slow: int
    lingers: int


class Body(Record):
    """A wizard's two spells and its stacked traits."""

    basic: int
    ultimate: int
    health: int
    mana: int
    mana_gain: int
    mana_gain_when_hurt: int
    mana_per_wound: int
    speed: int
    speed_when_hurt: int
    power: int
    power_when_hurt: int
    haste: int
    armour: int
    walking_armour: int
    slam_armour: int
    poison_armour: int
    footing: int
    mana_shield: int
    mana_shield_price: int
    burn_damage: int
    burn_push: int
    burn_mana: int
    dodge_cooldown: int
    blink_cooldown: int
    blink_mana: int
    bounce_mana: int
    rescues: int
    rescue_cost: int
    undeath: int


class Instruction(Record):
    """A block is its checks, then its action. The fields are the syntax tree's."""

    word: int  # A check's sense, or an action's verb.
    checks_left: int  # From here to the block's action.
    negated: int
    thing: int
    direction: int
    above: int
    amount: int
    mark: int  # From 0.
    x: int
    y: int
    resets: int  # An action's: a bit for each mark to set first.
    fired: int  # Counted up on each action as matches are played,
    decided: int  # and likewise how often it gave the action that was carried out.


class Venue(Record):
    """A level, with the rules that are played by on it."""

    width: int
    height: int
    floor: Columns
    walls: Columns
    heart: Columns  # On each island, the floor that the bleed reaches last.
    floor_count: int
    floor_tiles: Annotated[Row[int], TILES, np.int16]
    spawn_counts: Annotated[Row[int], ALL_SPAWNS + 1]
    spawns: Annotated[Row[Row[int]], (ALL_SPAWNS + 1, MOST_WIZARDS), np.int16]
    bleed_from: int
    bleed_ticks: Annotated[Row[int], TILES, np.int16]
    spells: Annotated[Row[Spell], MOST_SPELLS]


class Entrant(Record):
    team: int
    body: int  # Its place among the bodies.
    code_from: int
    code_until: int
    spawn: int  # Or NO_TILE, to be dealt one of its side's.
    side: int


class Opening(IntEnum):
    AFRESH = 0
    RESUMED = auto()
    RELOADED = auto()


class Card(Record):
    """An order for some matches of one line-up."""

    opening: int
    venue: int
    entrants_from: int
    entrants_until: int
    seed: int
    first: int  # The first match's number, from which its own seed comes.
    matches: int
    last_tick: int


class Result(Record):
    winner: int  # A team, or NOBODY.
    ticks: int
    survivors: int
    wizard_ticks: int
    digest: int


class Fate(Record):
    """How one entrant fared."""

    health: int
    dealt: int
    taken: int
    kills: int
    died: int  # The tick, or 0.
    cause: int
    spell: int
