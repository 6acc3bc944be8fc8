"""Copies a match in progress, so that it can be played on many times with other random numbers."""

from waizards.engine.grid import count_spell
from waizards.engine.inputs import ShapeCode
from waizards.engine.jit import compiled
from waizards.engine.match_setup import clear_match
from waizards.engine.pathfinding import used_columns
from waizards.engine.state import State


@compiled
def branch_from(state: State, origin: State, seed: int) -> None:
    """Make the state a copy of another between two ticks, with a new seed. Only what is in use is copied."""
    clear_match(state)
    state.seed, state.tick, state.over, state.wizard_ticks = (
        seed,
        origin.tick,
        origin.over,
        origin.wizard_ticks,
    )
    state.wizard_count, state.living, state.liches = origin.wizard_count, origin.living, origin.liches
    state.team_count, state.teams_left = origin.team_count, origin.teams_left
    state.level, state.present, state.hit = origin.level, origin.present, origin.hit
    state.sliding_until = origin.sliding_until
    _copy_wizards(state, origin)
    _copy_spells(state, origin)
    for index in range(origin.level.objective_count):
        state.objectives[index] = origin.objectives[index]
    for team in range(2):
        state.scores[team], state.scored_on[team] = origin.scores[team], origin.scored_on[team]
        for column in range(used_columns(origin)):
            state.held[team][column] = origin.held[team][column]


@compiled
def _copy_wizards(state: State, origin: State) -> None:
    for column in range(used_columns(origin)):
        state.occupied[column] = origin.occupied[column]
    for team in range(origin.team_count):
        state.team_living[team], state.team_memories[team] = (
            origin.team_living[team],
            origin.team_memories[team],
        )
        for column in range(len(origin.team_occupied[team])):
            state.team_occupied[team][column] = origin.team_occupied[team][column]
    for number in range(origin.wizard_count):
        state.wizards[number], state.memories[number] = origin.wizards[number], origin.memories[number]
        if not origin.wizards[number].gone:
            state.occupants[origin.wizards[number].position.tile] = number


@compiled
def _copy_spells(state: State, origin: State) -> None:
    state.missile_count, state.missiles_cast = origin.missile_count, origin.missiles_cast
    state.ground_effect_count = origin.ground_effect_count
    for index, missile in enumerate(origin.missiles[: origin.missile_count]):
        state.missiles[index] = missile
        count_spell(state, missile.team, missile.position.tile, 1)
    for index, effect in enumerate(origin.ground_effects[: origin.ground_effect_count]):
        state.ground_effects[index] = effect
        if origin.level.spells[effect.spell].shape != ShapeCode.WALL:  # The level came with its walls.
            count_spell(state, effect.team, effect.tile, 1)
