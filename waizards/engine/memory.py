"""Keeps what scripts remember: states, a wizard's own numbers, and those that its team shares.

A value is stored under the id of its name, so that different scripts can share it and a reload can keep it.
"""

from waizards.engine.constants import MOST_WIZARDS
from waizards.engine.inputs import PackedInstruction
from waizards.engine.jit import compiled
from waizards.engine.records import Array
from waizards.engine.state import CALLED, MEMORY_SIZE, Memory, State, Wizard
from waizards.script.compile import Op


@compiled
def read(memory: Memory, name: int, default: int) -> int:
    for index in range(memory.count):
        if memory.names[index] == name:
            return memory.values[index]
    return default


@compiled
def write(memory: Memory, name: int, value: int, priority: int) -> None:
    """Store a value, unless the one that is there was stored with a higher priority."""
    index = 0
    while index < memory.count and memory.names[index] != name:
        index += 1
    if index == MEMORY_SIZE or (index < memory.count and memory.priorities[index] > priority):
        return
    memory.count = max(memory.count, index + 1)
    memory.names[index], memory.values[index], memory.priorities[index] = name, value, priority


@compiled
def read_shared(state: State, wizard: Wizard, name: int) -> int:
    """Return the wizard's own write from this decision if there is one, and otherwise the team's value."""
    return read(state.shared_writes[wizard.number], name, read(state.team_memories[wizard.team], name, 0))


@compiled
def publish_shared(state: State, wizard: Wizard) -> None:
    """Show a wizard's writes to its team. Of two on one tick, the one from the lower Number stands."""
    writes, priority = state.shared_writes[wizard.number], (state.tick + 1) * MOST_WIZARDS - wizard.team_place
    for index in range(writes.count):
        write(state.team_memories[wizard.team], writes.names[index], writes.values[index], priority)
    writes.count = 0


@compiled
def keep_declared(state: State, wizard: Wizard, code: Array[PackedInstruction]) -> None:
    """Forget the numbers that the wizard's script does not declare. An undeclared state becomes the first."""
    memory = state.memories[wizard.number]
    for index in range(memory.count - 1, -1, -1):
        if not _declares(wizard, code, memory.names[index]):
            _forget(memory, index)
    if not _declares(wizard, code, wizard.state):
        has_states = wizard.code_from < wizard.code_until and code[wizard.code_from].op == Op.DECLARE
        wizard.state = code[wizard.code_from].name if has_states and code[wizard.code_from].word else 0


@compiled
def keep_declared_shared(state: State, team: int, code: Array[PackedInstruction]) -> None:
    """Forget the shared numbers that no script of the team declares."""
    memory = state.team_memories[team]
    for index in range(memory.count - 1, -1, -1):
        is_kept = memory.names[index] == CALLED
        for wizard in state.wizards[: state.wizard_count]:
            is_kept |= wizard.team == team and _declares(wizard, code, memory.names[index])
        if not is_kept:
            _forget(memory, index)


@compiled
def _declares(wizard: Wizard, code: Array[PackedInstruction], name: int) -> bool:
    at = wizard.code_from
    while at < wizard.code_until and code[at].op == Op.DECLARE:
        if code[at].name == name:
            return True
        at += 1
    return False


@compiled
def _forget(memory: Memory, index: int) -> None:
    memory.count -= 1
    memory.names[index], memory.values[index] = memory.names[memory.count], memory.values[memory.count]
    memory.priorities[index] = memory.priorities[memory.count]
