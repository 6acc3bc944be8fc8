"""Evaluates the checks that a condition is made of."""

from waizards.engine.constants import TENTH
from waizards.engine.grid import column_of, has_enemy, row_of
from waizards.engine.health_and_mana import is_bleeding
from waizards.engine.inputs import Instruction, PackedSpell, ShapeCode
from waizards.engine.interpreter.action_vector import current_verb
from waizards.engine.interpreter.directions import resolve_direction
from waizards.engine.interpreter.sight import sees_along, sees_at, sees_within
from waizards.engine.jit import compiled
from waizards.engine.random_draws import Purpose, draw
from waizards.engine.spells.cooldowns import BASIC, ULTIMATE, is_ready, spell_of
from waizards.engine.spells.shapes import list_covered_tiles
from waizards.engine.state import State, Wizard
from waizards.script.syntax.tree import ObjectKind, Sense, Verb

SELF_SPELL_REACH = 4


@compiled
def holds(state: State, wizard: Wizard, check: Instruction, above_fired: bool) -> bool:  # noqa: C901
    """Return whether a check holds, before any `!`."""
    sense = check.word
    if sense == Sense.TRUE:
        return True
    if sense == Sense.ELSE:
        return not above_fired
    if sense == Sense.ALSO:
        return above_fired
    if sense == Sense.HEALTH:
        return _compares(check, wizard.health * 100, wizard.stats.health)
    if sense == Sense.MANA:
        return _compares(check, wizard.mana * 100, wizard.stats.mana)
    if sense == Sense.TIME_MARK:
        return (state.tick - wizard.marks[check.mark] >= check.amount * TENTH) == check.above
    if sense == Sense.RANDOM:
        state.decision.draws += 1
        return _compares(check, draw(state, wizard.number, Purpose.SCRIPT, state.decision.draws, 100), 1)
    if sense == Sense.AT:
        return sees_at(state, wizard, check.thing, check.x, check.y)
    if sense == Sense.WITHIN:
        return sees_within(state, wizard, check.thing, check.amount)
    if sense == Sense.ATTACKING:
        return current_verb(state.decision) in (BASIC, ULTIMATE)
    if sense == Sense.MOVING:
        return current_verb(state.decision) == Verb.MOVE
    if sense == Sense.BLEEDING:
        return is_bleeding(state, wizard)
    if sense == Sense.BASIC_READY:
        return is_ready(state, wizard, BASIC)
    if sense == Sense.ULTIMATE_READY:
        return is_ready(state, wizard, ULTIMATE)
    direction = resolve_direction(state, wizard, check.direction)
    if sense == Sense.BESIDE:
        return sees_along(state, wizard, check.thing, direction, 1)
    if sense == Sense.THROUGH:
        return sees_along(state, wizard, check.thing, direction, check.amount // 10 + 1)
    if sense == Sense.BASIC_REACHES:
        return _reaches(state, wizard, spell_of(state, wizard, BASIC), direction)
    if sense == Sense.ULTIMATE_REACHES:
        return _reaches(state, wizard, spell_of(state, wizard, ULTIMATE), direction)
    raise NotImplementedError("a sense has no case in the engine")


@compiled
def _compares(check: Instruction, figure: int, scale: int) -> bool:
    return figure > check.amount * scale if check.above else figure < check.amount * scale


@compiled
def _reaches(state: State, wizard: Wizard, spell: PackedSpell, direction: int) -> bool:
    if spell.shape in (ShapeCode.SHIELD.value, ShapeCode.FREE_BASICS.value):
        return sees_within(state, wizard, ObjectKind.ENEMY.value, SELF_SPELL_REACH)
    list_covered_tiles(state, wizard, spell, direction)
    reached = False
    for tile in state.covered[: state.covered_count]:
        reached |= has_enemy(state, wizard.team, tile)
        if state.decision.traced:
            state.output.traces[state.decision.block].looked[column_of(tile)] |= 1 << row_of(tile)
    return reached
