"""The trial's matches on show, with the flags to reach and how each ended."""

from collections.abc import Callable, Mapping

from waizards.levels.level import Spot
from waizards.script.syntax.tree import Script
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.trials.attempts import attempt, showing
from waizards.trials.setup import PLAYER_TEAM, setup_of
from waizards.trials.trial import MATCHES, Trial
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.art import team_colour
from waizards.ui.battle.view import BattleView
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.screens.workshop.watching import decision_marks, draw_caption
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui

NAME_TICKS = 90  # For so long, the player's wizards are pointed out.
BURST_TICKS = 40


class AttemptView:
    """Shows the very matches that the grade counts."""

    def __init__(self, app: App, trial: Trial, script: Script) -> None:
        self.trial, self.script = trial, script
        self.held = False  # The player asked for this match, so no other takes its place.
        self.attempt = attempt(trial, script, 0)
        self.view = BattleView(app, showing(trial, script, self.attempt))
        self.view.playback.mind(self._pupils()[0])

    def watch(self, number: int, hold: bool = False) -> None:
        view, again = self.view, number == self.attempt.number
        self.attempt, self.held = attempt(self.trial, self.script, number % MATCHES), hold
        selected = view.selected if again else None
        view.start(showing(self.trial, self.script, self.attempt))
        view.selected, view.playback.paused = selected, False
        self.view.playback.mind(self._pupils()[0])

    def follow(self, script: Script) -> None:
        if script is not self.script:
            self.script = script
            self.watch(self.attempt.number, self.held)

    def lit_lines(self) -> Mapping[int, Colour]:
        return decision_marks(self.view.match, self.script).lit

    def draw(self, ui: Ui, box: Box, over: Callable[[Ui, Box], object]) -> None:
        def draw_over(ui: Ui, field: Box) -> None:
            self._draw_signs(ui)
            self._draw_caption(ui, field)
            over(ui, field)

        flags = setup_of(self.trial, self.attempt.number).flags
        self.view.marked = {spot: theme.HEALTH if self._since(spot) >= 0 else theme.GOLD for spot in flags}
        self.view.draw(ui, box, over=draw_over)

    def _since(self, flag: Spot) -> float:
        """Ticks since it was reached; negative until then."""
        return self.view.playback.moment - self.attempt.flags.get(flag, float("inf"))

    def _pupils(self) -> list[int]:
        return [
            wizard
            for wizard, player in enumerate(self.view.match.stage.players)
            if player.team == PLAYER_TEAM
        ]

    def _draw_signs(self, ui: Ui) -> None:
        playback = self.view.playback
        brush = TilePainter(ui.surface, playback.field.camera, moment=playback.moment)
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
            ui.plate(label, team_colour(PLAYER_TEAM), radius=10)
            ui.text(label, "You", theme.VOID, Face.STRONG, align="centre")

    def _draw_caption(self, ui: Ui, field: Box) -> None:
        played, match = self.attempt, self.view.match
        words, colour = f"{self.trial.seconds - match.tick // TICKS_PER_SECOND} s left", theme.QUIET
        if self.trial.bleed:  # That ends the match, and has its own warning.
            words = "under way"
        if match.over:
            words, colour = played.ending.value, theme.HEALTH if played.met else theme.DANGER
        again, going_on = draw_caption(ui, field, f"Match {played.number + 1}: {words}", colour, PLAYER_TEAM)
        if again or going_on:
            self.watch(played.number + going_on, hold=True)
