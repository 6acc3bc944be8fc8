"""The live battle. It takes up each new version of the script without stopping."""

from waizards.analysis.win_rate import counted_match, side_of
from waizards.script.syntax.tree import Script
from waizards.sim.script_slot import ScriptSlot
from waizards.ui.app import App
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import outcome
from waizards.ui.editor.text_pane import Margin
from waizards.ui.screens.workshop.watching import decision_marks, draw_caption
from waizards.ui.widgets import Box, Ui

RESULT_SECONDS = 2.5


class LiveBattle:
    """Shows the very matches that the win rate counts. One that was asked for stays until another is."""

    def __init__(self, app: App, rings: tuple[ScriptSlot, ...], script: Script) -> None:
        self.rings, self.script = rings, script
        self.ring = self.number = 0
        self._held = False
        self._seated = rings[0].dress(script)
        self.view = BattleView(app, counted_match(rings[0], self._seated, 0))
        self._mind_the_pupil()

    def marks(self) -> Margin:
        return decision_marks(self.view.match, self._seated)

    def follow(self, rings: tuple[ScriptSlot, ...], script: Script) -> None:
        moved = rings != self.rings
        changed = script is not self.script and _layout(script) != _layout(self.script)
        self.rings, self.script = rings, script
        if moved or changed:
            self._seated = rings[0].dress(script)
        if moved:
            self.watch(0, 0, hold=False)
        elif changed and self.view.match.over:
            self.again()
        elif changed:
            self._reload()

    def watch(self, ring: int, number: int, hold: bool = True) -> None:
        self.ring, self.number, self._held = ring, number, hold
        self.view.start(counted_match(self.rings[ring], self._seated, number))
        self.view.playback.paused = False
        self._mind_the_pupil()

    def again(self) -> None:
        selected = self.view.selected
        self.watch(self.ring, self.number)
        self.view.selected = selected

    def go_on(self) -> None:
        ring = (self.ring + 1) % len(self.rings)
        self.watch(ring, self.number + (ring == 0), hold=False)

    def draw(self, ui: Ui, box: Box) -> None:
        self.view.draw(ui, box, over=self._draw_caption)
        waits = self._held or self.view.selected is not None
        if self.view.playback.aftermath > RESULT_SECONDS and not waits:
            self.go_on()

    def _mind_the_pupil(self) -> None:
        match = self.view.match
        wizards = range(len(match.stage.players))
        self.view.playback.mind(next(each for each in wizards if match.fighter(each).script is self._seated))

    def _reload(self) -> None:
        """While paused, the decision on show is taken again, by the new script."""
        playback, thought = self.view.playback, self.view.match.thought()
        tick = playback.match.tick
        if playback.paused and thought:
            playback.seek(thought.tick - 1)
        playback.reload(side_of(self.rings[self.ring], self.number).seat(self._seated))
        if playback.match.tick < tick:
            playback.seek(tick)

    def _draw_caption(self, ui: Ui, field: Box) -> None:
        ring = self.rings[self.ring]
        verb, colour = outcome(self.view.match, ring.team)
        again, going_on = draw_caption(ui, field, f"{ring.pupil.name} {verb} {ring.rival}", colour, ring.team)
        if going_on:
            self.go_on()
        elif again:
            self.again()


def _layout(script: Script) -> object:
    """Its lines count too, since the inspector names them."""
    return script, [(block.line, block.last_line) for block in script.blocks]
