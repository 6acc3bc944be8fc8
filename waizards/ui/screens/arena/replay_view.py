"""Shows a replay in place of the Arena's own match."""

from pathlib import Path

from waizards.script.syntax.printer import source_text
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.battle.playback import MatchSource
from waizards.ui.battle.result_card import CARD_DELAY, ResultCard
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.arena.side_panel import SidePanel
from waizards.ui.widgets import Box, Ui, banner, button, heading, panel


class ReplayView:
    def __init__(self, app: App, path: Path, source: MatchSource, why_frames_only: str) -> None:
        """`why_frames_only` says why the match cannot be played afresh, if it cannot."""
        self.path, self.why_frames_only = path, why_frames_only
        self.view = BattleView(app, source, docked=False)
        self.side = SidePanel(self.view)
        self.card = ResultCard(source)

    def draw(self, ui: Ui, field: Box, side: Box) -> None:
        playback = self.view.playback
        self.view.draw(ui, field, over=self._draw_result)
        if ui.key("R", "Watch again", "from the start"):
            self._rewind()
        inside = panel(ui, side.cut_top(66, 8), padding=10)
        heading(ui, inside.cut_top(24, 2), "Replay", playback.source.stage.level.name)
        ui.text(inside, self.path.name, theme.QUIET)
        ui.tip(inside, str(self.path))
        self.side.roster.draw(ui, side)
        if isinstance(playback.source, Match):
            fighters = playback.source.lineup.fighters
            shown = next(each for each in fighters if each.name == self.side.roster.chosen)
            self.side.draw_script(ui, side, source_text(shown.script))
        else:
            text = f"This replay plays from its frames, and cannot be inspected: {self.why_frames_only}."
            banner(ui, side, text, theme.GOLD, "film")
            if playback.selected is not None:
                self.view.inspector.draw(ui, side.cut_top(72))

    def _draw_result(self, ui: Ui, field: Box) -> None:
        if self.view.playback.aftermath > CARD_DELAY and self.view.selected is None:
            card, foot = self.card.draw(ui, field, footer=36)
            if button(ui, foot.cut_right(144), "Watch again", glyph="again", key="R", style="primary"):
                self._rewind()
            ui.cover(card)

    def _rewind(self) -> None:
        self.view.playback.seek(0)
        self.view.playback.paused = False
