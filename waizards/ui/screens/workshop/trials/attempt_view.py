"""Shows a trial's matches, with the flags to reach and how each match ended."""

from collections.abc import Callable

from waizards.analysis.win_rate import counted_match
from waizards.script.syntax.tree import Script
from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, ObjectiveView
from waizards.trials.attempts import Attempt, AttemptEnding, ending_of, match_to_watch
from waizards.trials.setup import PLAYER_TEAM, slots_of
from waizards.trials.trial import MATCHES, Goal, Trial
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.art import team_colour
from waizards.ui.battle.field_labels import FieldLabels
from waizards.ui.battle.view import BattleView
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.screens.workshop.battle_overlays import draw_caption
from waizards.ui.widgets import Box, Ui

NAME_TICKS = 120  # For so long, the player's wizards are pointed out.
BURST_TICKS = 40
GOALS_MET_BY_WINNING = Goal.DEFEAT, Goal.SCORE


class AttemptView:
    """The view shows the same matches that the grade counts, or one of the coach's examples."""

    def __init__(self, app: AppContext, trial: Trial, script: Script) -> None:
        self.trial, self.script = trial, script
        self.number = 0  # Of the graded match that was last shown, from 0.
        self.example: tuple[int, int] | None = None  # Its slot's index and its number, while one is on show.
        self.attempts: tuple[Attempt, ...] = ()  # This script's, once they have been played.
        self.view = BattleView(app, match_to_watch(trial, script, 0))
        self.view.shows_score = trial.goal in GOALS_MET_BY_WINNING
        self.view.coach.enabled = trial.goal in GOALS_MET_BY_WINNING and not trial.looks_ahead
        self.view.playback.trace_by_default(self._own_wizards()[0])

    def watch(self, number: int, pinned: bool = False) -> None:
        is_same = number == self.number and not self.example
        self.number, self.example = number % MATCHES, None
        overrides = self.attempts[self.number].overrides if self.attempts else ()
        match = match_to_watch(self.trial, self.script, self.number, overrides)
        self.view.start(match, pinned, keep_selection=is_same)
        self.view.playback.trace_by_default(self._own_wizards()[0])

    def watch_example(self, slot_index: int, number: int) -> BattleView:
        self.example = slot_index, number
        self.view.start(counted_match(slots_of(self.trial)[slot_index], self.script, number), pinned=True)
        self.view.playback.trace_by_default(self._own_wizards()[0])
        return self.view

    def follow(self, script: Script) -> None:
        if script is not self.script:
            self.script, self.attempts = script, ()
            self.watch(self.number, self.view.pinned and not self.example)

    def draw(self, ui: Ui, box: Box, over: Callable[[Ui, Box], object]) -> None:
        def draw_over(ui: Ui, field: Box) -> None:
            self._draw_signs(ui, field)
            over(ui, field)

        self.view.marked = {
            (round(flag.x), round(flag.y)): theme.GOLD if flag.team == NOBODY else theme.HEALTH
            for flag in self._flags()
        }
        self.view.draw(ui, box, over=draw_over, caption=self._draw_caption)

    def _flags(self) -> tuple[ObjectiveView, ...]:
        return self.view.playback.frame.objectives if self.trial.goal is Goal.FLAGS else ()

    def _own_wizards(self) -> list[int]:
        wizards = enumerate(self.view.match.scene.players)
        return [number for number, wizard in wizards if wizard.team == PLAYER_TEAM]

    def _draw_signs(self, ui: Ui, field: Box) -> None:
        playback = self.view.playback
        painter = TilePainter(ui.surface, playback.field.camera, moment=playback.moment)
        for flag in self._flags():
            at, since = complex(flag.x, flag.y), max(0, playback.moment - flag.since)
            if flag.team == NOBODY:
                painter.prop("flag" if playback.moment % 40 < 20 else "flag_waving", at - 0.3j, theme.GOLD)
            elif since < BURST_TICKS:
                painter.shock(at, 1.6, theme.HEALTH, since / BURST_TICKS)
                painter.sparks(at, theme.GOLD, since / BURST_TICKS, round(flag.x + flag.y), 24, 2)
        if playback.moment < NAME_TICKS and not self.view.coach.mistake:
            labels = FieldLabels(ui, field, playback)
            for wizard in self._own_wizards():
                view, name = playback.frame.wizards[wizard], self.view.match.fighter(wizard).script.name
                top = complex(*painter.camera.point(view.x, view.y - 0.7))
                labels.draw(top, -1j, name or "You", team_colour(PLAYER_TEAM))

    def _draw_caption(self, ui: Ui, line: Box) -> None:
        match = self.view.match
        words, colour = f"{self.trial.seconds - match.tick // TICKS_PER_SECOND} s left", theme.QUIET
        if self.trial.bleed:  # That ends the match, and has its own warning.
            words = "under way"
        if match.over:
            ending = ending_of(self.trial, match)
            words, colour = ending.value, theme.HEALTH if ending is AttemptEnding.MET else theme.DANGER
        name = f"Match {self.number + 1}"
        if self.trial.looks_ahead and not self.attempts:
            name = "Practice, with no look-ahead"
        if self.example:
            name = f"Example {self.example[1] * len(slots_of(self.trial)) + self.example[0] + 1}"
        caption = f"{name}: {words}"
        again, wants_next = draw_caption(ui, line, caption, colour, PLAYER_TEAM)
        if again and self.example:
            self.watch_example(*self.example)
        elif again or wants_next:
            self.watch(self.number + wants_next, pinned=True)
