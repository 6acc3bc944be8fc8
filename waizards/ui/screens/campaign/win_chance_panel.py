"""Shows the chance of winning the next battle, from real battles played in the background."""

from math import hypot

from waizards.analysis.statistics import Estimate
from waizards.campaign.rules.battles import win_chance
from waizards.campaign.rules.board import fielded
from waizards.campaign.rules.state import Campaign
from waizards.jobs.latest_job import LatestJob
from waizards.jobs.worker_pool import Workers
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.screens.campaign.unit_drawing import draw_face
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, meter, panel
from waizards.ui.win_rate_display import rate_colour

CHANCE_HEIGHT = 84


class WinChancePanel:
    def __init__(self, workers: Workers, campaign: Campaign) -> None:
        self._latest: LatestJob[tuple[Estimate, int]] = LatestJob(workers)
        self._asked = campaign
        self._shown: Estimate | None = None  # Stays while the next is on its way, so that nothing blinks.
        self._final: Estimate | None = None  # For the present board, once all its battles are played.
        self._before: Estimate | None = None  # The final figure of the board before the last move.
        self.battles: int | None = None  # Behind the figure for the present board.

    def draw(self, ui: Ui, box: Box, campaign: Campaign) -> None:
        if _sides(campaign) != _sides(self._asked):
            self._asked, self._before = campaign, self._final
        job = self._latest.ask(win_chance, self._asked)
        self._shown, self.battles = job.value or (self._shown, None)
        self._final = None if job.running or job.error else self._shown
        ui.tip(box, job.error or self._about(campaign), title="Win chance")
        inside = panel(ui, box, padding=10)
        bar, chance = inside.cut_bottom(8, 6), self._shown
        draw_face(ui, inside.cut_right(44, 4), campaign.opponent, campaign.pairing.seats[1])
        share = ui.ease("chance", chance.value if chance else 0, rate=12)
        meter(ui, bar, share, team_colour(0), team_colour(1) if chance else theme.LINE)
        figure, ink = (f"{chance.value:.0%}", rate_colour(chance.value)) if chance else ("…", theme.QUIET)
        width = ui.measure("100%", Face.STRONG, 26)
        ui.text(inside.cut_left(width, 6), figure, ink, Face.STRONG, 26, "centre")
        top, bottom = inside.centred(inside.width, 40).rows(2, 0)
        top.cut_left(ui.text(top, "to win"), 8)
        if self._final and self._before:
            _draw_change(ui, top, self._final, self._before)
        note = f"{self.battles} battles" if self.battles else "playing…" if job.running else "empty board"
        ui.text(bottom, "failed" if job.error else note, theme.QUIET)

    def _about(self, campaign: Campaign) -> str:
        if not (self._shown and self.battles):
            return "It is measured by playing the battle many times. An empty board loses without one."
        return (
            f"Your board, as it stands, won {self._shown.value:.0%} of {self.battles} real battles against "
            f"{campaign.opponent.name}; the 95% interval is {self._shown.low:.0%} to {self._shown.high:.0%}. "
            "Move a unit, and the small figure shows what that changed. It is grey if it may be luck."
        )


def _draw_change(ui: Ui, box: Box, after: Estimate, before: Estimate) -> None:
    """Draw the difference in points, in colour only if it is larger than luck would explain."""
    change, luck = after.value - before.value, hypot(after.high - after.low, before.high - before.low) / 2
    ink = theme.QUIET if abs(change) <= luck else theme.HEALTH if change > 0 else theme.DANGER
    if round(100 * change):
        ui.text(box, f"{100 * change:+.0f}", ink, Face.STRONG)


def _sides(campaign: Campaign) -> object:
    """Return all that a move in the shop can change about the battle."""
    return fielded(campaign.player.slots), campaign.minds
