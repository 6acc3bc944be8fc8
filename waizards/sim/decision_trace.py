"""Tells why a wizard did what it did, as the engine's interpreter traced it."""

from functools import cached_property
from typing import NamedTuple, TypeVar

from msgspec import Struct

from waizards.engine.constants import POINT
from waizards.engine.enums import ActionFailure, StepOutcome
from waizards.engine.packing import spots_in
from waizards.engine.records import RecordArray
from waizards.engine.state import NO_DIRECTION, ONE
from waizards.levels.level import Spot
from waizards.script.compile import Program
from waizards.script.syntax.tree import (
    ALWAYS,
    PICKS,
    PLANNING_VERBS,
    Action,
    Check,
    Direction,
    Figure,
    Term,
    Verb,
)
from waizards.script.syntax.walking import checks_in

Node = TypeVar("Node", Check, Term, Action)
Choice = tuple[Verb, Direction | None]  # An entry of the action vector.


def choice_text(choice: Choice) -> str:
    verb, direction = choice
    if verb is Verb.MEDITATE:
        return "Meditate"
    if verb is Verb.NOTHING or direction is None:
        return "Do Nothing"
    return f"{verb.name.title()} {direction.name.title()}"


class DecisionSummary(Struct, frozen=True):
    """A summary is one line of what `match --trace` prints."""

    tick: int
    wizard: int
    team: int
    tile: Spot
    health: int
    mana: int  # After the gain, before the cost.
    blocks: tuple[int, ...]  # The line of each condition that fired.
    verb: Verb
    direction: Direction

    @property
    def action(self) -> str:
        return choice_text((self.verb, self.direction))


class WizardMemory(NamedTuple):
    """This is what a wizard remembers. Numbers are in the order in which its script declares them."""

    state: str
    own: dict[str, int]
    shared: dict[str, int]
    called: int  # The wizard that its team last called, or NOBODY.


class DecisionTrace:
    """A trace tells what each block did in one decision. A block is an index into `blocks`."""

    def __init__(self, tick: int, program: Program, output: RecordArray) -> None:
        self.tick, self.blocks = tick, program.blocks
        self.target = int(output["target"])  # The one that the decision ended with, or NOBODY.
        self._program = program
        self._traces = output["traces"][: len(self.blocks)].copy()
        self._steps = output["steps"][: len(program.instructions)].tolist()
        deciding = int(output["deciding_step"])
        self.decider = program.instructions[deciding]["block"] if deciding >= 0 else None
        """The block that gave what was carried out."""

    @cached_property
    def fired(self) -> list[bool]:
        return [self._has_run(at) for at in self._program.fire_instructions]

    @cached_property
    def choice(self) -> Choice:
        """Return what was carried out."""
        last = max((at for at in range(len(self._steps)) if self._is_done_action(at)), default=None)
        vector = [] if last is None else self.vector(self._program.instructions[last]["block"])
        return vector[-1] if vector else (Verb.NOTHING, None)

    def reached(self, block: int) -> bool:
        """Return whether the decision came to the block: no `Stop` before it, and all round it fired."""
        return self._has_run(self._program.by_block[block][0])

    def planned(self, block: int) -> bool:
        """Return whether the block planned an action, or changed the current one."""
        verbs = [action.verb for action in self.blocks[block].block.actions if action.verb in PLANNING_VERBS]
        failed = self.failure(block)[0] in (ActionFailure.COOLDOWN, ActionFailure.MANA)
        return self.fired[block] and len(verbs) > failed

    def tests(self, block: int) -> list[tuple[Check, bool | None]]:
        """Return each test of the block's condition and whether it held before any `not`, if it was run."""
        fire = self._program.fire_instructions[block]
        if self.blocks[block].block.condition == ALWAYS:  # It takes no instruction.
            return [(ALWAYS, self.fired[block] or None)]
        return [
            (check, self._steps[at][0] == StepOutcome.HELD if self._has_run(at) else None)
            for at, check in self._nodes(block, Check)
            if at < fire
        ]

    def figures(self, block: int) -> list[tuple[Term, float | None]]:
        """Return each figure that the block worked out, and its value; None for one about nobody.

        Those inside a `where` are left out, as they have a value for each candidate.
        """
        written = self.blocks[block].block
        sums = [check.left + check.right for check in checks_in(written.condition)]
        own = {id(term) for terms in sums + [action.value for action in written.actions] for term in terms}
        return [
            (term, self._steps[at][1] / ONE if self._steps[at][0] == StepOutcome.HELD else None)
            for at, term in self._nodes(block, Term)
            if id(term) in own and self._has_run(at) and term.figure is not Figure.NUMBER
        ]

    def picks(self, block: int) -> list[int]:
        """Return the wizard that each `Pick` of the block found, or NOBODY."""
        actions = self._nodes(block, Action)
        return [self._steps[at][1] for at, action in actions if action.verb in PICKS and self._has_run(at)]

    def vector(self, block: int) -> list[Choice]:
        """Return the top of the action vector as the block left it, the current action last."""
        while block >= 0 and self._traces["depth"][block] < 0:
            block -= 1
        if block < 0:
            return []
        trace = self._traces[block]
        choices = zip(trace["verbs"][: trace["depth"]].tolist(), trace["directions"].tolist(), strict=False)
        return [(Verb(verb), None if way == NO_DIRECTION else Direction(way)) for verb, way in choices]

    def failure(self, block: int) -> tuple[ActionFailure, int]:
        """Return why an action of the block had no effect, and by how many ticks or points of mana."""
        trace = self._traces[block]
        failure, shortfall = ActionFailure(trace["failure"]), int(trace["shortfall"])
        return failure, -(-shortfall // POINT) if failure is ActionFailure.MANA else shortfall

    def failed_verb(self, block: int) -> Verb:
        """Return which spell it was, or the parry, for a failure of mana or cooldown."""
        return Verb(self._traces["verb"][block])

    def looked(self, block: int) -> list[Spot]:
        """Return the tiles that the block's tests looked at."""
        return spots_in(self._traces["looked"][block])

    def _has_run(self, at: int) -> bool:
        return bool(self._steps[at][0] != StepOutcome.NOT_RUN)

    def _is_done_action(self, at: int) -> bool:
        return self._has_run(at) and isinstance(self._program.nodes[at], Action)

    def _nodes(self, block: int, kind: type[Node]) -> list[tuple[int, Node]]:
        nodes = ((at, self._program.nodes[at]) for at in self._program.by_block[block])
        return [(at, node) for at, node in nodes if isinstance(node, kind)]
