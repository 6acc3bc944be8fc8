"""Declares the records that the engine is given and hands back, in its own units."""

from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from waizards.engine.constants import COLUMNS, MOST_WIZARDS, TILES
from waizards.engine.records import Array, Record
from waizards.levels.level import MOST_OBJECTIVES
from waizards.spellbook.spells import MOST_SPELLS

NO_SPELL = -1
NO_TILE = -1
ALL_SPAWNS = 2  # After the first team's and the second's.

TileSet = Annotated[Array[int], COLUMNS + 1]
"""A set of tiles holds, for each column, a bit for each row."""

TileSetPerTeam = Annotated[Array[Array[int]], (2, COLUMNS + 1)]  # For the two that play for score.


class ShapeCode(IntEnum):
    """A code stands for the spellbook's `Shape` of the same name."""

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
    ALLY_LINE = auto()
    ALLY_ROUND = auto()


class PackedSpell(Record):
    number: int
    shape: int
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
    heal: int
    shield: int


class Stats(Record):
    """Stats are a wizard's two spells and the sum of its traits."""

    basic: int
    ultimate: int
    basic_name: int  # These four are ids, for `has`.
    ultimate_name: int
    passive1_name: int
    passive2_name: int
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
    push_power: int
    life_steal: int
    death_blast: int
    opening_shield: int
    opening_ultimate: int


class PackedInstruction(Record):
    """An instruction is one step of a script. `script/compile.py` makes them, and explains each op."""

    op: int
    word: int  # A sense, a figure or a verb.
    next: int  # How far on the next instruction is,
    otherwise: int  # and how far if this is a test that does not hold.
    block: int
    fires: int  # Whether coming here means that the block has fired.
    depth: int  # How many `when`s and routines the block is inside.
    terms: int  # How many follow this instruction.
    sign: int  # Of a term: 1 or -1.
    marks: int  # A bit for each mark that an action sets.
    name: int  # The id of a state, a memory, a spell or a passive.
    # These are the syntax tree's.
    thing: int
    direction: int
    subject: int
    amount: int  # For a look in a direction, always in tiles.
    relation: int
    rank: int
    mark: int  # From 0.
    x: int
    y: int
    fired: int  # Counted up where it `fires` as matches are played,
    decided: int  # and on each action, how often it was the one carried out.


class PackedLevel(Record):
    """A packed level holds the tiles, with the bleed and the spells that apply on them."""

    width: int
    height: int
    floor: TileSet
    walls: TileSet
    last_to_bleed: TileSet  # On each island, the floor that the bleed reaches last.
    floor_count: int
    floor_tiles: Annotated[Array[int], TILES, np.int16]
    spawn_counts: Annotated[Array[int], ALL_SPAWNS + 1]
    spawns: Annotated[Array[Array[int]], (ALL_SPAWNS + 1, MOST_WIZARDS), np.int16]
    mode: int
    winning_score: int
    objective_count: int
    objective_tiles: Annotated[Array[int], MOST_OBJECTIVES]
    shrines: TileSet
    altars: TileSetPerTeam
    bleed_from: int
    bleed_ticks: Annotated[Array[int], TILES, np.int16]
    spells: Annotated[Array[PackedSpell], MOST_SPELLS]


class PackedFighter(Record):
    team: int
    stats: int  # Its index in the array of stats.
    code_from: int
    code_until: int
    spawn: int  # Or NO_TILE, to be dealt one of its side's.
    side: int
    in_formation: int  # Whether its team's spawns are dealt in order, the first nearest the enemy.


class StartMode(IntEnum):
    NEW = 0
    RESUMED = auto()
    RELOADED = auto()
    BRANCHED = auto()  # From a copy of another match, with new random numbers.
    SURVEYED = auto()  # Resumed, after filling in the tiles that are DANGER for the request's `wizard`.


class MatchRequest(Record):
    """A request asks for some matches of one line-up."""

    start: int
    level: int
    fighters_from: int
    fighters_until: int
    seed: int
    first: int  # The first match's number, from which its own seed comes.
    matches: int
    last_tick: int
    wizard: int  # The one that is surveyed, or overridden.
    has_override: int  # In a branch: whether that wizard is given an action from outside.
    override_verb: int
    override_direction: int


class MatchResult(Record):
    winner: int  # A team, or NOBODY.
    ticks: int
    survivors: int
    wizard_ticks: int
    scores: Annotated[Array[int], 2]
    digest: int


class WizardResult(Record):
    """A result says how one wizard fared in one match."""

    health: int
    dealt: int
    taken: int
    kills: int
    deaths: int
    healed: int  # Health given to allies.
    regained: int  # Health got back, by healing or by returning to the field.
    objectives: int  # Shrines or flags taken, and orbs delivered.
    died: int  # The tick, or 0 if it is alive.
    cause: int
    spell: int
