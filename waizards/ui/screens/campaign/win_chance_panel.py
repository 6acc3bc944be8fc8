"""Shows the chance of winning the next battle, and offers a placement that raises it."""

from math import hypot

from waizards.analysis.statistics import Estimate
from waizards.campaign.ai.arranging import Arrangement, arrange
from waizards.campaign.rules.battles import lineup, win_chance
from waizards.campaign.rules.state import Campaign
from waizards.campaign.session import can_undo_arrange
from waizards.jobs.worker_pool import Job
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.screens.campaign.board_job import BoardJob
from waizards.ui.screens.campaign.shop_actions import ShopActions
from waizards.ui.screens.campaign.unit_drawing import draw_opponent_face
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button, meter, panel
from waizards.ui.win_rate_display import gain_style, gain_text, rate_colour

CHANCE_HEIGHT = 112


class WinChancePanel:
    """The panel measures the board in a worker after every move, and then looks for a better placement."""

    def __init__(self, actions: ShopActions) -> None:
        self.actions, app = actions, actions.session.app
        self.chances: BoardJob[tuple[Estimate, int]] = BoardJob(app.workers, win_chance)
        # This search is long and unasked for, so it must not hold a worker that the next advice needs.
        self.arrangements: BoardJob[Arrangement | None] = BoardJob(
            app.spare_work.workers, arrange, _battle_and_bench
        )
        self._job: Job[tuple[Estimate, int]] | None = None
        self._shown: Estimate | None = None  # Stays while the next is on its way, so that nothing blinks.
        self._final: Estimate | None = None  # For the present board, once all its battles are played.
        self._before: Estimate | None = None  # The final figure of the board before the last move.
        self._to_arrange: Campaign | None = None  # As it was when Arrange was pressed, until that is done.
        self.battles: int | None = None  # Behind the figure for the present board.

    def draw(self, ui: Ui, box: Box) -> None:
        inside = panel(ui, box, padding=10)
        buttons = inside.cut_bottom(30, 8)
        self._draw_chance(ui, inside, self.actions.session.campaign)
        self._draw_arrange(ui, buttons, self.actions.session.campaign)

    def _draw_chance(self, ui: Ui, box: Box, campaign: Campaign) -> None:
        job = self.chances.ask(campaign)
        if job is not self._job:
            self._job, self._before = job, self._final
        self._shown, self.battles = job.value or (self._shown, None)
        self._final = None if job.running or job.error else self._shown
        if ui.hovered(box):
            ui.tip(box, job.error or self._about(campaign), title="Win chance")
        bar, chance = box.cut_bottom(8, 4), self._shown
        draw_opponent_face(ui, box.cut_right(42, 2), campaign, campaign.pairing)
        share = ui.ease("chance", chance.value if chance else 0, rate=12)
        meter(ui, bar, share, team_colour(0), team_colour(1) if chance else theme.LINE)
        figure, ink = (f"{chance.value:.0%}", rate_colour(chance.value)) if chance else ("…", theme.QUIET)
        ui.text(box.cut_left(ui.measure("100%", Face.STRONG, 26), 6), figure, ink, Face.STRONG, 26, "centre")
        top, bottom = box.centred(box.width, 40).rows(2, 0)
        top.cut_left(ui.text(top, "to win"), 8)
        if self._final and self._before:
            _draw_change(ui, top, self._final, self._before)
        note = f"{self.battles} battles" if self.battles else "playing…" if job.running else "empty board"
        ui.text(bottom, "failed" if job.error else note, theme.QUIET)

    def _draw_arrange(self, ui: Ui, box: Box, campaign: Campaign) -> None:
        can_undo, undo = can_undo_arrange(campaign), box.cut_right(36, 6)
        if button(ui, undo, glyph="undo", tip="Undo Arrange", key="U", enabled=can_undo):
            self.actions.undo_arrange(ui)
        job = self._search(campaign)
        better = job.value if job and job.value and job.value.moves else None
        label = "Arranging…" if campaign is self._to_arrange else "Arrange"
        tip = "Tries other placements in real battles. It never lowers your chance."
        if better:
            label = f"Arrange for {better.after:.0%}"
            tip = f"Another placement wins {better.after:.0%} of the battles, and this {better.before:.0%}."
        usable = bool(campaign.player.board)
        if button(ui, box, label, tip=tip, key="R", style="chosen" if better else "plain", enabled=usable):
            self._to_arrange = campaign
        if campaign is self._to_arrange and job and not job.running and ui.live:
            self._to_arrange = None
            if better:
                self.actions.make(ui, *better.moves)
            else:
                ui.toast(job.error or "No better placement was found. Try an order: click a unit.")

    def _search(self, campaign: Campaign) -> Job[Arrangement | None] | None:
        """Return the search for a better placement. It waits for the win chance, so quick jobs go first."""
        if self._job and self._job.running:
            self.arrangements.cancel()
            return None
        return self.arrangements.ask(campaign)

    def _about(self, campaign: Campaign) -> str:
        if not (self._shown and self.battles):
            return "It is measured by playing the battle many times. An empty board always loses."
        return (
            f"Your board, as it stands, won {self._shown.value:.0%} of {self.battles} real battles against "
            f"{campaign.opponent.name}; the 95% interval is {self._shown.low:.0%} to {self._shown.high:.0%}. "
            "Move a unit, and the small figure shows what that changed. It is grey if it may be luck."
        )


def _draw_change(ui: Ui, box: Box, after: Estimate, before: Estimate) -> None:
    """Draw the difference in points, in colour only if it is larger than luck would explain."""
    change, luck = after.value - before.value, hypot(after.high - after.low, before.high - before.low) / 2
    if round(100 * change):
        ink = gain_style(Estimate(change, change - luck, change + luck)).colour
        ui.text(box, gain_text(change), ink, Face.STRONG)


def _battle_and_bench(campaign: Campaign) -> object:
    return lineup(campaign), campaign.player.slots
