"""Works out the figures that scripts compare and store."""

from waizards.engine.constants import MARGIN, TENTH, TILE
from waizards.engine.enums import NOBODY, TICKS_PER_SECOND, Motion, StepOutcome
from waizards.engine.grid import column_of, distance, row_of, up_to_date
from waizards.engine.inputs import PackedInstruction
from waizards.engine.interpreter.sight import count_all, count_within
from waizards.engine.interpreter.subjects import subject_of
from waizards.engine.jit import compiled, inlined
from waizards.engine.memory import read, read_shared
from waizards.engine.random_draws import Purpose, draw
from waizards.engine.records import Array
from waizards.engine.spells.cooldowns import BASIC, ULTIMATE, spell_of, ticks_to_wait
from waizards.engine.spells.shapes import range_of
from waizards.engine.stances import PARRY
from waizards.engine.state import ONE, State, Wizard
from waizards.script.syntax.tree import Figure

NO_VALUE = -1 << 62  # A figure about nobody.


@inlined
def sum_after(state: State, wizard: Wizard, code: Array[PackedInstruction], at: int) -> int:
    """Return the sum of the terms that follow an instruction, in units of ONE, or NO_VALUE."""
    total = 0
    for index in range(at + 1, at + 1 + code[at].terms):
        term = code[index]
        value = term.amount * ONE if term.word == Figure.NUMBER else _value(state, wizard, term)
        if state.decision.traced:
            step = state.output.steps[index - wizard.code_from]
            step.outcome, step.value = StepOutcome.FAILED if value == NO_VALUE else StepOutcome.HELD, value
        if value == NO_VALUE:
            return NO_VALUE
        total += term.sign * value
    return total


@inlined
def _value(state: State, wizard: Wizard, term: PackedInstruction) -> int:
    number = subject_of(state, wizard, term.subject)
    if number == NOBODY:
        return NO_VALUE
    subject = state.wizards[number]
    if term.word == Figure.HEALTH:
        return subject.health * 100 * ONE // subject.stats.health
    if term.word == Figure.MANA:
        return subject.mana * 100 * ONE // subject.stats.mana
    return _whole_value(state, wizard, subject, term) * ONE


@inlined
def _whole_value(state: State, wizard: Wizard, subject: Wizard, term: PackedInstruction) -> int:  # noqa: C901
    figure = term.word
    if figure == Figure.TIME_MARK:
        return (state.tick - wizard.marks[term.mark]) // TENTH
    if figure == Figure.RANDOM:
        state.decision.draws += 1
        return draw(state, wizard.number, Purpose.SCRIPT, state.decision.draws, 100)
    if figure == Figure.DISTANCE:
        return distance(wizard.position.tile, subject.position.tile)
    if figure == Figure.AURA:
        return subject.aura
    if figure == Figure.RANGE:
        return range_of(spell_of(state, subject, BASIC))
    if figure == Figure.MEMORY:
        return read(state.memories[wizard.number], term.name, 0)
    if figure == Figure.SHARED:
        return read_shared(state, wizard, term.name)
    if figure == Figure.BASIC_WAIT:
        return _tenths(ticks_to_wait(state, subject, BASIC))
    if figure == Figure.ULTIMATE_WAIT:
        return _tenths(ticks_to_wait(state, subject, ULTIMATE))
    if figure == Figure.PARRY_WAIT:
        return _tenths(ticks_to_wait(state, subject, PARRY))
    if figure == Figure.NEXT_DECISION:
        return _tenths(ticks_to_decision(state, subject))
    if figure == Figure.COLUMN:
        return column_of(subject.position.tile) - MARGIN
    if figure == Figure.ROW:
        return row_of(subject.position.tile) - MARGIN
    if figure == Figure.TEAM_PLACE:
        return subject.team_place
    if figure == Figure.COUNT:
        return count_all(state, wizard, term.thing)
    if figure == Figure.COUNT_WITHIN:
        return count_within(state, wizard, term.thing, term.amount)
    if figure == Figure.CLOCK:
        return state.tick // TICKS_PER_SECOND
    if figure in (Figure.SCORE.value, Figure.RIVAL_SCORE.value):
        # Any more teams than two play for no score, and both are 0.
        return state.scores[wizard.team + (figure == Figure.RIVAL_SCORE) & 1]
    raise NotImplementedError("a figure has no case in the engine")


@compiled
def ticks_to_decision(state: State, wizard: Wizard) -> int:
    """Return how long it is until the wizard decides, unless something moves it first."""
    return max(wizard.next_decision - state.tick, _ticks_until_rest(state, wizard))


@compiled
def _tenths(ticks: int) -> int:
    """Round up, so that 0 means that there is no wait at all."""
    return (max(ticks, 0) + TENTH - 1) // TENTH


@compiled
def _ticks_until_rest(state: State, wizard: Wizard) -> int:
    if wizard.motion == Motion.RESTING:
        return 0
    if wizard.motion == Motion.LEAPING:
        return wizard.leaping_until - state.tick
    offset = up_to_date(state, wizard.position).offset
    tiles = max(wizard.slide_left, 1 if offset >= 0 else 0)
    return (tiles * TILE - offset + wizard.position.speed - 1) // wizard.position.speed
