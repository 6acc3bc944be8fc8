"""Keeps short lists of wizards, so that a phase of the tick visits only those that it concerns."""

from waizards.engine.jit import compiled
from waizards.engine.state import State, Wizard, WizardList


@compiled
def add_to_list(members: WizardList, wizard: Wizard) -> None:
    members.numbers[members.count] = wizard.number
    members.count += 1


@compiled
def remove_from_list(members: WizardList, wizard: Wizard) -> None:
    index = 0
    while members.numbers[index] != wizard.number:
        index += 1
    members.count -= 1
    members.numbers[index] = members.numbers[members.count]


@compiled
def wizard_in(state: State, members: WizardList, index: int) -> Wizard:
    return state.wizards[members.numbers[index]]


@compiled
def mark_as_hit(state: State, wizard: Wizard) -> None:
    """Have the next damage and death phases look at this wizard."""
    if not wizard.was_hit:
        wizard.was_hit = True
        add_to_list(state.hit, wizard)
