"""Provides the engine's one entry point, for the window and batches alike. Importing it loads numba."""

from waizards.engine.branching import branch_from
from waizards.engine.grid import column_of, row_of
from waizards.engine.inputs import (
    MatchRequest,
    MatchResult,
    PackedFighter,
    PackedInstruction,
    PackedLevel,
    StartMode,
    Stats,
    WizardResult,
)
from waizards.engine.interpreter.danger import find_danger
from waizards.engine.jit import entry_point, not_inlined
from waizards.engine.match_setup import reload_scripts, start_match
from waizards.engine.pathfinding import FAR
from waizards.engine.phases.victory import winner
from waizards.engine.random_draws import hash_pair
from waizards.engine.records import Array
from waizards.engine.state import State
from waizards.engine.tick import play_until
from waizards.levels.level import Mode


@entry_point
def play(
    states: Array[State],
    origins: Array[State],
    requests: Array[MatchRequest],
    levels: Array[PackedLevel],
    fighters: Array[PackedFighter],
    stats: Array[Stats],
    code: Array[PackedInstruction],
    results: Array[MatchResult],
    wizard_results: Array[WizardResult],
) -> None:
    """Play each request's matches, filling in a result for each match and for each of its wizards."""
    state = states[0]
    played = written = 0
    for request in requests:
        lineup = fighters[request.fighters_from : request.fighters_until]
        for number in range(request.first, request.first + request.matches):
            seed = hash_pair(hash_pair(0, request.seed), number)
            if request.start == StartMode.NEW:
                start_match(state, seed, levels[request.level], lineup, stats, code)
            elif request.start == StartMode.BRANCHED:
                _branch(state, origins[0], request, seed)
            elif request.start == StartMode.RELOADED:
                reload_scripts(state, lineup, stats, code)
            elif request.start == StartMode.SURVEYED:
                state.decision.danger_radius = 0
                find_danger(state, state.wizards[request.wizard], FAR)
            play_until(state, code, request.last_tick)
            _write_results(state, results[played], wizard_results[written:])
            played, written = played + 1, written + len(lineup)


@not_inlined
def _branch(state: State, origin: State, request: MatchRequest, seed: int) -> None:
    branch_from(state, origin, seed)
    if request.has_override:
        wizard = state.wizards[request.wizard]
        wizard.has_override = True
        wizard.override_verb, wizard.override_direction = request.override_verb, request.override_direction


@not_inlined
def _write_results(state: State, result: MatchResult, wizard_results: Array[WizardResult]) -> None:
    result.ticks, result.survivors, result.wizard_ticks = state.tick, state.living, state.wizard_ticks
    result.winner, result.digest = winner(state), state.tick
    for team in range(2):
        result.scores[team] = state.scores[team]
        if state.level.mode != Mode.ELIMINATION:
            result.digest = hash_pair(result.digest, state.scores[team])
    for wizard in state.wizards[: state.wizard_count]:
        result.digest = hash_pair(
            hash_pair(result.digest, column_of(wizard.position.tile)), row_of(wizard.position.tile)
        )
        result.digest = hash_pair(hash_pair(result.digest, wizard.health), wizard.mana)
        wizard.result.health = wizard.health
        wizard_results[wizard.fighter] = wizard.result
