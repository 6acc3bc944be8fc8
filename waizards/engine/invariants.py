"""What is true after every tick. Checked only in a debug run."""

from waizards.engine.compiler import rule
from waizards.engine.grid import column_of, has, holder, is_near_level, row_of
from waizards.engine.rolls import called
from waizards.engine.state import State, Wizard
from waizards.engine.terms import Motion
from waizards.engine.units import HALFWAY


@rule
def check_invariants(state: State) -> None:
    living = 0
    for index in range(state.present.count):
        wizard = called(state, state.present, index)
        _check_wizard(state, wizard)
        living += not wizard.dead
    assert living == state.living, "the living are miscounted"
    assert state.present.count == living + state.liches, "the liches are miscounted"
    held = 0
    for rows in state.crowd:
        while rows:
            held, rows = held + 1, rows & rows - 1
    assert held == state.present.count, "a tile is held by nobody"
    for missile in state.missiles[: state.missile_count]:
        assert state.team_spells_on[missile.team][missile.place.tile] > 0, "a missile is not on the grid"
        assert missile.walls_left >= 0, "a missile passed too many walls"


@rule
def _check_wizard(state: State, wizard: Wizard) -> None:
    tile = wizard.place.tile
    assert is_near_level(state, column_of(tile), row_of(tile)), "a wizard left the grid"
    assert has(state.team_crowds[wizard.team], tile), "a wizard holds no tile"
    assert holder(state, tile).number == wizard.number, "two wizards hold one tile"
    assert not has(state.venue.walls, tile), "a wizard is inside a wall"
    assert abs(wizard.place.offset) <= HALFWAY, "a wizard strayed from its tile"
    if wizard.motion == Motion.RESTING:
        assert wizard.place.offset == 0 and has(state.venue.floor, tile), "a wizard rests off the floor"
    assert wizard.health == 0 if wizard.dead else 0 < wizard.health <= wizard.body.health, "impossible health"
    assert 0 <= wizard.mana <= wizard.body.mana, "impossible mana"
