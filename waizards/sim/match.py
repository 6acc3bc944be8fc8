"""Plays a match that someone watches: it can be stepped, rewound, reloaded and asked why.

Rewinding plays it again: from the start, or in a match that is slow to play, from a snapshot.
"""

import math
import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from threading import Event as Flag

from waizards.engine.constants import DECISION_TICKS
from waizards.engine.enums import NOBODY, TICKS_PER_SECOND, EventKind
from waizards.engine.inputs import StartMode
from waizards.engine.packing import bleed_ticks, spots_in
from waizards.engine.records import RecordArray, lazily_zeroed
from waizards.engine.state import State
from waizards.errors import BadInput
from waizards.levels.level import Spot
from waizards.script.compile import Program, compile_script, name_id
from waizards.script.syntax.forms import NameKind
from waizards.script.syntax.headers import check_loadout
from waizards.sim.batch import SeriesResult, play_branches
from waizards.sim.decision_trace import Choice, DecisionSummary, DecisionTrace, WizardMemory
from waizards.sim.frames import Event, Frame, MatchScene, WizardIdentity
from waizards.sim.lineup import Fighter, Lineup
from waizards.sim.match_report import MatchReport, read_report
from waizards.sim.overrides import CHOICES, Override
from waizards.sim.packed_batch import ENDLESS, PackedBatch, last_tick, override_fields
from waizards.sim.script_cost import are_costly
from waizards.sim.snapshots import Snapshots, copy_of_state
from waizards.sim.state_reader import (
    possible_verbs,
    read_decision,
    read_frame,
    read_memory,
    take_events,
    whole_health,
)
from waizards.spellbook.book import Spellbook

STRETCH_SECONDS = 0.02
_TICK = attrgetter("tick")


class Abandoned(Exception):
    """This ends the play of a copy of a match that is no longer wanted."""


class Match:
    """A match plays exactly as match `number` of a series with that line-up and seed.

    `lineups` has the line-up from tick 0, then each reload by the tick after which it took effect.
    """

    def __init__(self, lineup: Lineup, seed: int, number: int = 0) -> None:
        self.seed, self.number = seed, number
        self.lineups = {0: lineup}
        self.overrides: tuple[Override, ...] = ()  # By tick.
        self._spells = list(lineup.rules.spellbook.spells)
        self._states = lazily_zeroed(State)
        self._state: RecordArray = self._states[0]
        self._state["inspected"] = NOBODY
        self._batches: dict[int, PackedBatch] = {}
        self._snapshots = Snapshots()
        self._decision: DecisionTrace | None = None
        self.known_forecast: MatchReport | None = None
        self._unwanted: Flag | None = None
        self.ticks_at_a_time = 1  # As many as a copy has lately played in about STRETCH_SECONDS.
        self.is_costly = False  # Whether its scripts, before or after any reload, could make it slow to play.
        self._switch_lineup(0, StartMode.NEW)

    @classmethod
    def reloaded(
        cls, lineups: Mapping[int, Lineup], seed: int, number: int = 0, overrides: Sequence[Override] = ()
    ) -> "Match":
        """Return a match at tick 0, with those reloads and overrides to come."""
        for lineup in lineups.values():
            _check_reload(lineups[0], lineup)
        match = cls(lineups[0], seed, number)
        match.lineups, match.overrides = dict(lineups), tuple(sorted(overrides, key=_TICK))
        for override in overrides:
            match._check_override(override.wizard, (override.verb, override.direction))
        later = ([each.script for each in lineup.fighters] for tick, lineup in lineups.items() if tick)
        match.is_costly |= any(are_costly(scripts, compile_script) for scripts in later)
        return match

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the match as its inputs, so that it arrives in another process at tick 0."""
        return Match.reloaded, (self.lineups, self.seed, self.number, self.overrides)

    @property
    def tick(self) -> int:
        return int(self._state["tick"])

    @property
    def over(self) -> bool:
        return bool(self._state["over"]) or self.tick >= last_tick(self.lineup)

    @property
    def spellbook(self) -> Spellbook:
        return self.lineup.rules.spellbook

    @property
    def inspected(self) -> int:
        """Return the wizard whose decisions are traced, or NOBODY."""
        return int(self._state["inspected"])

    @property
    def wizard_seconds(self) -> float:
        """Return the seconds played so far, added up over the living wizards."""
        return int(self._state["wizard_ticks"]) / TICKS_PER_SECOND

    @property
    def fighter_numbers(self) -> list[int]:
        """Return each wizard's index in `lineup.fighters`."""
        return list(map(int, self._state["wizards"]["fighter"][: self._state["wizard_count"]]))

    @property
    def full_health(self) -> RecordArray:
        """Return the health of each of `lineup.fighters` when unhurt, in points."""
        wizards = self._state["wizards"][: self._state["wizard_count"]]
        return whole_health(wizards["stats"]["health"][wizards["fighter"].argsort()])

    def fighter(self, wizard: int) -> Fighter:
        """Return a wizard's fighter, with the script that it runs at this tick."""
        return self._fighters[wizard]

    def frame(self) -> Frame:
        return read_frame(self._state, self._spells, self._state_names)

    def report(self) -> MatchReport:
        return read_report(self._state, int(self._batch.results["winner"][0]), self._spells)

    def forecast(self) -> MatchReport:
        """Return how the match will have gone, unless it is reloaded again."""
        if self.over:
            return self.known_forecast or self.report()
        if not self.known_forecast:
            self.learn_from(self.copy_to_look_ahead().look_ahead())
        assert self.known_forecast
        return self.known_forecast

    def copy(self, unwanted: Flag | None = None) -> "Match":
        """Return the match as it stands, to play on another thread. It raises `Abandoned` once `unwanted`."""
        return self._copy_with(copy_of_state(self._states), unwanted)

    def _copy_with(self, states: RecordArray, unwanted: Flag | None) -> "Match":
        twin = Match.__new__(Match)
        vars(twin).update(vars(self), _unwanted=unwanted, _states=states)
        twin._check_wanted()  # If not, the original may have changed while it was being copied.
        twin._state, twin._snapshots = twin._states[0], self._snapshots.copy()
        twin._batches = {tick: batch.copy() for tick, batch in self._batches.items()}
        twin._batch = twin._batches[self._reloaded_on(self.tick)]
        return twin

    def catch_up_with(self, twin: "Match") -> RecordArray:
        """Take over the state of a copy, which must not be used again, and return the old state."""
        old = self._states
        kept = {"_snapshots": self._snapshots, "known_forecast": self.known_forecast, "_unwanted": None}
        vars(self).update(vars(twin), **kept)
        return old

    def copy_to_look_ahead(self, unwanted: Flag | None = None) -> "Match":
        """Return a copy at the latest snapshot, with no wizard inspected."""
        twin = self._copy_with(lazily_zeroed(State), unwanted)  # The seek fills in the state.
        twin._state["inspected"] = NOBODY
        twin.seek(self._snapshots.before(ENDLESS))
        return twin

    def look_ahead(self, seconds: float = math.inf) -> "Match":
        """Play towards the end for about that long, keeping snapshots on the way, and return the match."""
        deadline = time.monotonic() + seconds
        self._snapshots.start_timing()
        while not self.over and time.monotonic() < deadline:
            self._play_until(self.tick + (self.ticks_at_a_time if self._unwanted else DECISION_TICKS))
            self._snapshots.offer(self._states)
        return self

    def learn_from(self, ahead: "Match") -> None:
        """Take the snapshots of a copy that has looked ahead, and its report if it reached the end."""
        self._snapshots = ahead._snapshots.copy()
        if ahead.over:
            self.known_forecast = ahead.report()

    def result(self) -> SeriesResult:
        return SeriesResult(self._batch.results.copy(), self._batch.wizard_results.copy())

    def advance(self, ticks: int = 1) -> list[Event]:
        self._state["watched"] = True
        return self._play_until(self.tick + ticks)

    def advance_until(self, wanted: Callable[[DecisionTrace], bool], ticks: int = ENDLESS) -> list[Event]:
        """Advance, but stop early at such a decision of the inspected wizard, or when that wizard is gone."""
        events, goal = [], self.tick + ticks
        wizard = self._state["wizards"][self._state["inspected"]]
        while self.tick < goal and not self.over and not wizard["gone"]:
            events += self.advance(max(1, min(goal, int(wizard["next_decision"])) - self.tick))
            if (decision := self.last_decision()) and decision.tick == self.tick and wanted(decision):
                break
        return events

    def seek(self, tick: int) -> None:
        """Go to that tick, or to the end if that comes first."""
        self._state["watched"] = False
        self._play_from_snapshot(tick)
        wizard = self.inspected
        if wizard != NOBODY and not self._state["traced_on"]:
            # Snapshots hold no traces, so a decision from before the latest is played again for them.
            decided = int(self._state["wizards"]["next_decision"][wizard]) - DECISION_TICKS
            if decided > self._reloaded_on(self.tick):
                self._play_from_snapshot(decided - 1)
                self._play_until(decided)
                traced_on = int(self._state["traced_on"])  # Still 0, if it has yet to decide at all.
                self._play_from_snapshot(tick)
                self._state["traced_on"] = traced_on

    def reload(self, lineup: Lineup) -> None:
        """Have the same wizards run that line-up's scripts from here on. Any later reloads are forgotten."""
        self.begin_reload(lineup)
        self.seek(self.tick)

    def begin_reload(self, lineup: Lineup) -> None:
        """Do the quick part of `reload`. A seek must follow before the match plays on."""
        _check_reload(self.lineup, lineup)
        self.lineups = {tick: kept for tick, kept in self.lineups.items() if tick < self.tick}
        self._batches = {tick: kept for tick, kept in self._batches.items() if tick < self.tick}
        self.lineups[self.tick] = replace(self.lineup, teams=lineup.teams)
        self.overrides = tuple(override for override in self.overrides if override.tick < self.tick)
        self.known_forecast = self._decision = None
        self._snapshots.forget_from(self.tick)
        self._switch_lineup(self.tick, StartMode.RELOADED if self.tick else StartMode.NEW)

    def override_decision(self, wizard: int, choice: Choice) -> None:
        """Replace the action of a wizard's next decision. Any later overrides are forgotten."""
        self._check_override(wizard, choice)
        now = self.tick
        kept = (
            each for each in self.overrides if each.tick < now or (each.tick == now and each.wizard != wizard)
        )
        self.overrides = (*kept, Override(now, wizard, *choice))
        self.known_forecast = None
        self._snapshots.forget_from(now)

    def play_outs(
        self, seed: int, matches: int, first: int = 0, branches: Sequence[tuple[int, Choice] | None] = (None,)
    ) -> list[SeriesResult]:
        """Play on to the end many times from a copy of this moment, with the scripts as they are now.

        There is a result for each branch: a wizard and its next action, or None to override nothing.
        Every branch gets the same random numbers, which come from `seed` and never from this match's own.
        """
        joined = self.joined_play_outs(seed, matches, first, branches)
        rows = (each.reshape(len(branches), -1) for each in (joined.results, joined.wizard_results))
        return list(map(SeriesResult, *rows))

    def joined_play_outs(
        self, seed: int, matches: int, first: int, branches: Sequence[tuple[int, Choice] | None]
    ) -> SeriesResult:
        """Return the results of `play_outs` as one, branch after branch."""
        for branch in filter(None, branches):
            self._check_override(*branch)
        self._hand_over_overrides()
        batch = self._batch.branched(branches, seed, first, matches, last_tick(self.lineup))
        return play_branches(batch, self._states)

    def next_decision(self, wizard: int) -> int | None:
        """Return the tick from which a wizard decides as soon as it is at rest, or None if it is gone."""
        record = self._state["wizards"][wizard]
        return None if record["gone"] else int(record["next_decision"])

    def choices(self, wizard: int) -> list[Choice]:
        """Return what a wizard could do at its next decision, without spells that are far from ready."""
        verbs = possible_verbs(self._state, wizard)
        return [choice for choice in CHOICES if choice[0] in verbs]

    def danger(self, wizard: int) -> list[Spot]:
        """Return the tiles that a wizard's script would see as DANGER now."""
        self._batch.requests["wizard"] = wizard
        self._run(StartMode.SURVEYED, self.tick)
        return spots_in(self._state["danger"])

    def latest_target(self, wizard: int) -> int:
        """Return the target of a wizard's latest decision, or NOBODY. It must have decided in `advance`."""
        return int(self._state["output"]["targets"][wizard])

    def fresh_copy(self) -> "Match":
        """Return the same match at tick 0, reloads and all, to look ahead without disturbing this one."""
        return Match.reloaded(self.lineups, self.seed, self.number, self.overrides)

    def inspect(self, wizard: int) -> None:
        """Choose the wizard whose decisions are traced, or NOBODY."""
        self.begin_inspecting(wizard)
        self.seek(self.tick)

    def begin_inspecting(self, wizard: int) -> None:
        """Do the quick part of `inspect`. The wizard's latest decision is unknown until a seek."""
        self._state["inspected"], self._state["traced_on"], self._decision = wizard, 0, None

    def last_decision(self) -> DecisionTrace | None:
        """Return the inspected wizard's latest decision, if it has made one with its present script."""
        tick = int(self._state["traced_on"])
        if not tick:
            return None
        if self._decision is None or self._decision.tick != tick:
            program = self.program(self.inspected)
            self._decision = DecisionTrace(tick, program, self._state["output"])
        return self._decision

    def program(self, wizard: int) -> Program:
        """Return the compiled form of the script that a wizard runs at this tick."""
        return self._programs[wizard]

    def memory(self, wizard: int) -> WizardMemory:
        return read_memory(self._state, wizard, self._fighters[wizard].script)

    def trace(self) -> Iterator[DecisionSummary]:
        """Play to the end, yielding every decision."""
        while not self.over:
            programs = self._programs  # Before any reload that follows this tick.
            decided = [event for event in self.advance() if event.kind is EventKind.DECIDED]
            for event in sorted(decided, key=lambda event: event.wizard):
                yield read_decision(self._state, event, programs[event.wizard])

    def _reloaded_on(self, tick: int) -> int:
        return max(start for start in self.lineups if start <= tick)

    def _play_from_snapshot(self, goal: int) -> None:
        if start := self._snapshots.before(goal):
            self._snapshots.restore(start, self._states)
        self._switch_lineup(self._reloaded_on(start), StartMode.RESUMED if start else StartMode.NEW)
        self._play_until(goal)

    def _play_until(self, goal: int) -> list[Event]:
        events = []
        while self.tick < goal and not self.over:
            self._hand_over_overrides()
            now = self.tick
            later = bisect_right(self.overrides, now, key=_TICK)
            changes = [*self.lineups, *map(_TICK, self.overrides[later : later + 1])]
            self._play_towards(min(goal, last_tick(self.lineup), *(tick for tick in changes if tick > now)))
            if self._state["event_count"]:
                events += take_events(self._state, self._spells)
            if self.tick in self.lineups:
                self._switch_lineup(self.tick, StartMode.RELOADED)
        return events

    def _hand_over_overrides(self) -> None:
        first, last = (find(self.overrides, self.tick, key=_TICK) for find in (bisect_left, bisect_right))
        for override in self.overrides[first:last]:
            wizard = self._state["wizards"][override.wizard]
            for name, value in override_fields((override.verb, override.direction)).items():
                wizard[name] = value

    def _check_override(self, wizard: int, choice: Choice) -> None:
        if not 0 <= wizard < len(self._fighters) or choice not in CHOICES:
            raise BadInput("an override must name one of the wizards, and something that a wizard can do")

    def _play_towards(self, goal: int) -> None:
        """Call the engine once. A match that can be abandoned plays only a short stretch."""
        if self._unwanted is None:
            self._run(StartMode.RESUMED, goal)
            return
        self._check_wanted()
        start = time.thread_time()
        self._run(StartMode.RESUMED, min(goal, self.tick + self.ticks_at_a_time))
        self.ticks_at_a_time = self.ticks_at_a_time + 1 if time.thread_time() - start < STRETCH_SECONDS else 1

    def _check_wanted(self) -> None:
        if self._unwanted and self._unwanted.is_set():
            raise Abandoned

    def _switch_lineup(self, tick: int, start_mode: StartMode) -> None:
        """Hand the engine the line-up that starts at that tick."""
        self.lineup = lineup = self.lineups[tick]
        if tick not in self._batches:
            self._batches[tick] = PackedBatch()
            self._batches[tick].add(lineup, self.seed, self.number)
            self._batches[tick].close()
        self._batch = self._batches[tick]
        self._run(start_mode, tick)
        wizards, fighters = self._state["wizards"][: self._state["wizard_count"]], lineup.fighters
        self._fighters = [fighters[fighter_index] for fighter_index in wizards["fighter"]]
        self._programs = [self._batch.program_of(fighter.script) for fighter in self._fighters]
        self.is_costly |= are_costly([each.script for each in self._fighters], self._batch.program_of)
        self._state_names = {
            name_id(NameKind.STATE, name): name for fighter in fighters for name in fighter.script.states
        }
        players = tuple(
            WizardIdentity(fighter.name, fighter.look, fighter.stars, team, fighter.script.loadout)
            for fighter, team in zip(self._fighters, wizards["team"].tolist(), strict=True)
        )
        bleed = bleed_ticks(lineup.level, lineup.mode, lineup.rules.bleed_from, lineup.rules.bleed_until)
        self.scene = MatchScene(lineup.level, bleed, players)

    def _run(self, start_mode: StartMode, until: int) -> None:
        self._batch.requests["start"], self._batch.requests["last_tick"] = start_mode, until
        self._batch.play(self._states)


def _check_reload(before: Lineup, after: Lineup) -> None:
    if list(map(len, before.teams)) != list(map(len, after.teams)):
        raise BadInput("a reload cannot change who is fighting")
    for loadout in {fighter.script.loadout for fighter in after.fighters}:
        check_loadout(loadout, before.rules.spellbook)
