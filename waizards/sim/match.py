"""Plays a match that someone watches: it can be stepped, rewound, reloaded and asked why.

Rewinding plays it again: from the start, or in a match that is slow to play, from a snapshot.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from waizards.engine.constants import DECISION_TICKS
from waizards.engine.enums import NOBODY, EventKind
from waizards.engine.inputs import StartMode
from waizards.engine.packing import bleed_ticks
from waizards.engine.records import RecordArray, lazily_zeroed
from waizards.engine.state import State
from waizards.errors import BadInput
from waizards.script.compile import Program, name_id
from waizards.script.syntax.forms import NameKind
from waizards.script.syntax.headers import check_loadout
from waizards.sim.batch import SeriesResult
from waizards.sim.decision_trace import DecisionSummary, DecisionTrace, WizardMemory
from waizards.sim.frames import Event, Frame, MatchScene, WizardIdentity
from waizards.sim.lineup import Fighter, Lineup
from waizards.sim.match_report import MatchReport, read_report
from waizards.sim.packed_batch import ENDLESS, PackedBatch, last_tick
from waizards.sim.snapshots import Snapshots
from waizards.sim.state_reader import read_frame, read_memory, take_events, whole_health
from waizards.spellbook.book import Spellbook


class Match:
    """A match plays exactly as match `number` of a series with that line-up and seed.

    `lineups` has the line-up from tick 0, then each reload by the tick after which it took effect.
    """

    def __init__(self, lineup: Lineup, seed: int, number: int = 0) -> None:
        self.seed, self.number = seed, number
        self.lineups = {0: lineup}
        self._spells = list(lineup.rules.spellbook.spells)
        self._states = lazily_zeroed(State)
        self._state: RecordArray = self._states[0]
        self._state["inspected"] = NOBODY
        self._batches: dict[int, PackedBatch] = {}
        self._snapshots = Snapshots()
        self._decision: DecisionTrace | None = None
        self._forecast: MatchReport | None = None
        self._switch_lineup(0, StartMode.NEW)

    @classmethod
    def reloaded(cls, lineups: Mapping[int, Lineup], seed: int, number: int = 0) -> "Match":
        """Return a match at tick 0, with those reloads to come."""
        for lineup in lineups.values():
            _check_reload(lineups[0], lineup)
        match = cls(lineups[0], seed, number)
        match.lineups = dict(lineups)
        return match

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the match as its inputs, so that it arrives in another process at tick 0."""
        return Match.reloaded, (self.lineups, self.seed, self.number)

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

    def fighter(self, wizard: int) -> Fighter:
        """Return a wizard's fighter, with the script that it runs at this tick."""
        return self._fighters[wizard]

    def frame(self) -> Frame:
        return read_frame(self._state, self._spells, self._state_names)

    def report(self) -> MatchReport:
        return read_report(self._state, int(self._batch.results["winner"][0]), self._spells)

    def forecast(self) -> MatchReport:
        """Return how the match will have gone, unless it is reloaded again."""
        if self._forecast is None:
            copy = self.fresh_copy()
            copy._snapshots = self._snapshots
            copy.seek(self._snapshots.before(ENDLESS))
            self._snapshots.start_timing()
            while not copy.over:
                copy._play_until(copy.tick + DECISION_TICKS)
                self._snapshots.offer(copy._states)
            self._forecast = copy.report()
        return self._forecast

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
        _check_reload(self.lineup, lineup)
        self.lineups = {tick: kept for tick, kept in self.lineups.items() if tick < self.tick}
        self._batches = {tick: kept for tick, kept in self._batches.items() if tick < self.tick}
        self.lineups[self.tick] = replace(self.lineup, teams=lineup.teams)
        self._forecast = self._decision = None
        self._snapshots.forget_from(self.tick)
        self.seek(self.tick)

    def fresh_copy(self) -> "Match":
        """Return the same match at tick 0, reloads and all, to look ahead without disturbing this one."""
        return Match.reloaded(self.lineups, self.seed, self.number)

    def inspect(self, wizard: int) -> None:
        """Choose the wizard whose decisions are traced, or NOBODY."""
        self._state["inspected"], self._decision = wizard, None
        self.seek(self.tick)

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
                fired = zip(
                    programs[event.wizard].blocks,
                    self._state["output"]["fired"][event.wizard],
                    strict=False,
                )
                yield DecisionSummary(
                    tick=event.tick,
                    wizard=event.wizard,
                    team=self.scene.players[event.wizard].team,
                    tile=(round(event.x), round(event.y)),
                    health=int(whole_health(self._state["wizards"]["health"][event.wizard])),
                    mana=event.amount,
                    blocks=tuple(each.block.line for each, did in fired if did),
                    verb=event.verb,
                    direction=event.direction,
                )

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
            reloads = (tick for tick in self.lineups if tick > self.tick)
            self._run(StartMode.RESUMED, min(goal, last_tick(self.lineup), *reloads))
            if self._state["event_count"]:
                events += take_events(self._state, self._spells)
            if self.tick in self.lineups:
                self._switch_lineup(self.tick, StartMode.RELOADED)
        return events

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
