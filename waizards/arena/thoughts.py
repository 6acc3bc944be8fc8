"""Why a wizard did what it did, as the engine's interpreter noted it."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from waizards.engine.records import Table
from waizards.engine.state import NO_DIRECTION
from waizards.engine.terms import Snag
from waizards.engine.units import MARGIN, POINT, ROWS
from waizards.levels.level import Spot
from waizards.script.tree import Block, Direction, Verb

Choice = tuple[Verb, Direction | None]  # An entry of the action vector.


def choice_text(choice: Choice) -> str:
    verb, direction = choice
    if verb is Verb.NOTHING or direction is None:
        return "Do Nothing"
    return f"{verb.name.title()} {direction.name.title()}"


class Decision(Struct, frozen=True):
    """One line of a trace."""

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


class Thought:
    """A wizard's latest decision, block by block. Blocks are counted from 0, and read only when asked for."""

    def __init__(self, tick: int, blocks: Sequence[Block], notes: Table) -> None:
        self.tick, self.blocks = tick, blocks
        self._notes = notes[: len(blocks)].copy()
        self.fired: list[bool] = self._notes["fired"].tolist()

    @cached_property
    def choice(self) -> Choice:
        """What was carried out."""
        vector = self.vector(len(self.blocks) - 1)
        return vector[-1] if vector else (Verb.NOTHING, None)

    @cached_property
    def decider(self) -> int | None:
        """The block that gave what was carried out, found by following that entry back through the notes."""
        depths = [*self._notes["depth"].tolist(), 0]  # The last stands for "before the first block".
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
        plans = verb <= Verb.ULTIMATE or verb >= Verb.CHANGE_DIRECTION
        return plans and self.fired[block] and self.snag(block)[0] is Snag.NONE

    def checks_run(self, block: int) -> int:
        """In a block that did not fire, the last of these is the one that failed."""
        return int(self._notes["checks_run"][block])

    def vector(self, block: int) -> list[Choice]:
        """As the block left it, the current action last. Before the first block it is empty."""
        if block < 0:
            return []
        note = self._notes[block]
        choices = zip(note["verbs"][: note["depth"]].tolist(), note["directions"].tolist(), strict=False)
        return [(Verb(verb), None if way == NO_DIRECTION else Direction(way)) for verb, way in choices]

    def snag(self, block: int) -> tuple[Snag, int]:
        """Why its action came to nothing, and by how many ticks or whole points of mana."""
        snag, shortfall = Snag(self._notes["snag"][block]), int(self._notes["shortfall"][block])
        return snag, -(-shortfall // POINT) if snag is Snag.MANA else shortfall

    def looked(self, block: int) -> list[Spot]:
        """The tiles that its condition looked at."""
        return [
            (column - MARGIN, row - MARGIN)
            for column, rows in enumerate(self._notes["looked"][block].tolist())
            if rows
            for row in range(ROWS)
            if rows >> row & 1
        ]
