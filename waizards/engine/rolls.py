"""Short lists of wizards, which let a phase of the tick visit only those that it concerns."""

from waizards.engine.compiler import rule, unsigned
from waizards.engine.state import Roll, State, Wizard


@rule
def enrol(roll: Roll, wizard: Wizard) -> None:
    roll.numbers[roll.count] = wizard.number
    roll.count += 1


@rule
def strike_off(roll: Roll, wizard: Wizard) -> None:
    index = 0
    while roll.numbers[index] != wizard.number:
        index += 1
    roll.count -= 1
    roll.numbers[index] = roll.numbers[roll.count]


@rule
def called(state: State, roll: Roll, index: int) -> Wizard:
    return state.wizards[unsigned(roll.numbers[unsigned(index)])]


@rule
def trouble(state: State, wizard: Wizard) -> None:
    """Has the next damage and death phases look at this wizard."""
    if not wizard.troubled:
        wizard.troubled = True
        enrol(state.troubled, wizard)
