"""Gathering line-ups into the tables that the engine plays from."""

import pickle
import shutil
from importlib import import_module

from waizards.arena.lineup import Lineup, sides
from waizards.engine import cache
from waizards.engine.inputs import (
    ALL_SPAWNS,
    NO_TILE,
    Body,
    Card,
    Entrant,
    Fate,
    Instruction,
    Opening,
    Result,
    Venue,
)
from waizards.engine.packing import pack_body, pack_script, pack_venue, packer, tile_number, to_ticks
from waizards.engine.records import Table, blank, layout, table
from waizards.script.tree import Script

ENDLESS = 1 << 30
SEEDS = 1 << 63


class Docket:
    """Book matches, `close` it, then `play`. What several line-ups share is packed once."""

    def __init__(self) -> None:
        self._venues: dict[bytes, int] = {}
        self._bodies: dict[bytes, int] = {}
        # Scripts and fighters go by identity, as hashing a whole tree takes as long as a duel.
        self._spans: dict[int, tuple[int, int]] = {}
        self._minds: dict[tuple[int, int], tuple[int, int, int]] = {}
        self._lineups: list[Lineup] = []
        self._code = bytearray()
        self._entrants = bytearray()
        self._cards = bytearray()
        self._entrant_count = self._match_count = self._fate_count = 0

    def book(self, lineup: Lineup, seed: int, first: int = 0, matches: int = 1) -> None:
        self._lineups.append(lineup)  # Keeps those identities taken.
        rules, start = lineup.rules, self._entrant_count
        venue = pack_venue(lineup.level, rules.spellbook, rules.bleed_from, rules.bleed_until)
        self._enter(lineup)
        self._cards += packer(Card).pack(
            *(Opening.AFRESH, self._venues.setdefault(venue, len(self._venues))),
            *(start, self._entrant_count, seed % SEEDS, first, matches, last_tick(lineup)),
        )
        self._match_count += matches
        self._fate_count += matches * (self._entrant_count - start)

    def close(self) -> None:
        self.cards, self.code = table(Card, self._cards), table(Instruction, self._code)
        self.results, self.fates = blank(Result, self._match_count), blank(Fate, self._fate_count)
        self._tables = (
            table(Venue, b"".join(self._venues)),
            table(Entrant, self._entrants),
            table(Body, b"".join(self._bodies)),
        )

    def play(self, state: Table) -> None:
        # Imported late: numba takes half a second to load, and only playing needs it.
        engine = import_module("waizards.engine.play")
        tables = (state, self.cards, *self._tables, self.code, self.results, self.fates)
        try:
            engine.play(*tables)
        except (OSError, EOFError, pickle.UnpicklingError):
            # Before anything was played, numba found its cache damaged, or no room to store what it compiled.
            shutil.rmtree(cache.folder(), ignore_errors=True)
            engine.play(*tables)

    def actions_of(self, script: Script) -> Table:
        """The instruction that ends each of the script's blocks."""
        code = self.code[slice(*self._spans[id(script)])]
        return code.compress(code["checks_left"] == 0)

    def _enter(self, lineup: Lineup) -> None:
        pack, book = packer(Entrant).pack, lineup.rules.spellbook
        has_sides = sides(lineup.level, len(lineup.teams))
        for team, fighters in enumerate(lineup.teams):
            for fighter in fighters:
                key = id(fighter), id(book)
                if key not in self._minds:
                    body = pack_body(book, fighter.script.loadout, fighter.perks)
                    number = self._bodies.setdefault(body, len(self._bodies))
                    self._minds[key] = number, *self._span(fighter.script)
                spawn = tile_number(fighter.spawn) if fighter.spawn else NO_TILE
                self._entrants += pack(team, *self._minds[key], spawn, team if has_sides else ALL_SPAWNS)
            self._entrant_count += len(fighters)

    def _span(self, script: Script) -> tuple[int, int]:
        if id(script) not in self._spans:
            size, start = layout(Instruction).itemsize, len(self._code)
            self._code += pack_script(script)
            self._spans[id(script)] = start // size, len(self._code) // size
        return self._spans[id(script)]


def last_tick(lineup: Lineup) -> int:
    seconds = lineup.rules.seconds
    return ENDLESS if seconds is None else to_ticks(min(seconds, ENDLESS))
