"""Turns a script's word for a direction into up, right, down or left."""

from waizards.engine.grid import turned
from waizards.engine.interpreter.targeting import (
    STAY,
    TARGET,
    aim,
    away,
    behind,
    inward,
    lead,
    line,
    safe,
    toward,
)
from waizards.engine.jit import compiled, inlined
from waizards.engine.random_draws import ALL_DIRECTIONS, Purpose, draw_direction
from waizards.engine.state import NO_DIRECTION, State, Wizard
from waizards.script.syntax.tree import SCREEN_DIRECTIONS, Direction, ObjectKind

_DIRECTIONS = len(Direction)
_GOALS = {"TARGET": TARGET} | {thing.name: thing.value for thing in ObjectKind}
_WAYS_BY_GOAL = tuple(
    (goal, *(Direction[f"{way}_{name}"].value for way in ("TOWARD", "AIM", "AWAY")))
    for name, goal in _GOALS.items()
    if f"TOWARD_{name}" in Direction.__members__
)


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


@inlined
def _searched_way(state: State, wizard: Wizard, word: int) -> int:
    """Return a way that takes a search. Each is kept until the decision ends or the target changes."""
    decision = state.decision
    while True:
        word = _with_goal(word, decision.has_picked)
        if word >= _DIRECTIONS or not decision.known_ways >> word & 1:
            decision.ways[word] = _search(state, wizard, word)
            decision.known_ways |= 1 << word
        if decision.ways[word] >= 0:
            return decision.ways[word]
        word = ~decision.ways[word]


@inlined
def _with_goal(word: int, has_picked: bool) -> int:
    """Return the word that a bare Toward, Aim or Away stands for. Any other is left as it is."""
    if word == Direction.TOWARD:
        return Direction.TOWARD_TARGET.value if has_picked else Direction.TOWARD_ENEMY.value
    if word == Direction.AIM:
        return Direction.AIM_TARGET.value if has_picked else Direction.AIM_ENEMY.value
    if word == Direction.AWAY:
        return Direction.AWAY_TARGET.value if has_picked else Direction.AWAY_ENEMY.value
    return word


@compiled
def _search(state: State, wizard: Wizard, word: int) -> int:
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
    for goal, toward_it, aim_at_it, away_from_it in _WAYS_BY_GOAL:
        if word == toward_it:
            return toward(state, wizard, goal)
        if word == aim_at_it:
            return aim(state, wizard, goal, toward_it)
        if word == away_from_it:
            return away(state, wizard, goal)
    raise NotImplementedError("a direction has no case in the engine")


@compiled
def _roll(state: State, wizard: Wizard, options: int) -> int:
    state.decision.draws += 1
    return draw_direction(state, wizard.number, Purpose.SCRIPT, state.decision.draws, options)
