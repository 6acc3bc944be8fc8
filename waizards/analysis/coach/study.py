"""Sets a script up to be studied: its matches, and what it gains by a change."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import cached_property
from math import ceil
from typing import NamedTuple
from zlib import crc32

import numpy as np

from waizards.analysis.coach.look_ahead import Scores, scores_of
from waizards.analysis.coach.mistakes import spread
from waizards.analysis.win_rate import counted_match
from waizards.jobs.executors import in_order
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import Script
from waizards.sim.batch import MatchSeries, play
from waizards.sim.match import Match
from waizards.sim.script_slot import ScriptSlot

DUEL_LENGTH = 60  # In wizard-seconds. Counts of matches are stated for these, and fall for costlier ones.
WIZARDS_IN_A_TASK = 800  # Summed over its matches.


class Outcomes(NamedTuple):
    """The outcomes have an entry for each match that a script played."""

    points: Scores  # 1 for a win, and a half for a draw.
    scores: Scores  # With a little for the lead.


class Study:
    """A study is of one script's text in some slots, which share a spellbook and a fighter."""

    def __init__(self, slots: Sequence[ScriptSlot], text: str, seed: int = 0, one_side: bool = False) -> None:
        self.slots, self.text = slots, text
        self.spellbook = slots[0].lineup.rules.spellbook
        self.written = parse(text, spellbook=self.spellbook)
        self.script = slots[0].with_locked_loadout(self.written)
        self._sides = [side for slot in slots for side in slot.both_sides()[: 1 if one_side else 2]]
        self._one_side = one_side
        # Each version of a script gets new matches, so that lesson after lesson cannot fit the same ones.
        self._seed = crc32(f"{seed} {script_text(self.script)}".encode()) << 24

    def slot_of(self, index: int) -> ScriptSlot:
        return self.slots[index % len(self.slots)]

    def match(self, index: int) -> Match:
        """Return one of the matches that the Workshop's win rate counts. The slots take turns."""
        number = index // len(self.slots) * (2 if self._one_side else 1)
        return counted_match(self.slot_of(index), self.script, number)

    def own_wizards(self, index: int, match: Match) -> list[int]:
        """Return the wizards that run the script in that match, in the order of their places."""
        return list(map(match.fighter_numbers.index, self.slot_of(index).fighter_numbers))

    def scaled(self, count: int, fewest: int) -> int:
        """Return how many of these matches take as long as that many duels, within `fewest` and `count`."""
        return min(max(int(count * DUEL_LENGTH / self._length), fewest), count)

    def outcomes(
        self, pool: Executor, scripts: Sequence[Script], matches: int, draw: int
    ) -> Iterator[list[Outcomes]]:
        """Play each script in the same matches, and often yield the outcomes of the scripts that are done.

        Each `draw` has other matches.
        """
        each = ceil(matches / len(self._sides))
        stride = max(1, WIZARDS_IN_A_TASK // sum(side.lineup.wizards for side in self._sides))
        pieces = [range(first, min(first + stride, each)) for first in range(0, each, stride)]
        tasks = [(self.slots[0].with_locked_loadout(one), piece) for one in scripts for piece in pieces]
        done: list[Outcomes] = []
        parts = []
        for part in in_order(pool, lambda task: self._play(*task, draw), tasks):
            parts.append(part)
            if len(parts) == len(pieces):
                done, parts = [*done, Outcomes(*np.hstack(parts))], []
            yield done

    @cached_property
    def _openings(self) -> list[Match]:
        return [Match(side.lineup_with(self.script), 0) for side in self._sides]

    @cached_property
    def _length(self) -> float:
        series = [MatchSeries(match.lineup, 0, 2) for match in spread(self._openings, 4)]
        return max(1, sum(each.wizard_seconds for each in play(series)) / (2 * len(series)))

    def _play(self, script: Script, numbers: range, draw: int) -> Scores:
        series = [
            MatchSeries(side.lineup_with(script), self._seed + (draw << 16) + at, len(numbers), numbers.start)
            for at, side in enumerate(self._sides)
        ]
        played = zip(self._sides, self._openings, play(series), strict=True)
        return np.hstack(
            [[each.points(side.team), scores_of(match, each, side.team)] for side, match, each in played]
        )
