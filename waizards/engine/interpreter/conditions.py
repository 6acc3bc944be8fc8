"""Evaluates the tests that a condition is made of."""

from waizards.engine.enums import NOBODY, Motion
from waizards.engine.grid import along_and_aside, column_of, has, row_of
from waizards.engine.health_and_mana import is_bleeding
from waizards.engine.inputs import PackedInstruction, PackedSpell
from waizards.engine.interpreter.action_vector import current_verb
from waizards.engine.interpreter.directions import resolve_direction
from waizards.engine.interpreter.figures import NO_VALUE, sum_after
from waizards.engine.interpreter.sight import sees_along, sees_at, sees_within, trace_look
from waizards.engine.interpreter.subjects import subject_of
from waizards.engine.jit import compiled, inlined
from waizards.engine.records import Array
from waizards.engine.spells.cooldowns import BASIC, ULTIMATE, is_ready, spell_of
from waizards.engine.spells.shapes import (
    furthest_reach,
    is_cast_on_self,
    is_support,
    list_covered_tiles,
    range_of,
)
from waizards.engine.stances import MEDITATE, PARRY
from waizards.engine.state import State, Wizard
from waizards.script.syntax.tree import ObjectKind, Relation, Sense, Verb


@inlined
def holds(state: State, wizard: Wizard, code: Array[PackedInstruction], at: int) -> bool:
    """Return whether the test at that instruction holds."""
    check = code[at]
    sense = check.word
    if sense == Sense.TRUE:
        return True
    if sense == Sense.COMPARE:
        difference = sum_after(state, wizard, code, at)
        return difference != NO_VALUE and _compares(difference, check.relation)
    if sense == Sense.STATE:
        return wizard.state == check.name
    if sense in (Sense.HERE.value, Sense.AT.value):
        return sees_at(state, wizard, check.thing, check.x, check.y)
    if sense == Sense.WITHIN:
        return sees_within(state, wizard, check.thing, check.amount)
    if sense in (Sense.BESIDE.value, Sense.ALONG.value, Sense.THROUGH.value):
        direction = resolve_direction(state, wizard, check.direction)
        return sees_along(state, wizard, check.thing, direction, check.amount)
    if sense in (Sense.BASIC_REACHES.value, Sense.ULTIMATE_REACHES.value):
        spell = spell_of(state, wizard, BASIC if sense == Sense.BASIC_REACHES else ULTIMATE)
        return reaches(state, wizard, spell, resolve_direction(state, wizard, check.direction))
    if sense == Sense.ATTACKING:
        return current_verb(state.decision) in (BASIC, ULTIMATE)
    if sense == Sense.MOVING:
        return current_verb(state.decision) == Verb.MOVE
    if sense == Sense.PICKED:
        return state.decision.found
    number = subject_of(state, wizard, check.subject)
    return number != NOBODY and _holds_of(state, wizard, state.wizards[number], check)


@inlined
def _holds_of(state: State, wizard: Wizard, subject: Wizard, check: PackedInstruction) -> bool:
    """Return whether a test that can be about any wizard holds of that one."""
    sense = check.word
    if sense == Sense.BASIC_READY:
        return is_ready(state, subject, BASIC)
    if sense == Sense.ULTIMATE_READY:
        return is_ready(state, subject, ULTIMATE)
    if sense == Sense.BLEEDING:
        return is_bleeding(state, subject)
    if sense == Sense.WALKING:
        return subject.motion == Motion.WALKING
    if sense == Sense.APPROACHING:
        along, _ = _seen_from(subject, subject.position.heading, wizard)
        # Past halfway it holds the tile that it is stepping to, and so has one tile less to come.
        return subject.motion == Motion.WALKING and along + (subject.position.offset < 0) > 0
    if sense == Sense.FACING_ME:
        along, aside = _seen_from(subject, subject.facing, wizard)
        return along > 0 and along >= aside
    if sense == Sense.SHIELDED:
        return state.tick < subject.shielded_until
    if sense == Sense.PARRYING:
        return subject.stance == PARRY
    if sense == Sense.MEDITATING:
        return subject.stance == MEDITATE
    if sense == Sense.POISONED:
        return state.tick < subject.poisoned_until
    if sense == Sense.SLOWED:
        return state.tick < subject.slowed_until
    if sense == Sense.CARRYING:
        return subject.carrying
    if sense == Sense.HAS:
        stats = subject.stats
        return check.name in (stats.basic_name, stats.ultimate_name, stats.passive1_name, stats.passive2_name)
    raise NotImplementedError("a sense has no case in the engine")


@inlined
def _compares(difference: int, relation: int) -> bool:
    if relation == Relation.LESS:
        return difference < 0
    if relation == Relation.GREATER:
        return difference > 0
    if relation == Relation.AT_MOST:
        return difference <= 0
    if relation == Relation.AT_LEAST:
        return difference >= 0
    return (difference == 0) == (relation == Relation.EQUAL)


@compiled
def _seen_from(viewer: Wizard, direction: int, other: Wizard) -> tuple[int, int]:
    """Return how many tiles the other wizard is ahead of the viewer in that direction, and how many aside."""
    x = column_of(other.position.tile) - column_of(viewer.position.tile)
    y = row_of(other.position.tile) - row_of(viewer.position.tile)
    return along_and_aside(x, y, direction)


@compiled
def reaches(state: State, wizard: Wizard, spell: PackedSpell, direction: int) -> bool:
    """Return whether the spell, cast that way, would cover an enemy, or an ally if it is a support spell."""
    if is_cast_on_self(spell):
        return sees_within(state, wizard, ObjectKind.ENEMY.value, range_of(spell))
    is_worth_listing = state.decision.traced or is_support(spell)
    if not (is_worth_listing or sees_within(state, wizard, ObjectKind.ENEMY.value, furthest_reach(spell))):
        return False
    list_covered_tiles(state, wizard, spell, wizard.position.tile, direction)
    covered, allies = state.covered[: state.covered_count], state.team_occupied[wizard.team]
    if state.decision.traced:
        for tile in covered:
            trace_look(state, column_of(tile), 1 << row_of(tile))
    for tile in covered:  # noqa: SIM110 (numba cannot compile `any`)
        if has(state.occupied, tile) and has(allies, tile) == is_support(spell):
            return True
    return False
