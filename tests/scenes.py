"""Tiny matches for tests.

A map is drawn with `.` floor, `#` wall, `~` void, the codes 6 to 9 and a letter for each wizard.
A capital and its small
letter are allies. A wizard without a script stands still.
"""

from itertools import count

from waizards.levels.level import Level, Tile
from waizards.script.syntax.parser import parse
from waizards.sim.frames import EventKind, Status
from waizards.sim.lineup import Fighter, Lineup, Rules
from waizards.sim.match import Match
from waizards.spellbook.book import bundled_spellbook, from_figures
from waizards.spellbook.traits import Traits

SPELLS = bundled_spellbook().spells
PASSIVES = bundled_spellbook().passives
TILES = {".": Tile.FLOOR, "#": Tile.WALL, "~": Tile.VOID} | {str(code): Tile(code) for code in range(6, 10)}


def book_with(**changes):
    """The bundled spellbook, with some entries' figures changed."""
    figures = bundled_spellbook().figures()
    for section in figures.values():
        for name in section.keys() & changes.keys():
            section[name] |= changes[name]
    return from_figures(figures, "test")


class Scene:
    """`first` gives the tick of some wizards' first decisions; a seed is found that has them."""

    def __init__(self, drawing, first=None, seed=0, rules=None, traits=None, **scripts):
        rows = drawing.split()
        spots = {mark: (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark.isalpha()}
        self.marks = list(spots)
        level = Level(tuple(tuple(TILES.get(mark, Tile.SPAWN) for mark in row) for row in rows))
        teams = {}
        for mark in sorted(spots):
            perks = (Traits(**(traits or {}).get(mark, {})),)
            fighter = Fighter(parse(scripts.get(mark, "")), mark, perks, spots[mark])
            teams.setdefault(mark.upper(), []).append(fighter)
        self.lineup = Lineup(level, tuple(map(tuple, teams.values())), rules or Rules())
        self.match = Match(self.lineup, seed)
        for number in count(1):
            if self._opens(first or {}):
                break
            self.match = Match(self.lineup, seed, number)
        self.history = []

    def _opens(self, first):
        opening = self.match.advance(max(first.values(), default=0))
        self.match.seek(0)
        ticks = {self.marks[event.wizard]: event.tick for event in reversed(opening)}
        return first.items() <= ticks.items()

    def until(self, tick):
        self.history += self.match.advance(tick - self.match.tick)
        return self

    def until_first(self, kind, mark):
        while not self.events(kind, mark):
            assert not self.match.over, f"{mark} never {kind.name}"
            self.history += self.match.advance()
        return self

    def wait(self, ticks):
        return self.until(self.match.tick + ticks)

    def __getitem__(self, mark):
        return self.match.frame().wizards[self.marks.index(mark)]

    def spot(self, mark):
        return self[mark].x, self[mark].y

    def has(self, mark, status):
        return bool(self[mark].status & status)

    def is_gone(self, mark):
        return self.has(mark, Status.GONE)

    def events(self, kind, mark):
        return [event for event in self.history if event.kind is kind and self.marks[event.wizard] == mark]

    def ticks(self, kind, mark):
        return [event.tick for event in self.events(kind, mark)]

    def wounds(self, mark):
        return [event.amount for event in self.events(EventKind.HURT, mark)]

    def report(self, mark):
        return self.match.report().wizards[self.marks.index(mark)]

    def decisions(self, mark, how_many):
        mine = (decision for decision in self.match.trace() if self.marks[decision.wizard] == mark)
        return [decision for _, decision in zip(range(how_many), mine, strict=False)]

    def actions(self, mark, how_many):
        return [decision.action for decision in self.decisions(mark, how_many)]


def once(action):
    """A script that acts at its first decision only."""
    return f"if TimeMark3 < 10 {action}"
