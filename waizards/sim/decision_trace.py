"""Why a wizard did what it did, as the engine's interpreter noted it."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from waizards.engine.constants import MARGIN, POINT, ROWS
from waizards.engine.enums import ActionFailure
from waizards.engine.records import RecordArray
from waizards.engine.state import NO_DIRECTION
from waizards.levels.level import Spot
from waizards.script.syntax.tree import PLANNING_VERBS, Block, Direction, Verb

Choice = tuple[Verb, Direction | None]  # An entry of the action vector.


def choice_text(choice: Choice) -> str:
    verb, direction = choice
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


class DecisionTrace:
    """A wizard's latest decision, block by block. Blocks are counted from 0, and read only when asked for."""

    def __init__(self, tick: int, blocks: Sequence[Block], traces: RecordArray) -> None:
        self.tick, self.blocks = tick, blocks
        self._traces = traces[: len(blocks)].copy()
        self.fired: list[bool] = self._traces["fired"].tolist()

    @cached_property
    def choice(self) -> Choice:
        """What was carried out."""
        vector = self.vector(len(self.blocks) - 1)
        return vector[-1] if vector else (Verb.NOTHING, None)

    @cached_property
    def decider(self) -> int | None:
        """The block that gave what was carried out, found by following that entry back through the traces."""
        depths = [*self._traces["depth"].tolist(), 0]  # The last stands for "before the first block".
        place = depths[len(self.blocks) - 1] - 1
        for block in reversed(range(len(self.blocks) if place >= 0 else 0)):
            if self.planned(block) and place == depths[block] - 1:
                return block
            if depths[block] < depths[block - 1]:
                left = set(self.vector(block))
                place = [old for old, choice in enumerate(self.vector(block - 1)) if choice in left][place]
        return None

    def planned(self, block: int) -> bool:
        """Whether it pushed an action, or changed the current one."""
        verb = self.blocks[block].action.verb
        return verb in PLANNING_VERBS and self.fired[block] and self.failure(block)[0] is ActionFailure.NONE

    def checks_run(self, block: int) -> int:
        """In a block that did not fire, the last of these is the one that failed."""
        return int(self._traces["checks_run"][block])

    def vector(self, block: int) -> list[Choice]:
        """As the block left it, the current action last. Before the first block it is empty."""
        if block < 0:
            return []
        trace = self._traces[block]
        choices = zip(trace["verbs"][: trace["depth"]].tolist(), trace["directions"].tolist(), strict=False)
        return [(Verb(verb), None if way == NO_DIRECTION else Direction(way)) for verb, way in choices]

    def failure(self, block: int) -> tuple[ActionFailure, int]:
        """Why its action came to nothing, and by how many ticks or whole points of mana."""
        failure, shortfall = (
            ActionFailure(self._traces["failure"][block]),
            int(self._traces["shortfall"][block]),
        )
        return failure, -(-shortfall // POINT) if failure is ActionFailure.MANA else shortfall

    def looked(self, block: int) -> list[Spot]:
        """The tiles that its condition looked at."""
        return [
            (column - MARGIN, row - MARGIN)
            for column, rows in enumerate(self._traces["looked"][block].tolist())
            if rows
            for row in range(ROWS)
            if rows >> row & 1
        ]
