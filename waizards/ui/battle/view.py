"""Shows a battlefield with its playback controls, the inspector and the coach."""

from collections.abc import Callable, Mapping

from waizards.levels.level import Spot
from waizards.sim.frames import Event
from waizards.sim.match import Match
from waizards.sim.replays.saved_replays import save_new_replay
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.battle.inspector import Inspector
from waizards.ui.battle.paused_moves import PausedMoves, draw_key
from waizards.ui.battle.playback import SPEEDS, MatchSource, Playback
from waizards.ui.battle.result_card import CARD_DELAY
from waizards.ui.battle.score_strip import draw_score, score_room
from waizards.ui.battle.status_line import STATUS_HEIGHT, Painter, draw_status_line
from waizards.ui.battle.timeline import draw_timeline
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.coach.match_coach import MatchCoach
from waizards.ui.coach.mistake_display import draw_arrows, draw_coach_strip
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, button, panel

WATCHING = "Watching"
CONTROLS_HEIGHT = 52
LAST_BLOW_TICKS = 10  # Before and after it.
SLOW_MOTION = 0.35
INSPECTOR_WIDTH = 336
LOUDEST_SPEED = 4  # Any faster, and the sounds would be one noise.


class BattleView:
    """The view plays a match in a box, and takes clicks on wizards and the playback keys.

    The inspector opens beside the field for the selected wizard, and Escape closes it. Without `docked`,
    drawing it is left to the owner, who calls `inspector.draw` with a box of its own.
    """

    def __init__(self, app: AppContext, match: MatchSource, docked: bool = True) -> None:
        self.app, self.docked = app, docked
        self.playback = Playback(match, may_use_threads=True)
        self.inspector = Inspector(self.playback)
        self._paused_moves = PausedMoves(self.playback)
        self.coach = MatchCoach(self.playback, app.spare_work)
        self.is_line_lit = False  # Whether an editor shows the open mistake, which spares the inspector.
        self.shows_score = True  # Turn it off where the aim is something other than to win.
        self.own_team: int | None = None  # The player's, if the score strip is to say "You".
        self._is_timeline_hovered = False
        self.marked: Mapping[Spot, Colour] = {}  # Tiles to highlight.
        self.pinned = False  # While true, a match that is over stays on show.
        self.countdown = self._result_seconds = 0.0  # Seconds until the next match.
        self._start_next: Callable[[], object] | None = None

    @property
    def match(self) -> Match:
        return self.playback.match

    @property
    def selected(self) -> int | None:
        return self.playback.selected

    @selected.setter
    def selected(self, wizard: int | None) -> None:
        self.playback.select(wizard)

    @property
    def is_inspecting(self) -> bool:
        return self.selected is not None and not (self.coach.mistake and self.is_line_lit)

    @property
    def shows_result(self) -> bool:
        """Return whether the last blow has had its moment, and no inspector has the result's place."""
        return self.playback.seconds_since_end >= CARD_DELAY and self.selected is None

    def start(self, match: MatchSource, pinned: bool = False, keep_selection: bool = False) -> None:
        """Play another match at the same speed. A pinned match stays on show when it is over."""
        selected = self.selected if keep_selection else None
        self.playback.start(match)
        self.coach.what_if = self.coach.mistake = None
        self.selected, self.pinned, self.playback.paused = selected, pinned, False
        self.countdown = self._result_seconds

    def loop(self, start_next: Callable[[], object], result_seconds: float) -> None:
        """Call `start_next` whenever a match's result has been on show for `result_seconds`."""
        self._start_next = start_next
        self.countdown = self._result_seconds = result_seconds

    def change_match(self, ui: Ui, change: Callable[[], object]) -> None:
        """Call what starts or reloads the match: at once or, if its scripts are costly, behind a fade."""
        if isinstance(self.playback.source, Match) and self.match.is_costly:
            ui.behind_fade(change)
        else:
            with ui.showing_errors():
                change()

    def waits_for_player(self, ui: Ui) -> bool:
        """Return whether the countdown to the next match is stopped."""
        is_studied = self.selected is not None or self.coach.what_if is not None or self._is_timeline_hovered
        return self.pinned or self.playback.paused or is_studied or not ui.live

    def draw(
        self,
        ui: Ui,
        box: Box,
        transport: bool = True,
        over: Painter | None = None,
        caption: Painter | None = None,
    ) -> None:
        """Play and draw one frame. `over` draws on the battlefield, and `caption` in the line under it.

        Neither is called during a what-if, so that the owner never takes that for the real match.
        """
        box, settings = box.inset(), self.app.settings
        with ui.key_group(WATCHING):
            settings.health_bars ^= ui.key("H", "Health bars", "health")
            settings.mana_bars ^= ui.key("M", "Mana bars", "mana")
            settings.state_names ^= ui.key("Z", "Names of states")
        if self.selected is not None and ui.escaped("close" if self.coach.mistake else "close the inspector"):
            self.selected = None
        if self.playback.poll():
            ui.animate()
        bar = box.cut_bottom(STATUS_HEIGHT + (CONTROLS_HEIGHT if transport else 8), 8)
        if ui.live and not (self.playback.paused or self.playback.held):  # It waits under a dialog too.
            self._sound(self.playback.run(ui.dt * (self._pace() if transport else 1)))
            ui.animate()
        if transport:
            self._draw_coach(ui, box)
        if self.docked and self.is_inspecting:
            self.inspector.draw(ui, box.cut_right(min(INSPECTOR_WIDTH, box.width * 0.6), 8))
        with ui.clipped(box):
            self._draw_field(ui, box)
            if over and not self.coach.what_if:
                over(ui, box.inset())
            if self.coach.mistake:
                draw_arrows(ui, box, self.playback, self.coach.mistake)
        if self.coach.what_if:
            ui.rounded(box, None, theme.ARCANE, radius=0, thickness=3)
        else:
            ui.rounded(box, None, theme.RAISED, radius=0)
        if ui.clicked(box):
            self.selected = self.playback.field.wizard_at(ui.pixel(ui.mouse))
        bar = panel(ui, bar, padding=0).inset(8, 0)
        status = bar.cut_top(STATUS_HEIGHT).moved(0, 4)
        draw_status_line(ui, status, self.playback, None if self.coach.what_if else caption)
        if transport:
            with ui.key_group(WATCHING):
                self._draw_controls(ui, bar)
        self._count_down(ui)

    def _pace(self) -> float:
        """Return how fast time passes: in slow motion round the last blow, unless the match is sped up."""
        playback, forecast = self.playback, self.playback.forecast
        is_ending = forecast is not None and abs(playback.moment - forecast.ticks) < LAST_BLOW_TICKS
        return SLOW_MOTION if is_ending and playback.speed == 1 else 1

    def _draw_coach(self, ui: Ui, room: Box) -> None:
        coach, playback = self.coach, self.playback
        stays_at_end = playback.source.over and (self._start_next is None or self.waits_for_player(ui))
        coach.follow(ui.time, is_held=playback.paused or stays_at_end)
        with ui.key_group(WATCHING):
            if coach.mistakes and ui.key("C", "The coach's next worst mistake", "mistakes"):
                coach.open_next()
            draw_coach_strip(ui, room, coach)

    def _count_down(self, ui: Ui) -> None:
        if not self.playback.source.over:
            self.countdown = self._result_seconds
        elif self._start_next and not self.waits_for_player(ui):
            self.countdown -= ui.dt
            if self.countdown <= 0:
                self.countdown = self._result_seconds  # If the next match fails to start, wait again.
                self.change_match(ui, self._start_next)

    def _draw_field(self, ui: Ui, box: Box) -> None:
        settings, playback = self.app.settings, self.playback
        options = DrawOptions(
            health_bars=settings.health_bars,
            mana_bars=settings.mana_bars,
            state_names=settings.state_names,
            shake=settings.shake,
            flashes=settings.flashes,
            hit_boxes=self.app.debug,
            top_room=score_room(ui, box, playback) if self.shows_score else 0,
            paused=playback.paused,
            next_moves=None if self.coach.mistake else self._paused_moves.find(ui),
            selected=self.selected,
            target=playback.target,
            marked={**self.marked, **self.inspector.take_marks()},
        )
        playback.field.draw(ui.surface, ui.rect(box), playback.moment, options)
        if self.shows_score:
            draw_score(ui, box, playback, self.own_team)
        if options.next_moves:
            draw_key(ui, box, playback)

    def _draw_controls(self, ui: Ui, bar: Box) -> None:
        playback, box = self.playback, bar.centred(bar.width, 32)
        glyph, tip = ("play", "Go on") if playback.paused else ("pause", "Pause")
        if button(ui, box.cut_left(44, 4), glyph=glyph, tip=tip, key="Space", style="primary"):
            playback.paused = not playback.paused
        if button(ui, box.cut_left(32, 4), glyph="back", tip="One tick back", key=",", repeat=True):
            playback.paused = True
            playback.seek(playback.source.tick - 1)
        if button(ui, box.cut_left(32, 8), glyph="step", tip="One tick", key=".", repeat=True):
            self._sound(playback.step())
        speed = playback.speed
        if button(ui, box.cut_left(32), glyph="minus", tip="Slower", key="-", enabled=speed > SPEEDS[0]):
            playback.change_speed(-1)
        ink = theme.TEXT if playback.speed == 1 else theme.GOLD
        ui.text(box.cut_left(52), f"{playback.speed:g}x", ink, Face.CODE, align="centre")
        if button(ui, box.cut_left(32, 6), glyph="plus", tip="Faster", key="+", enabled=speed < SPEEDS[-1]):
            playback.change_speed(1)
        if isinstance(playback.source, Match):
            self._draw_saving(ui, box.cut_right(32, 6))
        timeline = box.centred(box.width, bar.height)
        self._is_timeline_hovered = ui.hovered(timeline)
        draw_timeline(ui, timeline, playback, self.coach)

    def _draw_saving(self, ui: Ui, box: Box) -> None:
        if button(ui, box, glyph="save", tip="Save a replay", key="F9"):
            self.app.save_in_background(save_new_replay, self.match)

    def _sound(self, events: list[Event]) -> None:
        if events and self.playback.speed <= LOUDEST_SPEED:
            self.app.sounds.play_events(events)
