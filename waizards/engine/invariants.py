"""Asserts what must be true after every tick. Only a debug run calls it."""

from waizards.engine.constants import HALFWAY
from waizards.engine.enums import NOBODY, Motion
from waizards.engine.grid import column_of, has, is_near_level, row_of, up_to_date, wizard_on
from waizards.engine.jit import compiled
from waizards.engine.stances import NO_STANCE
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import wizard_in
from waizards.levels.level import Mode


@compiled
def check_invariants(state: State) -> None:
    living = 0
    for index in range(state.present.count):
        wizard = wizard_in(state, state.present, index)
        _check_wizard(state, wizard)
        living += not wizard.dead
    assert living == state.living, "the living are miscounted"
    assert state.present.count == living + state.liches, "the liches are miscounted"
    assert state.calendar.next_busy > state.tick, "a tick that is past was marked"
    assert state.calendar.next_busy == state.tick + 1 or not state.hit.count, "a hit would land late"
    carriers = 0
    for wizard in state.wizards[: state.wizard_count]:
        carriers += wizard.carrying
    for orb in state.objectives[: state.level.objective_count if state.level.mode == Mode.ORBS else 0]:
        carriers -= orb.wizard != NOBODY and state.wizards[orb.wizard].carrying
    assert carriers == 0, "a wizard carries no orb"
    held = 0
    for rows in state.occupied:
        while rows:
            held, rows = held + 1, rows & rows - 1
    assert held == state.present.count, "a tile is held by nobody"
    for missile in state.missiles[: state.missile_count]:
        assert state.team_spells_on[missile.team][missile.position.tile] > 0, "a missile is not on the grid"
        assert missile.walls_left >= 0, "a missile passed too many walls"


@compiled
def _check_wizard(state: State, wizard: Wizard) -> None:
    tile = wizard.position.tile
    assert is_near_level(state, column_of(tile), row_of(tile)), "a wizard left the grid"
    assert state.present_tiles[wizard.place] == tile, "the copy of a wizard's tile is stale"
    assert has(state.team_occupied[wizard.team], tile), "a wizard holds no tile"
    assert wizard_on(state, tile).number == wizard.number, "two wizards hold one tile"
    assert not has(state.level.walls, tile), "a wizard is inside a wall"
    assert abs(up_to_date(state, wizard.position).offset) <= HALFWAY, "a wizard strayed from its tile"
    assert wizard.position.speed <= state.top_walking_speed or state.tick <= state.sliding_until, "too fast"
    if wizard.motion == Motion.RESTING:
        assert wizard.position.offset == 0 and has(state.level.floor, tile), "a wizard rests off the floor"
    assert wizard.health == 0 if wizard.dead else 0 < wizard.health <= wizard.stats.health, (
        "impossible health"
    )
    assert 0 <= wizard.mana <= wizard.stats.mana, "impossible mana"
    assert wizard.stance == NO_STANCE or wizard.motion == Motion.RESTING, "a wizard moves in a stance"
