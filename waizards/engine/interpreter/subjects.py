"""Finds the wizard that a word is about: the target, or the nearest enemy or ally."""

from waizards.engine.constants import MOST_WIZARDS
from waizards.engine.enums import NOBODY, Motion
from waizards.engine.grid import ahead, column_of, has, row_of
from waizards.engine.jit import compiled, inlined, narrow, not_inlined
from waizards.engine.pathfinding import FAR
from waizards.engine.state import State, Wizard
from waizards.script.syntax.tree import Subject

UNKNOWN = -2  # Not looked for yet in this decision.


@inlined
def subject_of(state: State, wizard: Wizard, subject: int) -> int:
    """Return that wizard's number, or NOBODY."""
    decision = state.decision
    if subject == Subject.SELF:
        return wizard.number
    if subject == Subject.TARGET and decision.target != UNKNOWN:
        return decision.target
    if subject == Subject.ALLY:
        if decision.nearest_ally == UNKNOWN:
            decision.nearest_ally = _nearest(state, wizard, subject)
        return decision.nearest_ally
    if subject in (Subject.ENEMY.value, Subject.TARGET.value):
        if decision.nearest_enemy == UNKNOWN:
            decision.nearest_enemy = _nearest(state, wizard, subject)
        return decision.nearest_enemy
    raise NotImplementedError("a subject has no case in the engine")


@compiled
def target_of(state: State, wizard: Wizard) -> int:
    return subject_of(state, wizard, Subject.TARGET.value)


@compiled
def next_tile(state: State, wizard: Wizard) -> int:
    """Return the tile that a wizard is stepping or sliding to, or else the one that it holds."""
    position = wizard.position
    is_leaving = wizard.motion != Motion.RESTING and wizard.motion != Motion.LEAPING and position.offset >= 0
    return ahead(position) if is_leaving and not has(state.level.walls, ahead(position)) else position.tile


@not_inlined
def _nearest(state: State, wizard: Wizard, subject: int) -> int:
    """Return the nearest ally or enemy. Ties go by the shuffled order of `present`, which favours no side."""
    column, row = narrow(column_of(wizard.position.tile)), narrow(row_of(wizard.position.tile))
    team, wants_ally = narrow(wizard.team), subject == Subject.ALLY
    least = narrow(FAR * MOST_WIZARDS)  # A distance and a place in one number, so that nothing branches.
    for place in range(narrow(state.present.count)):
        tile = state.present_tiles[place]
        x, y = narrow(narrow(column_of(tile)) - column), narrow(narrow(row_of(tile)) - row)
        away = narrow(abs(x) + abs(y))
        if ((state.present_teams[place] == team) == wants_ally) & (away != 0):
            least = min(least, narrow(narrow(away * MOST_WIZARDS) + narrow(place)))
    return NOBODY if least == FAR * MOST_WIZARDS else state.present.numbers[least % MOST_WIZARDS]
