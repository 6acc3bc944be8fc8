"""The checks that a condition is made of."""

from waizards.engine.chance import Purpose, draw
from waizards.engine.compiler import rule
from waizards.engine.directions import resolve
from waizards.engine.grid import column_of, has_enemy, row_of
from waizards.engine.inputs import Form, Instruction, Spell
from waizards.engine.readiness import BASIC, ULTIMATE, is_ready, spell_of
from waizards.engine.senses import sees_along, sees_at, sees_within
from waizards.engine.shapes import cover
from waizards.engine.state import State, Wizard
from waizards.engine.units import TENTH
from waizards.engine.vector import current_verb
from waizards.engine.vitals import is_bleeding
from waizards.script.tree import Sense, Thing, Verb

SELF_SPELL_REACH = 4


@rule
def holds(state: State, wizard: Wizard, check: Instruction, above_fired: bool) -> bool:  # noqa: C901
    """One case for each sense, before any `!`."""
    sense = check.word
    if sense == Sense.TRUE:
        return True
    if sense == Sense.ELSE:
        return not above_fired
    if sense == Sense.ALSO:
        return above_fired
    if sense == Sense.HEALTH:
        return _compares(check, wizard.health * 100, wizard.body.health)
    if sense == Sense.MANA:
        return _compares(check, wizard.mana * 100, wizard.body.mana)
    if sense == Sense.TIME_MARK:
        return (state.tick - wizard.marks[check.mark] >= check.amount * TENTH) == check.above
    if sense == Sense.RANDOM:
        state.thought.draws += 1
        return _compares(check, draw(state, wizard.number, Purpose.SCRIPT, state.thought.draws, 100), 1)
    if sense == Sense.AT:
        return sees_at(state, wizard, check.thing, check.x, check.y)
    if sense == Sense.WITHIN:
        return sees_within(state, wizard, check.thing, check.amount)
    if sense == Sense.ATTACKING:
        return current_verb(state.thought) >= Verb.BASIC
    if sense == Sense.MOVING:
        return current_verb(state.thought) == Verb.MOVE
    if sense == Sense.BLEEDING:
        return is_bleeding(state, wizard)
    if sense == Sense.BASIC_READY:
        return is_ready(state, wizard, BASIC)
    if sense == Sense.ULTIMATE_READY:
        return is_ready(state, wizard, ULTIMATE)
    direction = resolve(state, wizard, check.direction)
    if sense == Sense.BESIDE:
        return sees_along(state, wizard, check.thing, direction, 1)
    if sense == Sense.THROUGH:
        return sees_along(state, wizard, check.thing, direction, check.amount // 10 + 1)
    verb = BASIC if sense == Sense.BASIC_REACHES else ULTIMATE
    return _reaches(state, wizard, spell_of(state, wizard, verb), direction)


@rule
def _compares(check: Instruction, figure: int, scale: int) -> bool:
    return figure > check.amount * scale if check.above else figure < check.amount * scale


@rule
def _reaches(state: State, wizard: Wizard, spell: Spell, direction: int) -> bool:
    if spell.form >= Form.SHIELD:
        return sees_within(state, wizard, Thing.ENEMY.value, SELF_SPELL_REACH)
    cover(state, wizard, spell, direction)
    reached = False
    for tile in state.covered[: state.covered_count]:
        reached |= has_enemy(state, wizard.team, tile)
        if state.thought.noted:
            state.notes[state.thought.block].looked[column_of(tile)] |= 1 << row_of(tile)
    return reached
