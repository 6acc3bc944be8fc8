"""Carries out `Pick`, which changes the target for the rest of a decision."""

from waizards.engine.enums import NOBODY
from waizards.engine.grid import distance
from waizards.engine.inputs import PackedInstruction
from waizards.engine.interpreter.conditions import holds
from waizards.engine.jit import compiled, not_inlined
from waizards.engine.pathfinding import FAR
from waizards.engine.records import Array
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import wizard_in
from waizards.script.syntax.tree import ObjectKind, Rank

_WORST = 1 << 62


@compiled
def take_target(state: State, wizard: Wizard, number: int) -> None:
    """Make that wizard the target, if it is someone else who is still on the field."""
    decision = state.decision
    decision.found = number not in (NOBODY, wizard.number) and not state.wizards[number].gone
    if decision.found and not (decision.has_picked and decision.target == number):
        decision.target, decision.has_picked, decision.known_ways = number, True, 0


@not_inlined
def best_candidate(state: State, wizard: Wizard, code: Array[PackedInstruction], at: int, reach: int) -> int:
    """Return the wizard that the `Pick` at that instruction prefers, or NOBODY."""
    pick, best, lowest = code[at], NOBODY, _WORST
    for index in range(state.present.count):
        other = wizard_in(state, state.present, index)
        away = distance(wizard.position.tile, other.position.tile)
        if (other.team == wizard.team) != (pick.thing == ObjectKind.ALLY) or not 0 < away <= reach:
            continue
        rank = _rank(pick.rank, other, away)
        if rank < lowest and (pick.next == 1 or _fits(state, wizard, code, at, other.number)):
            best, lowest = other.number, rank
    return best


@compiled
def _rank(rank: int, other: Wizard, away: int) -> int:
    """Return a number that is lower for a better candidate. A lich has no health to go by."""
    if rank == Rank.NEAREST:
        return away
    if rank == Rank.FURTHEST:
        return -away
    if rank == Rank.WEAKEST:
        return _WORST if other.dead else other.health * FAR + away
    if rank == Rank.STRONGEST:
        return _WORST if other.dead else -other.health * FAR + away
    raise NotImplementedError("a rank has no case in the engine")


@compiled
def _fits(state: State, wizard: Wizard, code: Array[PackedInstruction], pick: int, candidate: int) -> bool:
    """Return whether the `where` of a `Pick` holds with that candidate as the target."""
    decision = state.decision
    before = decision.target, decision.has_picked, decision.traced, decision.searches_left
    # Nothing searches for a path here, and the tests are counted, so that a crowd cannot make it slow.
    decision.target, decision.has_picked, decision.traced, decision.searches_left = candidate, True, False, 0
    decision.known_ways = 0
    at, accept = pick + 1, pick + code[pick].next - 1
    while at < accept and decision.where_tests_left > 0:
        decision.where_tests_left -= max(1, code[at].terms - 1)
        at += code[at].next if holds(state, wizard, code, at) else code[at].otherwise
    decision.target, decision.has_picked, decision.traced, decision.searches_left = before
    decision.known_ways = 0
    return at == accept
