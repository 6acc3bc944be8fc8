"""The live battle. It takes up each new version of the script without stopping."""

from waizards.arena.frames import NOBODY
from waizards.arena.match import Match
from waizards.arena.sparring import SEED, Ring
from waizards.script.tree import Script
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.battle.view import BattleView
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui

RESULT_SECONDS = 2.5


class Ringside:
    """Shows the very matches that the win rate counts. One that was asked for stays until another is."""

    def __init__(self, app: App, rings: tuple[Ring, ...], script: Script) -> None:
        self.rings, self.script = rings, script
        self.ring = 0
        self._held = False
        self._seated = rings[0].dress(script)
        self.view = BattleView(app, Match(rings[0].seat(self._seated), SEED))

    def follow(self, rings: tuple[Ring, ...], script: Script) -> None:
        if rings == self.rings and script is self.script:
            return
        moved, changed = rings != self.rings, script != self.script
        self.rings, self.script = rings, script
        if moved or changed:
            self._seated = rings[0].dress(script)
        if moved:
            self.watch(0, 0, hold=False)
        elif changed and self.view.match.over:
            self.again()
        elif changed:
            self.view.playback.reload(rings[self.ring].seat(self._seated))

    def watch(self, ring: int, number: int, hold: bool = True) -> None:
        self.ring, self._held = ring, hold
        self.view.start(Match(self.rings[ring].seat(self._seated), SEED, number))
        self.view.playback.paused = False

    def again(self) -> None:
        self.watch(self.ring, self.view.match.number)

    def go_on(self) -> None:
        ring = (self.ring + 1) % len(self.rings)
        self.watch(ring, self.view.match.number + (ring == 0), hold=False)

    def draw(self, ui: Ui, box: Box) -> None:
        self.view.draw(ui, box, over=self._draw_caption)
        if ui.key("R", "same match"):
            self.again()
        waits = self._held or self.view.selected is not None
        if ui.key("N", "next match") or (self.view.playback.aftermath > RESULT_SECONDS and not waits):
            self.go_on()

    def _draw_caption(self, ui: Ui, field: Box) -> None:
        ring, match = self.rings[self.ring], self.view.match
        words, colour = f"against {ring.rival}", theme.QUIET
        if match.over:
            winner = match.report().winner
            words, colour = {
                ring.team: (f"Won {words}", theme.HEALTH),
                NOBODY: (f"Drew {words}", theme.GOLD),
            }.get(winner, (f"Lost {words}", theme.DANGER))
        place = (
            field.inset(8).cut_bottom(28).cut_left(min(field.width / 2, ui.measure(words, Face.STRONG)) + 24)
        )
        ui.plate(place, theme.VOID, radius=14, opacity=0.8)
        ui.text(place, words, colour, Face.STRONG if match.over else Face.LABEL, align="centre")
