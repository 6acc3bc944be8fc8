"""Why a wizard did what it did, as the engine's interpreter noted it."""

from msgspec import Struct

from waizards.engine.records import Table
from waizards.engine.state import NO_DIRECTION
from waizards.engine.terms import Snag
from waizards.engine.units import MARGIN, POINT, ROWS
from waizards.levels.level import Spot
from waizards.script.tree import Direction, Verb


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
        if self.verb is Verb.NOTHING:
            return "Do Nothing"
        return f"{self.verb.name.title()} {self.direction.name.title()}"


class Thought:
    """A wizard's latest decision, block by block. Blocks are counted from 0, and read only when asked for."""

    def __init__(self, tick: int, notes: Table) -> None:
        self.tick = tick
        self.fired: list[bool] = notes["fired"].tolist()
        self._notes = notes.copy()

    def checks_run(self, block: int) -> int:
        """In a block that did not fire, the last of these is the one that failed."""
        return int(self._notes["checks_run"][block])

    def vector(self, block: int) -> list[tuple[Verb, Direction | None]]:
        """As the block left it, the current action last."""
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
