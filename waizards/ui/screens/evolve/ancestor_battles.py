"""The script on show, fighting its ancestors one after another."""

from dataclasses import replace
from functools import partial

from waizards.sim.frames import TICKS_PER_SECOND, Status
from waizards.sim.lineup import Lineup
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.art import team_badge
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import outcome
from waizards.ui.screens.evolve.lineage import EvolvedScript, Lineage
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, picker

RESULT_SECONDS = 2
USUAL_SPEED = 2
STALE_SECONDS = 20
IN_TURN = "Each ancestor in turn"
LIVELIEST_TEAM = 3


class AncestorBattles:
    def __init__(self, app: App, lineage: Lineage, star: EvolvedScript) -> None:
        self.lineage, self.star, self.rival = lineage, star, lineage.origin
        self._in_turn, self._number = True, 0
        stages = {(stage.lineup.level, stage.places): stage for stage in lineage.plan.stages}.values()
        # Small teams first: there is more to see than in a duel, and each wizard can still be followed.
        self._stages = sorted(
            lineage.plan.stages if lineage.plan.unit else stages,
            key=lambda stage: abs(stage.places - LIVELIEST_TEAM),
        )
        self.view = BattleView(app, Match(self._lineup(), lineage.plan.seed), docked=False)
        self.view.playback.speed = USUAL_SPEED

    def follow(self, star: EvolvedScript) -> None:
        """A new champion takes over in mid-battle, to be seen getting cleverer, unless it has gone stale."""
        match = self.view.match
        if star == self.star or match.over or self.view.selected is not None:
            return
        fresh = match.tick < STALE_SECONDS * TICKS_PER_SECOND and self._living()
        self.star = star
        if fresh or self.view.playback.paused:
            self.view.playback.reload(self._lineup())
        else:
            self._go_on()

    def show(self, star: EvolvedScript) -> None:
        self.star = star
        if self._in_turn and self.rival.generation not in self._ancestors():
            self.rival = self.lineage.origin
        self._start()

    def draw(self, ui: Ui, box: Box, star: EvolvedScript) -> None:
        self.follow(star)
        if self.lineage.plan.unit:  # It would be lost among its team-mates.
            wizards = (self.view.playback.frame.wizards[number] for number in self._living())
            self.view.marked = {(round(wizard.x), round(wizard.y)): theme.GOLD for wizard in wizards}
        self.view.draw(ui, box, over=self._draw_bill)
        if ui.key("R", "This match from the start", "same match"):
            self.show(star)
        if ui.key("I", "Inspect a wizard that runs the script on show", "see it think"):
            self.view.selected = next(iter(self._living()), None) if self.view.selected is None else None
        ended = self.view.playback.aftermath > RESULT_SECONDS and self.view.selected is None
        if ui.key("N", "The next match", "next match") or ended:
            self.star = star
            self._go_on()

    def _living(self) -> list[int]:
        """The wizards that run the script on show."""
        match, wizards = self.view.match, self.view.playback.frame.wizards
        living = (number for number, wizard in enumerate(wizards) if not wizard.status & Status.GONE)
        return [number for number in living if match.fighter(number).name == self.star.name]

    def _go_on(self) -> None:
        self._number += 1
        if self._in_turn:
            later = (each for each in self._ancestors() if each > self.rival.generation)
            self.rival = self.lineage.champion(next(later, 0))
        self._start()

    def _ancestors(self) -> list[int]:
        newest = self.star.generation or self.lineage.progress.generation
        return [0, *(crowned for crowned in self.lineage.progress.champions if crowned < newest)]

    def _start(self) -> None:
        self.view.start(Match(self._lineup(), self.lineage.plan.seed, self._number))
        self.view.playback.paused = False

    def _lineup(self) -> Lineup:
        stage = self._stages[self._number % len(self._stages)]
        teams = tuple(
            tuple(
                replace(fighter, name=who.name) if place < stage.places else fighter
                for place, fighter in enumerate(stage.team(side, who.script))
            )
            for side, who in enumerate((self.star, self.rival))
        )
        return replace(stage.lineup, teams=teams)

    def _rivals(self) -> dict[str, int]:
        ancestors = self._ancestors()
        return {f"Generation {each}" if each else self.lineage.origin.name: each for each in ancestors}

    def _choose(self, label: str) -> None:
        self._in_turn = label == IN_TURN
        if not self._in_turn:
            self.rival = self.lineage.champion(self._rivals().get(label, 0))
            self._start()

    def _draw_bill(self, ui: Ui, field: Box) -> None:
        """Who is fighting whom, and how it ended."""
        match = self.view.match
        verb, colour = outcome(match, 0)
        ours, theirs = ui.measure(self.star.name, Face.STRONG), min(200, ui.measure(self.rival.name) + 44)
        bill = field.inset(8).cut_bottom(36).centred(ours + theirs + 144, 36)
        ui.plate(bill, theme.VOID, theme.RAISED, radius=10, opacity=0.85)
        line = bill.inset(4)
        ui.picture(line.cut_left(28).inset(6), partial(team_badge, 0))
        ui.text(line.cut_left(ours), self.star.name, face=Face.STRONG)
        picker(
            ui,
            line.cut_right(theirs),
            self.rival.name,
            lambda: [IN_TURN, *self._rivals()],
            self._choose,
            tip="Choose the ancestor to fight",
        )
        ui.picture(line.cut_right(28).inset(6), partial(team_badge, 1))
        ui.text(line, verb, colour, Face.STRONG if match.over else Face.LABEL, align="centre")
        ui.cover(bill)
