"""Running a script from top to bottom, which leaves its choices in the action vector."""

from waizards.engine.actions import apply
from waizards.engine.compiler import rule
from waizards.engine.conditions import holds
from waizards.engine.inputs import Instruction
from waizards.engine.records import Row
from waizards.engine.state import NO_DIRECTION, Note, State, Thought, Wizard
from waizards.engine.terms import Snag


@rule
def think(state: State, wizard: Wizard, code: Row[Instruction]) -> None:
    thought = state.thought
    thought.depth = thought.block = thought.draws = 0
    thought.toward = thought.aim = thought.away = NO_DIRECTION
    thought.noted = wizard.number == state.inspected
    if thought.noted:
        state.noted_on = state.tick
    fired = False
    start = wizard.code_from
    while start < wizard.code_until:
        if thought.noted:
            _open_note(state.notes[thought.block])
        at, action = start, start + code[start].checks_left
        above_fired, fired = fired, True
        while fired and at < action:
            fired = holds(state, wizard, code[at], above_fired) != code[at].negated
            at += 1
        if fired:
            code[action].fired += 1
            apply(state, wizard, code[action], action)
        if state.watched:
            state.fired[wizard.number][thought.block] = fired
        if thought.noted:
            _close_note(state.notes[thought.block], thought, fired, at - start)
        thought.block += 1
        start = action + 1


@rule
def _open_note(note: Note) -> None:
    note.snag, note.shortfall = Snag.NONE, 0
    note.looked.fill(0)


@rule
def _close_note(note: Note, thought: Thought, fired: bool, checks_run: int) -> None:
    note.fired, note.checks_run, note.depth = fired, checks_run, thought.depth
    for index in range(thought.depth):
        note.verbs[index] = thought.vector[index].verb
        note.directions[index] = thought.vector[index].direction
