"""Turning a script's word for a direction into up, right, down or left."""

from waizards.engine.chance import ALL_DIRECTIONS, Purpose, draw_direction
from waizards.engine.compiler import rule
from waizards.engine.grid import turned
from waizards.engine.state import NO_DIRECTION, State, Wizard
from waizards.engine.ways import aim, away, inward, toward
from waizards.script.tree import Direction


@rule
def resolve(state: State, wizard: Wizard, word: int) -> int:
    thought = state.thought
    if word <= Direction.LEFT:
        return word
    if word <= Direction.COUNTERCLOCKWISE:
        return turned(wizard.facing, word - Direction.FORWARD.value)
    if word == Direction.FOCUSED:
        return wizard.focus
    if word == Direction.CURRENT:
        current = thought.vector[thought.depth - 1].direction if thought.depth else NO_DIRECTION
        return wizard.facing if current == NO_DIRECTION else current
    if word == Direction.TOWARD:
        return toward(state, wizard)
    if word == Direction.AIM:
        return aim(state, wizard)
    if word == Direction.AWAY:
        return away(state, wizard)
    if word == Direction.INWARD:
        return inward(state, wizard)
    untried = ALL_DIRECTIONS & ~wizard.tried
    options = untried if word == Direction.UNTRIED and untried else ALL_DIRECTIONS
    thought.draws += 1
    return draw_direction(state, wizard.number, Purpose.SCRIPT, thought.draws, options)
