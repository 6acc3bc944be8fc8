"""Shows a trial's matches, with the flags to reach and how each match ended."""

from collections.abc import Callable

from waizards.levels.level import Spot
from waizards.script.syntax.tree import Script
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.trials.attempts import attempt, match_to_watch
from waizards.trials.setup import PLAYER_TEAM, setup_of
from waizards.trials.trial import MATCHES, Trial
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.art import team_colour
from waizards.ui.battle.view import BattleView
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.screens.workshop.battle_overlays import draw_caption
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui

NAME_TICKS = 90  # For so long, the player's wizards are pointed out.
BURST_TICKS = 40


class AttemptView:
    """The view shows the same matches that the grade counts."""

    def __init__(self, app: AppContext, trial: Trial, script: Script) -> None:
        self.trial, self.script = trial, script
        self.attempt = attempt(trial, script, 0)
        self.view = BattleView(app, match_to_watch(trial, script, self.attempt))
        self.view.playback.trace_by_default(self._own_wizards()[0])

    def watch(self, number: int, pinned: bool = False) -> None:
        same = number == self.attempt.number
        self.attempt = attempt(self.trial, self.script, number % MATCHES)
        self.view.start(match_to_watch(self.trial, self.script, self.attempt), pinned, keep_selection=same)
        self.view.playback.trace_by_default(self._own_wizards()[0])

    def follow(self, script: Script) -> None:
        if script is not self.script:
            self.script = script
            self.watch(self.attempt.number, self.view.pinned)

    def draw(self, ui: Ui, box: Box, over: Callable[[Ui, Box], object]) -> None:
        def draw_over(ui: Ui, field: Box) -> None:
            self._draw_signs(ui)
            self._draw_caption(ui, field)
            over(ui, field)

        flags = setup_of(self.trial, self.attempt.number).flags
        self.view.marked = {
            spot: theme.HEALTH if self._ticks_since_reached(spot) >= 0 else theme.GOLD for spot in flags
        }
        self.view.draw(ui, box, over=draw_over)

    def _ticks_since_reached(self, flag: Spot) -> float:
        return self.view.playback.moment - self.attempt.flags.get(flag, float("inf"))

    def _own_wizards(self) -> list[int]:
        wizards = enumerate(self.view.match.scene.players)
        return [number for number, wizard in wizards if wizard.team == PLAYER_TEAM]

    def _draw_signs(self, ui: Ui) -> None:
        playback = self.view.playback
        painter = TilePainter(ui.surface, playback.field.camera, moment=playback.moment)
        for spot in self.view.marked:
            at, since = complex(*spot), self._ticks_since_reached(spot)
            if since < 0:
                painter.prop("flag" if playback.moment % 40 < 20 else "flag_waving", at - 0.3j, theme.GOLD)
            elif since < BURST_TICKS:
                painter.shock(at, 1.6, theme.HEALTH, since / BURST_TICKS)
                painter.sparks(at, theme.GOLD, since / BURST_TICKS, sum(spot), 24, 2)
        for wizard in self._own_wizards() if playback.moment < NAME_TICKS else ():
            view = playback.frame.wizards[wizard]
            x, y = painter.camera.point(view.x, view.y - 0.95)
            label = Box(x / ui.scale - 20, y / ui.scale - 22, 40, 20)
            ui.rounded(label, team_colour(PLAYER_TEAM), radius=10)
            ui.text(label, "You", theme.DARK, Face.STRONG, align="centre")

    def _draw_caption(self, ui: Ui, field: Box) -> None:
        played, match = self.attempt, self.view.match
        words, colour = f"{self.trial.seconds - match.tick // TICKS_PER_SECOND} s left", theme.QUIET
        if self.trial.bleed:  # That ends the match, and has its own warning.
            words = "under way"
        if match.over:
            words, colour = played.ending.value, theme.HEALTH if played.met else theme.DANGER
        caption = f"Match {played.number + 1}: {words}"
        again, wants_next = draw_caption(ui, field, caption, colour, PLAYER_TEAM)
        if again or wants_next:
            self.watch(played.number + wants_next, pinned=True)
