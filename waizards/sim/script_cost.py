"""Tells whether scripts could make a match too slow to play between two frames."""

from collections.abc import Callable

from waizards.script.compile import Program
from waizards.script.syntax.tree import Script
from waizards.script.syntax.walking import checks_in

COSTLY_STEPS = 2000  # Instructions for one decision of every wizard.


def are_costly(scripts: list[Script], program_of: Callable[[Script], Program]) -> bool:
    """Return whether one decision of every wizard can take over COSTLY_STEPS."""
    steps = {}
    for script in scripts:
        if id(script) not in steps:
            program = program_of(script)
            actions = (action for each in program.blocks for action in each.block.actions)
            for_each_candidate = sum(len(checks_in(action.where)) for action in actions)
            steps[id(script)] = len(program.instructions) + for_each_candidate * len(scripts)
    return sum(steps[id(script)] for script in scripts) > COSTLY_STEPS
