"""Runs the sixth phase of a tick, in which objectives change hands, the fallen return, and a match is won."""

from waizards.engine.constants import CAPTURE_TICKS, RETURN_TICKS, TENTH, TIME_LIMIT
from waizards.engine.enums import NOBODY, TICKS_PER_SECOND, EventKind, Motion
from waizards.engine.events import add_event, add_event_on_tile
from waizards.engine.forced_moves import any_free_tile
from waizards.engine.grid import add_tile, beside, has, has_enemy, is_free, remove_tile, wizard_on
from waizards.engine.inputs import NO_TILE
from waizards.engine.jit import compiled, inlined, not_inlined
from waizards.engine.match_setup import return_to_field
from waizards.engine.sleep import is_on_beat
from waizards.engine.state import Objective, State, Wizard
from waizards.levels.level import Mode


@inlined
def decide_victory(state: State) -> None:
    if state.level.mode == Mode.ELIMINATION:
        # A lone team has nobody to outlast, so it plays on until it is gone too.
        state.over = state.teams_left < min(state.team_count, 2)
    elif state.level.mode == Mode.FLAGS:
        _reach_flags(state)
    elif is_on_beat(state, TENTH):  # Nobody crosses a tile faster than this.
        _play_for_score(state)


@compiled
def winner(state: State) -> int:
    """Return the team that has won, or that leads on score, or else NOBODY."""
    if state.level.mode == Mode.ELIMINATION:
        for team in range(state.team_count if state.teams_left == 1 else 0):
            if state.team_living[team]:
                return team
        return NOBODY
    if state.level.mode == Mode.FLAGS:
        return 0 if state.scores[0] == state.level.winning_score else NOBODY
    # Of two level scores, the one that was reached first leads.
    lead = (state.scores[0] - state.scores[1]) * (TIME_LIMIT + 1) + state.scored_on[1] - state.scored_on[0]
    return NOBODY if lead == 0 else 0 if lead > 0 else 1


@not_inlined
def _reach_flags(state: State) -> None:
    """Give the first team each flag on which one of its wizards stands, about to decide."""
    for flag in state.objectives[: state.level.objective_count]:
        if flag.team == NOBODY and has(state.team_occupied[0], flag.tile):
            wizard = wizard_on(state, flag.tile)
            if wizard.motion == Motion.RESTING and state.tick >= wizard.next_decision:
                _capture(state, flag, wizard)
                _score(state, 0)
    state.over = state.scores[0] == state.level.winning_score or state.team_living[0] == 0


@not_inlined
def _play_for_score(state: State) -> None:
    for objective in state.objectives[: state.level.objective_count]:
        if state.level.mode == Mode.SHRINES:
            _tend_shrine(state, objective)
        else:
            _tend_orb(state, objective)
    if state.living < state.wizard_count:
        for wizard in state.wizards[: state.wizard_count]:
            if wizard.gone and state.tick >= wizard.result.died + RETURN_TICKS:
                _bring_back(state, wizard)
    state.over = (
        max(state.scores[0], state.scores[1]) >= state.level.winning_score or state.tick >= TIME_LIMIT
    )


@compiled
def _tend_shrine(state: State, shrine: Objective) -> None:
    if shrine.team != NOBODY and (state.tick - shrine.since) % TICKS_PER_SECOND == 0:
        _score(state, shrine.team)
    number = _lone_wizard_on(state, shrine.tile)
    if number == NOBODY or state.wizards[number].team == shrine.team:
        shrine.wizard, shrine.progress = NOBODY, 0
        return
    shrine.progress = shrine.progress + TENTH if number == shrine.wizard else 0
    shrine.wizard = number
    if shrine.progress >= CAPTURE_TICKS:
        _capture(state, shrine, state.wizards[number])


@compiled
def _lone_wizard_on(state: State, tile: int) -> int:
    """Return the living wizard on a tile, unless there is none or an enemy is next to it."""
    if not has(state.occupied, tile):
        return NOBODY
    wizard = wizard_on(state, tile)
    is_alone = not wizard.dead and wizard.motion != Motion.LEAPING
    for direction in range(4):
        is_alone &= not has_enemy(state, wizard.team, beside(tile, direction))
    return wizard.number if is_alone else NOBODY


@compiled
def _capture(state: State, objective: Objective, wizard: Wizard) -> None:
    objective.team, objective.since = wizard.team, state.tick
    objective.wizard, objective.progress = NOBODY, 0
    add_tile(state.held[wizard.team], objective.tile)
    remove_tile(state.held[1 - wizard.team], objective.tile)
    wizard.result.objectives += 1
    add_event_on_tile(state, EventKind.CAPTURED, wizard, objective.tile)


@compiled
def _tend_orb(state: State, orb: Objective) -> None:
    if orb.wizard == NOBODY:
        if has(state.occupied, orb.tile):
            wizard = wizard_on(state, orb.tile)
            if not (wizard.dead or wizard.carrying):
                orb.wizard, orb.team, wizard.carrying = wizard.number, wizard.team, True
                add_event(state, EventKind.PICKED_UP, wizard)
        return
    carrier = state.wizards[orb.wizard]
    if carrier.dead:
        # One that would drop into the void, or under a conjured wall, goes back to its place.
        orb.tile = carrier.position.tile if has(state.level.floor, carrier.position.tile) else orb.home
        add_event_on_tile(state, EventKind.DROPPED, carrier, orb.tile)
    elif has(state.level.altars[carrier.team], carrier.position.tile):
        orb.tile = orb.home
        carrier.result.objectives += 1
        _score(state, carrier.team)
        add_event(state, EventKind.DELIVERED, carrier)
    else:
        return
    orb.wizard, orb.team, carrier.carrying = NOBODY, NOBODY, False


@compiled
def _score(state: State, team: int) -> None:
    state.scores[team] += 1
    state.scored_on[team] = state.tick


@compiled
def _bring_back(state: State, wizard: Wizard) -> None:
    """Return a fallen wizard to its spawn, or to another of its side's. With none free, it waits."""
    tile = wizard.spawn
    if not is_free(state, tile):
        tile = any_free_tile(
            state, wizard, state.level.spawns[wizard.side][: state.level.spawn_counts[wizard.side]]
        )
    if tile != NO_TILE:
        return_to_field(state, wizard, tile)
        add_event(state, EventKind.RETURNED, wizard)
