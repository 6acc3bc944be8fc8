"""Turns a script's word for a direction into up, right, down or left."""

from waizards.engine.grid import turned
from waizards.engine.interpreter.targeting import aim, away, inward, toward
from waizards.engine.jit import compiled
from waizards.engine.random_draws import ALL_DIRECTIONS, Purpose, draw_direction
from waizards.engine.state import NO_DIRECTION, State, Wizard
from waizards.script.syntax.tree import SCREEN_DIRECTIONS, Direction


@compiled
def resolve_direction(state: State, wizard: Wizard, word: int) -> int:
    decision = state.decision
    if word < len(SCREEN_DIRECTIONS):
        return word
    if word == Direction.FORWARD:
        return wizard.facing
    if word == Direction.CLOCKWISE:
        return turned(wizard.facing, 1)
    if word == Direction.BACKWARD:
        return turned(wizard.facing, 2)
    if word == Direction.COUNTERCLOCKWISE:
        return turned(wizard.facing, 3)
    if word == Direction.FOCUSED:
        return wizard.focus
    if word == Direction.CURRENT:
        current = decision.vector[decision.depth - 1].direction if decision.depth else NO_DIRECTION
        return wizard.facing if current == NO_DIRECTION else current
    if word == Direction.TOWARD:
        return toward(state, wizard)
    if word == Direction.AIM:
        return aim(state, wizard)
    if word == Direction.AWAY:
        return away(state, wizard)
    if word == Direction.INWARD:
        return inward(state, wizard)
    if word == Direction.RANDOM:
        return _roll(state, wizard, ALL_DIRECTIONS)
    if word == Direction.UNTRIED:
        return _roll(state, wizard, ALL_DIRECTIONS & ~wizard.tried or ALL_DIRECTIONS)
    raise NotImplementedError("a direction has no case in the engine")


@compiled
def _roll(state: State, wizard: Wizard, options: int) -> int:
    state.decision.draws += 1
    return draw_direction(state, wizard.number, Purpose.SCRIPT, state.decision.draws, options)
