"""Declares the records through which a learning environment drives its matches."""

from typing import Annotated

from waizards.engine.records import Array, Record

ACTIONS = 18
VIEW_RADIUS = 2
VIEW_SIDE = 2 * VIEW_RADIUS + 1

View = Annotated[Array[Array[float]], (VIEW_SIDE, VIEW_SIDE)]
"""A view holds 1 for each tile round the agent that has some object, by column and then by row."""

PerDirection = Annotated[Array[float], 4]


class SeenWizard(Record):
    """This is what can be sensed of any wizard. All of it is 0 if there is no such wizard."""

    present: float
    x: float
    y: float
    health: float
    mana: float
    basic_wait: float
    ultimate_wait: float
    next_decision: float
    facing_x: float
    facing_y: float
    step_x: float
    step_y: float
    walking: float
    bleeding: float
    shielded: float
    poisoned: float
    slowed: float
    carrying: float
    aura: float
    parry_wait: float
    parrying: float
    meditating: float


class SeenPlace(Record):
    present: float
    x: float
    y: float


class Observation(Record):
    """An observation is what one agent senses. Its users index it by position, so add only at the end."""

    me: SeenWizard
    enemy: SeenWizard
    ally: SeenWizard
    objective: SeenPlace
    altar: SeenPlace
    clock: float
    score: float
    rival_score: float
    enemies: float
    allies: float
    basic_reaches: PerDirection
    ultimate_reaches: PerDirection
    floor_at: View
    wall_at: View
    enemy_at: View
    ally_at: View
    danger_at: View


class AgentReport(Record):
    """A report says how the latest step went for one agent."""

    reward: float
    outcome: int  # Once the match has ended: 1 for a win and -1 for a loss. Otherwise 0.
    ready: int  # What will be ready at its next decision: 1 for its basic, 2 its ultimate and 4 its parry.
    damage_lead: int  # What it has dealt less what it has taken, so far.
    score_lead: int
    gone: bool
    terminated: bool
    truncated: bool


class Episode(Record):
    """An episode is one match of an environment."""

    number: int  # Its seed comes from this, and an odd one is played from the other side.
    steps: int
    ended: bool  # If so, the next step starts a new match.


class EpisodeSettings(Record):
    last_tick: int
    damage_reward: float
    score_reward: float
    verbs: Annotated[Array[int], ACTIONS]  # Of each action.
    directions: Annotated[Array[int], ACTIONS]
