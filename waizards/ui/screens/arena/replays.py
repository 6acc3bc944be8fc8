"""Lets the player choose a replay, opens it in the background, and shows it in place of the match."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from waizards.jobs.worker_pool import Job
from waizards.script.syntax.printer import source_text
from waizards.sim.lineup import Lineup
from waizards.sim.match import Match
from waizards.sim.replays.saved_replays import REPLAYS, open_replay
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.battle.playback import MatchSource
from waizards.ui.battle.result_card import ResultCard
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import level_title
from waizards.ui.screens.arena.side_panel import SidePanel
from waizards.ui.widgets import Box, Dialog, Scroll, Ui, banner, button, choice_list, heading, panel


class ReplayView:
    def __init__(self, app: AppContext, path: Path, source: MatchSource, why_frames_only: str) -> None:
        """`why_frames_only` says why the match cannot be played afresh, if it cannot."""
        self.path, self.why_frames_only = path, why_frames_only
        self.view = BattleView(app, source, docked=False)
        self.side = SidePanel(self.view)

    @cached_property
    def card(self) -> ResultCard:
        """Return the result card. It needs the match's end, so it is not made before that is reached."""
        return ResultCard(self.view.playback.source)

    def draw(self, ui: Ui, field: Box, side: Box) -> None:
        playback = self.view.playback
        self.view.draw(ui, field)
        if ui.key("R", "Watch again", "from the start"):
            self._rewind()
        inside = panel(ui, side.cut_top(66, 8), padding=10)
        heading(ui, inside.cut_top(24, 2), "Replay", level_title(playback.source.scene.level.name))
        ui.text(inside, self.path.name, theme.QUIET)
        ui.tip(inside, str(self.path))
        if self.view.shows_result and not self.view.coach.what_if:
            if button(ui, self.card.draw(ui, side, footer=32), "Watch again", glyph="again", style="primary"):
                self._rewind()
            return
        self.side.roster.draw(ui, side)
        if isinstance(playback.source, Match):
            self.side.draw_script(ui, side, _script_text(playback.source.lineup, self.side.roster.chosen))
        else:
            text = f"This replay plays from its frames, and cannot be inspected: {self.why_frames_only}."
            banner(ui, side, text, theme.GOLD, "film")
            if playback.selected is not None:
                self.view.inspector.draw(ui, side.cut_top(72))

    def _rewind(self) -> None:
        self.view.playback.seek(0)
        self.view.playback.paused = False


def _script_text(lineup: Lineup, name: str) -> str:
    """Return the text that the wizards of that name run. A bred team has one for each member."""
    team = next(team for team in lineup.teams if any(each.name == name for each in team))
    return "\n".join(dict.fromkeys(source_text(each.script) for each in team if each.name == name))


class ReplayPicker(Dialog):
    title = "Open a replay"
    size = 640, 480

    def __init__(self, then: Callable[[Path], None]) -> None:
        self.then = then
        self.files = dict(reversed(REPLAYS.listing().items()))  # Names begin with the date.
        self._scroll = Scroll()

    def draw(self, ui: Ui, box: Box) -> None:
        note = f"F9 saves any battle in {REPLAYS.own_folder}\n"
        note += "To open one from elsewhere, drop it on the window."
        ui.paragraph(box.cut_bottom(ui.paragraph_height(note, box.width), 12), note, theme.QUIET)
        ui.rounded(box, theme.DARK)
        if not self.files:
            ui.glyph(box.moved(0, -32), "film", theme.LINE, 56)
            ui.text(box.moved(0, 20), "No replays yet", theme.QUIET, size=16, align="centre")
        names = list(self.files)
        clicked = choice_list(ui, box.inset(4), self._scroll, names, None)
        if clicked is not None:
            self.close(ui)
            self.then(self.files[names[clicked]])


class ReplayLoader:
    """The loader opens replays in the background, and keeps the one on show."""

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.shown: ReplayView | None = None
        self._opening: tuple[Path, Job[tuple[MatchSource, str]]] | None = None

    def open(self, path: Path) -> None:
        self._cancel()
        self._opening = path, self.app.workers.start(open_replay, path, done=partial(self._show, path))

    def close(self) -> None:
        self._cancel()
        self.shown = None

    def draw_picker(self, ui: Ui, box: Box) -> None:
        if button(ui, box, glyph="film", tip="Open a replay", key="O"):
            ui.open(ReplayPicker(self.open))

    def draw(self, ui: Ui, field: Box, side: Box) -> bool:
        """Draw the replay that is open or opening. Return False if there is none."""
        if not (self._opening or self.shown):
            return False
        top = side.cut_top(36, 8)
        self.draw_picker(ui, top.cut_right(36, 8))
        if self._opening:
            ui.text(field, f"Opening {self._opening[0].name}…", theme.QUIET, size=16, align="centre")
        elif self.shown:
            self.shown.draw(ui, field, side)
        if button(ui, top, "Back to the live match", glyph="left", key="B") or ui.escaped("back"):
            self.close()
        return True

    def _show(self, path: Path, job: Job[tuple[MatchSource, str]]) -> None:
        self._opening = None
        if job.value:
            self.shown = ReplayView(self.app, path, *job.value)
            self.app.ui.behind_fade()
        else:
            self.app.ui.show_error(job.error)

    def _cancel(self) -> None:
        if self._opening:
            self._opening[1].cancel()
        self._opening = None
