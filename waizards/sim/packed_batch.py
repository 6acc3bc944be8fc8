"""Packs line-ups into the arrays that the engine plays from, and calls the engine."""

import copy
import pickle
import shutil
import weakref
from collections import OrderedDict
from collections.abc import Callable, Sequence
from importlib import import_module

from waizards.engine import cache
from waizards.engine.inputs import (
    ALL_SPAWNS,
    NO_TILE,
    MatchRequest,
    MatchResult,
    PackedFighter,
    PackedInstruction,
    PackedLevel,
    StartMode,
    Stats,
    WizardResult,
)
from waizards.engine.packing import pack_level, pack_program, pack_stats, tile_number, to_ticks
from waizards.engine.records import RecordArray, dtype_of, from_bytes, packer, zeroed
from waizards.script.compile import Program, compile_script
from waizards.script.syntax.tree import Script
from waizards.sim.decision_trace import Choice
from waizards.sim.lineup import Lineup, sides

ENDLESS = 1 << 30
SEEDS = 1 << 63
PROGRAMS_KEPT = 48  # A program is many times the size of its packed form, and most batches need only that.

# Opponents come back in batch after batch, and compiling one takes several duels' time.
_code_by_id: dict[int, bytes] = {}
_recent_programs = OrderedDict[int, Program]()


class PackedBatch:
    """A batch takes matches by `add`, then `close` and `play`. What line-ups share is packed once."""

    def __init__(self) -> None:
        self._levels: dict[bytes, int] = {}
        self._stats: dict[bytes, int] = {}
        # Scripts and fighters go by identity, as hashing a whole tree takes as long as a duel.
        self._spans: dict[int, tuple[int, int]] = {}
        self._programs: dict[int, Program] = {}
        self._packed: dict[tuple[int, int], dict[str, int]] = {}
        self._lineups: list[Lineup] = []
        self._code = bytearray()
        self._fighters = bytearray()
        self._requests = bytearray()
        self._fighter_count = self._match_count = self._wizard_count = 0

    def add(self, lineup: Lineup, seed: int, first: int = 0, matches: int = 1) -> None:
        self._lineups.append(lineup)  # Hold a reference, so that the id() keys above are not reused.
        rules, start = lineup.rules, self._fighter_count
        level = pack_level(
            lineup.level, lineup.mode, rules.flags, rules.spellbook, rules.bleed_from, rules.bleed_until
        )
        self._add_fighters(lineup)
        self._requests += packer(MatchRequest)(
            start=StartMode.NEW,
            level=self._levels.setdefault(level, len(self._levels)),
            fighters_from=start,
            fighters_until=self._fighter_count,
            seed=seed % SEEDS,
            first=first,
            matches=matches,
            last_tick=last_tick(lineup),
        )
        self._match_count += matches
        self._wizard_count += matches * (self._fighter_count - start)

    def close(self) -> None:
        self.requests, self.code = (
            from_bytes(MatchRequest, self._requests),
            from_bytes(PackedInstruction, self._code),
        )
        self.results, self.wizard_results = (
            zeroed(MatchResult, self._match_count),
            zeroed(WizardResult, self._wizard_count),
        )
        self._tables = (
            from_bytes(PackedLevel, b"".join(self._levels)),
            from_bytes(PackedFighter, self._fighters),
            from_bytes(Stats, b"".join(self._stats)),
        )

    @property
    def tables(self) -> tuple[RecordArray, ...]:
        """Return the arrays that the engine's `play` takes after its states."""
        return self.requests, *self._tables, self.code, self.results, self.wizard_results

    def play(self, state: RecordArray, origin: RecordArray | None = None) -> None:
        """Play the requests in that state. Those that branch start from a copy of the origin."""
        # Imported late: numba takes half a second to load, and only playing needs it.
        engine = import_module("waizards.engine.play")
        origin = state if origin is None else origin
        call_engine(engine.play, state, origin, *self.tables)

    def copy(self) -> "PackedBatch":
        """Return a batch that shares the compiled scripts, but has requests and results of its own."""
        twin = copy.copy(self)
        twin.requests, twin.results = self.requests.copy(), self.results.copy()
        twin.wizard_results = self.wizard_results.copy()
        return twin

    def branched(
        self, branches: Sequence[tuple[int, Choice] | None], seed: int, first: int, matches: int, until: int
    ) -> "PackedBatch":
        """Return a batch that plays this one's line-up on from an origin, so many times for each branch."""
        batch = copy.copy(self)
        batch.requests = requests = self.requests.repeat(len(branches))
        requests["start"], requests["seed"], requests["last_tick"] = StartMode.BRANCHED, seed % SEEDS, until
        requests["first"], requests["matches"] = first, matches
        for request, branch in zip(requests, branches, strict=True):
            if branch:
                request["wizard"] = branch[0]
                for name, value in override_fields(branch[1]).items():
                    request[name] = value
        batch.results = zeroed(MatchResult, len(branches) * matches)
        batch.wizard_results = zeroed(WizardResult, len(branches) * matches * self._fighter_count)
        return batch

    def runs(self, script: Script) -> bool:
        """Return whether a fighter of this batch has that very script."""
        return id(script) in self._spans

    def program_of(self, script: Script) -> Program:
        if id(script) not in self._programs:
            self._programs[id(script)], _ = compiled_script(script)
        return self._programs[id(script)]

    def code_of(self, script: Script) -> RecordArray:
        """Return the instructions of that very script, with what they have counted so far."""
        return self.code[slice(*self._spans[id(script)])]

    def _add_fighters(self, lineup: Lineup) -> None:
        pack, book = packer(PackedFighter), lineup.rules.spellbook
        has_sides = sides(lineup.level, len(lineup.teams))
        for team, fighters in enumerate(lineup.teams):
            is_dealt = has_sides and not any(fighter.spawn for fighter in fighters)
            in_formation = bool(is_dealt and fighters[0].script.name)
            for fighter in fighters:
                key = id(fighter), id(book)
                if key not in self._packed:
                    stats = pack_stats(book, fighter.script.loadout, fighter.perks)
                    number = self._stats.setdefault(stats, len(self._stats))
                    start, end = self._span(fighter.script)
                    self._packed[key] = {"stats": number, "code_from": start, "code_until": end}
                spawn = tile_number(fighter.spawn) if fighter.spawn else NO_TILE
                self._fighters += pack(
                    team=team,
                    spawn=spawn,
                    in_formation=in_formation,
                    side=team if has_sides else ALL_SPAWNS,
                    **self._packed[key],
                )
            self._fighter_count += len(fighters)

    def _span(self, script: Script) -> tuple[int, int]:
        if id(script) not in self._spans:
            size, start = dtype_of(PackedInstruction).itemsize, len(self._code)
            self._code += _code_by_id.get(id(script)) or compiled_script(script)[1]
            self._spans[id(script)] = start // size, len(self._code) // size
        return self._spans[id(script)]


def compiled_script(script: Script) -> tuple[Program, bytes]:
    """Return a wizard's program and its packed form. Neither is kept for longer than that very script."""
    key = id(script)
    _recent_programs[key] = program = _recent_programs.pop(key, None) or compile_script(script)
    if len(_recent_programs) > PROGRAMS_KEPT:
        _recent_programs.popitem(last=False)
    if key not in _code_by_id:
        _code_by_id[key] = pack_program(program)
        for kept in _code_by_id, _recent_programs:
            weakref.finalize(script, kept.pop, key, None)
    return program, _code_by_id[key]


def call_engine(entry_point: Callable[..., None], *arrays: RecordArray) -> None:
    try:
        entry_point(*arrays)
    except (OSError, EOFError, pickle.UnpicklingError):
        # Before anything was played, numba found its cache damaged, or no room to store what it compiled.
        shutil.rmtree(cache.folder(), ignore_errors=True)
        entry_point(*arrays)


def override_fields(choice: Choice) -> dict[str, int]:
    """Return an override as the fields that a wizard's record and a request both have for it."""
    verb, direction = choice
    return {"has_override": True, "override_verb": verb, "override_direction": direction or 0}


def last_tick(lineup: Lineup) -> int:
    seconds = lineup.rules.seconds
    return ENDLESS if seconds is None else to_ticks(min(seconds, ENDLESS))
