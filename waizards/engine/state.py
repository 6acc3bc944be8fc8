"""Declares the whole state of a match as one record, so that nothing is allocated during play."""

from typing import Annotated

import numpy as np

from waizards.engine.constants import (
    CALENDAR_TICKS,
    COLUMNS,
    MOST_COVERED,
    MOST_EVENTS,
    MOST_GROUND_EFFECTS,
    MOST_MISSILES,
    MOST_WIZARDS,
    TILES,
)
from waizards.engine.inputs import PackedLevel, Stats, TileSet, TileSetPerTeam, WizardResult
from waizards.engine.records import Array, Record
from waizards.levels.level import MOST_OBJECTIVES
from waizards.script.syntax.tree import (
    MARKS,
    MOST_ACTIONS,
    MOST_BLOCKS,
    MOST_NAMES,
    MOST_NESTING,
    MOST_TERMS,
    MOST_TESTS,
    Direction,
)

NO_DIRECTION = -1
ONE = 1 << 24  # Figures are in these units, which are fine enough to tell any health from a whole percent.
CALLED = 0  # The name under which a team shares its called target, as that wizard's number plus 1.
MEMORY_SIZE = MOST_NAMES + 1
MOST_SEARCHES = 8  # For a path, in one decision. After these, a way is the step that ends nearest its goal.
TRACED_PLANS = 16
MOST_INSTRUCTIONS = (MOST_TESTS + MOST_ACTIONS) * (1 + 2 * MOST_TERMS) + 2 * MOST_BLOCKS + 3 * MOST_NAMES + 1


class Position(Record):
    """A position is a tile and an offset from its centre along a heading, negative while arriving.

    The offset is that of the tick `as_of`, and `up_to_date` moves it on. Its sign is never stale.
    """

    tile: int
    heading: int
    offset: int
    speed: int
    as_of: int


class Wizard(Record):
    number: int
    team: int
    position: Position
    motion: int
    wake_at: int
    wakes_to: int  # A `Milestone`.
    place: int  # In `State.present`.
    next_decision: int
    health: int
    mana: int
    facing: int
    aura: int
    stance: int  # A verb: Parry, Meditate or, for neither, Do Nothing.

    focus: int
    marks: Annotated[Array[int], MARKS]
    tried: int  # A bit for each direction that was blocked since the last completed move.
    code_from: int
    code_until: int
    basic_ready: int  # Ticks, like every field that ends in ready or until.
    ultimate_ready: int
    parry_ready: int
    team_place: int  # From 1.
    state: int  # The id of its present state, or 0.
    last_target: int
    has_override: bool  # An action from outside, which replaces that of its next decision.
    override_verb: int
    override_direction: int
    verb: int  # What it has just decided on,
    direction: int
    casting: int  # and the spell, if that is a cast.

    obstacle: int  # What turned it back on this tick.
    slide_left: int
    slam_damage: int  # If this slide is stopped.
    pusher: int
    leaping_until: int

    # What this tick has done to it so far; all of it lands together.
    was_hit: bool
    pending_damage: int
    push_x: int
    push_y: int
    last_attacker: int  # Who last hurt or pushed it,
    last_hit_spell: int  # with what,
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
    has_exploded: bool
    dead: bool
    gone: bool  # Off the grid. A lich is dead, but not yet gone.

    carrying: bool

    spawn: int
    side: int  # Which of the level's lists of spawns is its team's.
    fighter: int
    stats: Stats
    result: WizardResult


class Missile(Record):
    position: Position
    wake_at: int
    serial: int
    spell: int
    caster: int
    team: int
    last_offset: int  # Where its range ends, counted like its offset.
    walls_left: int
    spent: bool  # A wave that has hit on this tile.


class GroundEffect(Record):
    """A ground effect is a pool or a conjured wall."""

    tile: int
    spell: int
    caster: int
    team: int
    since: int
    until: int


class Objective(Record):
    """An objective is a shrine, an orb or a trial's flag."""

    home: int
    tile: int  # An orb's changes when it is dropped.
    team: int  # That holds or carries it, or NOBODY.
    wizard: int  # That is taking or carrying it, or NOBODY.
    progress: int  # Ticks for which that wizard has stood alone on a shrine.
    since: int  # The tick on which it was last taken.


class PlannedAction(Record):
    """A planned action is one entry of the action vector."""

    verb: int
    direction: int
    instruction: int  # The instruction that made it what it is.


class PendingDecision(Record):
    """A pending decision holds the work of the script that is being run."""

    traced: bool
    block: int
    draws: int
    last_fired: Annotated[Array[int], MOST_NESTING + 1]  # At each depth, the latest block that fired.

    target: int  # These three are found only when first mentioned.
    nearest_enemy: int
    nearest_ally: int
    has_picked: bool  # Some Pick found someone,
    found: bool  # and the latest did.

    known_ways: int  # A bit for each word for a direction whose way has been found.
    ways: Annotated[Array[int], len(Direction)]
    danger_radius: int  # How far from the wizard `State.danger` has been worked out,
    exposed_radius: int  # and `State.exposed`.
    searches_left: int
    where_tests_left: int

    depth: int
    vector: Annotated[Array[PlannedAction], MOST_ACTIONS]


class BlockTrace(Record):
    """A trace says what one block did in the inspected wizard's latest decision."""

    failure: int
    verb: int  # Of the cast that failed.
    shortfall: int
    looked: TileSet
    depth: int  # Of the top of the action vector, as the block's last action left it; -1 if it had none.
    verbs: Annotated[Array[int], TRACED_PLANS, np.int8]
    directions: Annotated[Array[int], TRACED_PLANS, np.int8]


class StepTrace(Record):
    """A trace says what one instruction did in the inspected wizard's latest decision."""

    outcome: int
    value: int  # A term's, or the wizard that a Pick found.


class Memory(Record):
    """A memory holds whole numbers by the ids of their names. One that is not there is 0."""

    count: int
    names: Annotated[Array[int], MEMORY_SIZE]
    values: Annotated[Array[int], MEMORY_SIZE]
    priorities: Annotated[Array[int], MEMORY_SIZE]


class PackedEvent(Record):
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


class WizardList(Record):
    """A list holds some of the wizards, by number."""

    count: int
    numbers: Annotated[Array[int], MOST_WIZARDS]


class Calendar(Record):
    """A calendar says what is due on each of the coming ticks."""

    busy: int  # A bit for each slot on whose tick anything is due,
    next_busy: int  # and the first such tick.
    # For each slot, a bit for each place in `State.present`, in as many words as that takes.
    due: Annotated[Array[Array[int]], (MOST_WIZARDS // 64, CALENDAR_TICKS)]


class ViewerOutput(Record):
    """The output is written for a viewer. No rule reads it, so snapshots leave it out."""

    fired: Annotated[Array[Array[int]], (MOST_WIZARDS, MOST_BLOCKS), np.int8]
    traces: Annotated[Array[BlockTrace], MOST_BLOCKS]
    steps: Annotated[Array[StepTrace], MOST_INSTRUCTIONS]
    deciding_step: int  # The instruction whose plan was carried out, or -1.
    target: int
    targets: Annotated[Array[int], MOST_WIZARDS]  # Of each wizard's latest decision, while watched.
    events: Annotated[Array[PackedEvent], MOST_EVENTS]


class State(Record):
    seed: int
    tick: int
    over: bool
    watched: bool
    inspected: int
    traced_on: int
    wizard_ticks: int
    wizard_count: int
    living: int
    liches: int
    team_count: int
    teams_left: int
    missile_count: int
    missiles_cast: int
    ground_effect_count: int
    first_effect_ends: int  # No ground effect ends before this tick.
    covered_count: int
    event_count: int
    top_walking_speed: int  # That any of the wizards can reach.
    sliding_until: int  # Nobody is any faster after this tick.
    longest_reach: int  # Of any wizard's basic spell.
    poisoned_until: int  # Nobody is poisoned after this tick.
    missiles_wake_at: int  # The first of them.
    calendar: Calendar

    present: WizardList  # Shuffled by the seed, so that coming first favours no number, team or side.
    # Copies by place in `present`, from which those that are near are found quickly.
    present_tiles: Annotated[Array[int], MOST_WIZARDS, np.int32]
    present_teams: Annotated[Array[int], MOST_WIZARDS, np.int32]
    awake: WizardList
    leaving_tile: WizardList  # Leaving a tile, and due to find out whether they may.
    hit: WizardList  # Hurt, pushed or over the void on this tick.
    deciding: WizardList
    team_living: Annotated[Array[int], MOST_WIZARDS]
    wizards: Annotated[Array[Wizard], MOST_WIZARDS]
    blank_wizard: Wizard

    scores: Annotated[Array[int], 2]
    scored_on: Annotated[Array[int], 2]  # The tick of each team's latest point.
    objectives: Annotated[Array[Objective], MOST_OBJECTIVES]
    held: TileSetPerTeam

    level: PackedLevel  # A copy: conjured walls change it.
    occupied: TileSet
    team_occupied: Annotated[Array[Array[int]], (MOST_WIZARDS, COLUMNS)]
    occupants: Annotated[Array[int], TILES, np.int16]  # Valid only on occupied tiles.
    spell_tiles: TileSet
    spells_on: Annotated[Array[int], TILES, np.int16]

    # Working space, which means nothing from one tick to the next.
    decision: PendingDecision
    goals: TileSet
    free_ground: TileSet
    nearest_goals: TileSet
    floods: Annotated[Array[Array[int]], (2, COLUMNS + 1)]  # Each step spreads from one to the other.
    danger: TileSet
    danger_ticks: Annotated[Array[int], TILES, np.int16]
    exposed: TileSet
    covered: Annotated[Array[int], MOST_COVERED]

    memories: Annotated[Array[Memory], MOST_WIZARDS]
    team_memories: Annotated[Array[Memory], MOST_WIZARDS]
    shared_writes: Annotated[Array[Memory], MOST_WIZARDS]  # Each wizard's, until its team is shown them.

    missiles: Annotated[Array[Missile], MOST_MISSILES]
    ground_effects: Annotated[Array[GroundEffect], MOST_GROUND_EFFECTS]
    team_spells_on: Annotated[Array[Array[int]], (MOST_WIZARDS, TILES), np.int16]
    output: ViewerOutput
