"""The trial's matches on show, with the flags to reach and how each ended."""

from collections.abc import Callable

from waizards.arena.frames import TICKS_PER_SECOND
from waizards.arena.trials.attempts import attempt, showing
from waizards.arena.trials.course import PUPILS, course_of
from waizards.arena.trials.trial import MATCHES, Trial
from waizards.levels.level import Spot
from waizards.script.tree import Script
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.art import team_colour
from waizards.ui.battle.blocks import block_tint
from waizards.ui.battle.view import BattleView
from waizards.ui.battlefield.brush import Brush
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, button

NAME_TICKS = 90  # For so long, the player's wizards are pointed out.
BURST_TICKS = 40


class Ground:
    """Shows the very matches that the grade counts."""

    def __init__(self, app: App, trial: Trial, script: Script) -> None:
        self.trial, self.script = trial, script
        self.held = False  # The player asked for this match, so no other takes its place.
        self.attempt = attempt(trial, script, 0)
        self.view = BattleView(app, showing(trial, script, self.attempt))
        self._mind_the_pupil()

    def watch(self, number: int, hold: bool = False) -> None:
        view, again = self.view, number == self.attempt.number
        self.attempt, self.held = attempt(self.trial, self.script, number % MATCHES), hold
        selected = view.selected if again else None
        view.start(showing(self.trial, self.script, self.attempt))
        view.selected, view.playback.paused = selected, False
        self._mind_the_pupil()

    def follow(self, script: Script) -> None:
        if script is not self.script:
            self.script = script
            self.watch(self.attempt.number, self.held)

    def lit_lines(self) -> dict[int, Colour]:
        thought = self.view.match.thought()
        if thought is None or thought.blocks is not self.script.blocks:
            return {}
        return {
            line: tint
            for number, block in enumerate(thought.blocks)
            if (tint := block_tint(thought, number))
            for line in range(block.line, block.last_line + 1)
        }

    def draw(self, ui: Ui, box: Box, over: Callable[[Ui, Box], object]) -> None:
        def draw_over(ui: Ui, field: Box) -> None:
            self._draw_signs(ui)
            self._draw_caption(ui, field.inset(8).cut_bottom(28))
            over(ui, field)

        view, selected = self.view, self.view.selected
        flags = course_of(self.trial, self.attempt.number).flags
        view.marked = {spot: theme.HEALTH if self._since(spot) >= 0 else theme.GOLD for spot in flags}
        view.draw(ui, box, over=draw_over)
        if view.selected != selected:
            self._mind_the_pupil()

    def _since(self, flag: Spot) -> float:
        """Ticks since it was reached; negative until then."""
        return self.view.playback.moment - self.attempt.flags.get(flag, float("inf"))

    def _pupils(self) -> list[int]:
        return [
            wizard for wizard, player in enumerate(self.view.match.stage.players) if player.team == PUPILS
        ]

    def _mind_the_pupil(self) -> None:
        """With no wizard selected, it is the first pupil whose decisions light the editor's lines."""
        if self.view.selected is None:
            self.view.match.inspect(self._pupils()[0])

    def _draw_signs(self, ui: Ui) -> None:
        playback = self.view.playback
        brush = Brush(ui.surface, playback.field.camera, moment=playback.moment)
        for spot in self.view.marked:
            at, since = complex(*spot), self._since(spot)
            if since < 0:
                brush.prop("flag" if playback.moment % 40 < 20 else "flag_waving", at - 0.3j, theme.GOLD)
            elif since < BURST_TICKS:
                brush.shock(at, 1.6, theme.HEALTH, since / BURST_TICKS)
                brush.sparks(at, theme.GOLD, since / BURST_TICKS, sum(spot), 24, 2)
        for wizard in self._pupils() if playback.moment < NAME_TICKS else ():
            view = playback.frame.wizards[wizard]
            x, y = brush.camera.point(view.x, view.y - 0.95)
            label = Box(x / ui.scale - 20, y / ui.scale - 22, 40, 20)
            ui.plate(label, team_colour(PUPILS), radius=10)
            ui.text(label, "You", theme.VOID, Face.STRONG, align="centre")

    def _draw_caption(self, ui: Ui, line: Box) -> None:
        played, match = self.attempt, self.view.match
        going_on = button(ui, line.cut_right(28, 4), glyph="skip", tip="The next match", key="N")
        again = button(ui, line.cut_right(28, 8), glyph="again", tip="This match from the start", key="R")
        words, colour = f"{self.trial.seconds - match.tick // TICKS_PER_SECOND} s left", theme.QUIET
        if self.trial.bleed:  # That ends the match, and has its own warning.
            words = "under way"
        if match.over:
            words, colour = played.ending.value, theme.HEALTH if played.met else theme.DANGER
        words = f"Match {played.number + 1}: {words}"
        place = line.cut_left(ui.measure(words, Face.STRONG) + 24)
        ui.plate(place, theme.VOID, radius=14, opacity=0.8)
        ui.text(place, words, colour, Face.STRONG, align="centre")
        if going_on or again or ui.key("Ctrl+R", "The same, while typing"):
            self.watch(played.number + going_on, hold=True)
