"""Plays the script on show against its ancestors, one after another."""

from dataclasses import replace
from functools import partial

from waizards.sim.frames import TICKS_PER_SECOND, Status
from waizards.sim.lineup import Fighter, Lineup
from waizards.sim.match import Match
from waizards.sim.script_slot import ScriptSlot
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.art import team_badge
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import outcome, script_title
from waizards.ui.screens.evolve.lineage import EvolvedScript, Lineage
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, picker

RESULT_SECONDS = 2
USUAL_SPEED = 2
STALE_SECONDS = 20
IN_TURN = "Each ancestor in turn"
LIVELIEST_TEAM = 3


class AncestorBattles:
    def __init__(self, app: AppContext, lineage: Lineage, shown: EvolvedScript) -> None:
        self.lineage, self.shown, self.rival = lineage, shown, lineage.origin
        self._in_turn, self._number = True, 0
        self._chosen = shown  # It is shown from the next match on, if it cannot join this one.
        scenarios = {
            (scenario.lineup.level, scenario.places): scenario for scenario in lineage.plan.scenarios
        }.values()
        # Small teams first: there is more to see than in a duel, and each wizard can still be followed.
        self._scenarios = sorted(
            lineage.plan.scenarios if lineage.plan.unit else scenarios,
            key=lambda scenario: abs(scenario.places - LIVELIEST_TEAM),
        )
        self.view = BattleView(app, Match(self._lineup(), lineage.plan.seed), docked=False)
        self.view.playback.speed = USUAL_SPEED
        self.view.loop(self._next_match, RESULT_SECONDS)

    def follow(self, shown: EvolvedScript) -> None:
        """Put a new champion into the running battle, or start the next one if this one has dragged on."""
        self._chosen, match = shown, self.view.match
        if shown == self.shown or match.over or self.view.selected is not None or self.view.coach.what_if:
            return
        fresh = match.tick < STALE_SECONDS * TICKS_PER_SECOND and self._living()
        self.shown = shown
        if fresh or self.view.playback.paused:
            self.view.playback.reload(self._lineup())
        else:
            self._next_match()

    def show(self, shown: EvolvedScript) -> None:
        self.shown = shown
        if self._in_turn and self.rival.generation not in self._ancestors():
            self.rival = self.lineage.origin
        self._start()

    def draw(self, ui: Ui, box: Box, shown: EvolvedScript) -> None:
        self.follow(shown)
        if self.lineage.plan.unit:  # It would be lost among its team-mates.
            wizards = (self.view.playback.frame.wizards[number] for number in self._living())
            self.view.marked = {(round(wizard.x), round(wizard.y)): theme.GOLD for wizard in wizards}
        self.view.draw(ui, box, caption=self._draw_versus)
        if ui.key("R", "This match from the start", "same match"):
            self.show(shown)
        if ui.key("I", "Inspect a wizard that runs the script on show", "see it think"):
            self.view.selected = next(iter(self._living()), None) if self.view.selected is None else None
        if ui.key("N", "The next match", "next match"):
            self._next_match()

    def _living(self) -> list[int]:
        """List the living wizards that run the script on show."""
        match, wizards = self.view.match, self.view.playback.frame.wizards
        living = (number for number, wizard in enumerate(wizards) if not wizard.status & Status.GONE)
        return [number for number in living if match.fighter(number).name == self.shown.name]

    def _next_match(self) -> None:
        self.shown, self._number = self._chosen, self._number + 1
        if self._in_turn:
            later = (each for each in self._ancestors() if each > self.rival.generation)
            self.rival = self.lineage.champion(next(later, 0))
        self._start()

    def _ancestors(self) -> list[int]:
        newest = self.shown.generation or self.lineage.progress.generation
        return [0, *(crowned for crowned in self.lineage.progress.champions if crowned < newest)]

    def _start(self) -> None:
        self.view.start(Match(self._lineup(), self.lineage.plan.seed, self._number))

    def _lineup(self) -> Lineup:
        scenario = self._scenarios[self._number % len(self._scenarios)]
        lineup, places = scenario.lineup, tuple(range(scenario.places))
        for side, each in enumerate((self.shown, self.rival)):
            [lineup] = ScriptSlot(lineup, places, side).lineups_with(partial(_fighter_with, each))
        return lineup

    def _rivals(self) -> dict[str, int]:
        return {f"Generation {n}" if n else self.lineage.origin.name: n for n in self._ancestors()}

    def _choose(self, label: str) -> None:
        self._in_turn = label == IN_TURN
        if not self._in_turn:
            self.rival = self.lineage.champion(self._rivals().get(label, 0))
            self._start()

    def _draw_versus(self, ui: Ui, line: Box) -> None:
        """Draw who is fighting whom, and how it ended, in room cut off the left of the line."""
        match, rival = self.view.match, script_title(self.rival.name)
        verb, colour = outcome(match, 0)
        ui.picture(line.cut_left(16, 6), partial(team_badge, 0))
        line.cut_left(ui.text(line, script_title(self.shown.name), face=Face.STRONG))
        ui.text(line.cut_left(84), verb, colour, Face.STRONG if match.over else Face.LABEL, align="centre")
        ui.picture(line.cut_left(16, 6), partial(team_badge, 1))
        place, tip = line.cut_left(min(200, ui.measure(rival) + 44), 16), "Choose the ancestor to fight"
        picker(ui, place.inset(0, 1), rival, lambda: [IN_TURN, *self._rivals()], self._choose, tip=tip)


def _fighter_with(script: EvolvedScript, fighter: Fighter) -> list[Fighter]:
    return [replace(fighter, script=script.script, name=script.name)]
