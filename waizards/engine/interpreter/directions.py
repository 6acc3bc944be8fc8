"""Turns a script's word for a direction into up, right, down or left."""

from waizards.engine.grid import turned
from waizards.engine.interpreter.targeting import (
    STAY,
    aim,
    away,
    behind,
    inward,
    lead,
    line,
    safe,
    same_as,
    toward,
)
from waizards.engine.jit import compiled, inlined, unsigned
from waizards.engine.random_draws import ALL_DIRECTIONS, Purpose, draw_direction
from waizards.engine.state import NO_DIRECTION, State, Wizard
from waizards.script.syntax.tree import SCREEN_DIRECTIONS, Direction, Subject

_DIRECTIONS = len(Direction)


@inlined
def resolve_direction(state: State, wizard: Wizard, word: int) -> int:
    return resolve_way(state, wizard, word) & ~STAY


@inlined
def resolve_way(state: State, wizard: Wizard, word: int) -> int:
    """Return the direction, with the STAY bit if a move that way should stand still."""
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
    if word == Direction.RANDOM:
        return _roll(state, wizard, ALL_DIRECTIONS)
    if word == Direction.UNTRIED:
        return _roll(state, wizard, ALL_DIRECTIONS & ~wizard.tried or ALL_DIRECTIONS)
    return _searched_way(state, wizard, word)


@compiled
def _searched_way(state: State, wizard: Wizard, word: int) -> int:
    """Return a way that takes a search. Each is kept until the decision ends or the target changes."""
    decision = state.decision
    while True:
        if word >= _DIRECTIONS or not decision.known_ways >> word & 1:
            way = _search(state, wizard, word)
            decision.ways[unsigned(word)] = way
            decision.known_ways |= 1 << word
        way = decision.ways[unsigned(word)]
        if way >= 0:
            return way
        word = ~way


@inlined
def _search(state: State, wizard: Wizard, word: int) -> int:  # noqa: C901
    has_picked = state.decision.has_picked
    if word == Direction.TOWARD:
        return same_as(Direction.TOWARD_TARGET if has_picked else Direction.TOWARD_ENEMY)
    if word == Direction.AIM:
        return same_as(Direction.AIM_TARGET if has_picked else Direction.AIM_ENEMY)
    if word == Direction.AWAY:
        return same_as(Direction.AWAY_TARGET if has_picked else Direction.AWAY_ENEMY)
    if word == Direction.TOWARD_ENEMY:
        return toward(state, wizard, Subject.ENEMY)
    if word == Direction.TOWARD_TARGET:
        return toward(state, wizard, Subject.TARGET)
    if word == Direction.TOWARD_ALLY:
        return toward(state, wizard, Subject.ALLY)
    if word == Direction.AIM_ENEMY:
        return aim(state, wizard, Subject.ENEMY, Direction.TOWARD_ENEMY)
    if word == Direction.AIM_TARGET:
        return aim(state, wizard, Subject.TARGET, Direction.TOWARD_TARGET)
    if word == Direction.AIM_ALLY:
        return aim(state, wizard, Subject.ALLY, Direction.TOWARD_ALLY)
    if word == Direction.AWAY_ENEMY:
        return away(state, wizard, Subject.ENEMY)
    if word == Direction.AWAY_TARGET:
        return away(state, wizard, Subject.TARGET)
    if word == Direction.AWAY_ALLY:
        return away(state, wizard, Subject.ALLY)
    if word == Direction.INWARD:
        return inward(state, wizard)
    if word == Direction.SAFE:
        return safe(state, wizard)
    if word == Direction.LEAD:
        return lead(state, wizard)
    if word == Direction.LINE:
        return line(state, wizard)
    if word == Direction.BEHIND:
        return behind(state, wizard)
    raise NotImplementedError("a direction has no case in the engine")


@compiled
def _roll(state: State, wizard: Wizard, options: int) -> int:
    state.decision.draws += 1
    return draw_direction(state, wizard.number, Purpose.SCRIPT, state.decision.draws, options)
