"""The live battle. It takes up each new version of the script without stopping."""

from functools import partial

from waizards.arena.frames import NOBODY
from waizards.arena.match import Match
from waizards.arena.ring import Ring
from waizards.arena.sparring import SEED
from waizards.arena.thoughts import choice_text
from waizards.script.tree import Script
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.art import team_badge
from waizards.ui.battle.blocks import block_tint
from waizards.ui.battle.reasons import snag_text
from waizards.ui.battle.view import BattleView
from waizards.ui.editor.pane import Margin
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, button

RESULT_SECONDS = 2.5


class Ringside:
    """Shows the very matches that the win rate counts. One that was asked for stays until another is."""

    def __init__(self, app: App, rings: tuple[Ring, ...], script: Script) -> None:
        self.rings, self.script = rings, script
        self.ring = 0
        self._held = False
        self._seated = rings[0].dress(script)
        self.view = BattleView(app, Match(rings[0].seat(self._seated), SEED))
        self._mind_the_pupil()

    def marks(self) -> Margin:
        """Lights the blocks that fired in the pupil's latest decision, and says what came of them."""
        thought, lit, asides = self.view.match.thought(), dict[int, Colour](), {}
        if thought and thought.blocks is self._seated.blocks:
            for number, block in enumerate(thought.blocks):
                if tint := block_tint(thought, number):
                    lit |= dict.fromkeys(range(block.line, block.last_line + 1), tint)
                    chosen = choice_text(thought.choice) if number == thought.decider else ""
                    asides[block.last_line] = chosen or snag_text(thought, number)
        return Margin(lit, asides=asides)

    def follow(self, rings: tuple[Ring, ...], script: Script) -> None:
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
        self.ring, self._held = ring, hold
        self.view.start(Match(self.rings[ring].seat(self._seated), SEED, number))
        self.view.playback.paused = False
        self._mind_the_pupil()

    def again(self) -> None:
        selected = self.view.selected
        self.watch(self.ring, self.view.match.number)
        self.view.selected = selected

    def go_on(self) -> None:
        ring = (self.ring + 1) % len(self.rings)
        self.watch(ring, self.view.match.number + (ring == 0), hold=False)

    def draw(self, ui: Ui, box: Box) -> None:
        selected = self.view.selected
        self.view.draw(ui, box, over=self._draw_caption)
        if self.view.selected != selected:
            self._mind_the_pupil()
        waits = self._held or self.view.selected is not None
        if self.view.playback.aftermath > RESULT_SECONDS and not waits:
            self.go_on()

    def _mind_the_pupil(self) -> None:
        """With no wizard selected, it is the pupil whose decisions are noted."""
        match = self.view.match
        if self.view.selected is None:
            wizards = range(len(match.stage.players))
            match.inspect(
                next((wizard for wizard in wizards if match.fighter(wizard).script is self._seated), NOBODY)
            )

    def _reload(self) -> None:
        """While paused, the decision on show is taken again, by the new script."""
        playback, thought = self.view.playback, self.view.match.thought()
        tick = playback.match.tick
        if playback.paused and thought:
            playback.seek(thought.tick - 1)
        playback.reload(self.rings[self.ring].seat(self._seated))
        self._mind_the_pupil()
        if playback.match.tick < tick:
            playback.seek(tick)

    def _draw_caption(self, ui: Ui, field: Box) -> None:
        ring, match, line = self.rings[self.ring], self.view.match, field.inset(8).cut_bottom(28)
        words, colour = "against", theme.QUIET
        if match.over:
            endings = {ring.team: ("won against", theme.HEALTH), NOBODY: ("drew with", theme.GOLD)}
            words, colour = endings.get(match.report().winner, ("lost to", theme.DANGER))
        going_on = button(ui, line.cut_right(28, 4), glyph="skip", tip="The next match", key="N")
        again = button(ui, line.cut_right(28, 8), glyph="again", tip="This match from the start", key="R")
        words = f"{ring.pupil.name} {words} {ring.rival}"
        place = line.cut_left(ui.measure(words, Face.STRONG) + 42)
        ui.plate(place, theme.VOID, radius=14, opacity=0.8)
        place = place.inset(10, 0)
        ui.picture(place.cut_left(14, 6), partial(team_badge, ring.team))
        ui.text(place, words, colour, Face.STRONG)
        if going_on:
            self.go_on()
        elif again or ui.key("Ctrl+R", "The same, while typing"):
            self.again()


def _layout(script: Script) -> object:
    """Its lines count too, since the inspector names them."""
    return script, [(block.line, block.last_line) for block in script.blocks]
