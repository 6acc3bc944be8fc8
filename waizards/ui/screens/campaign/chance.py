"""The chance of winning the next battle, from real battles played in the background."""

from waizards.arena.odds import Estimate
from waizards.campaign.battles import win_chance
from waizards.campaign.board import fielded
from waizards.campaign.state import Campaign
from waizards.jobs.latest import Latest
from waizards.jobs.service import Workers
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.rates import rate_colour
from waizards.ui.screens.campaign.pieces import draw_face
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, meter, panel

CHANCE_HEIGHT = 84


class Chance:
    def __init__(self, workers: Workers, campaign: Campaign) -> None:
        self._latest: Latest[tuple[Estimate, int]] = Latest(workers)
        self._asked = campaign
        self._shown: Estimate | None = None  # Stays while the next is on its way, so that nothing blinks.
        self._before: Estimate | None = None
        self.battles: int | None = None  # Behind the figure for the present board.

    def draw(self, ui: Ui, box: Box, campaign: Campaign) -> None:
        if _sides(campaign) != _sides(self._asked):
            self._asked, self._before = campaign, self._shown
        job = self._latest.ask(win_chance, self._asked)
        self._shown, self.battles = job.value or (self._shown, None)
        ui.tip(box, job.error or self._about(campaign), title="Win chance")
        inside = panel(ui, box, padding=10)
        bar, chance = inside.cut_bottom(8, 6), self._shown
        draw_face(ui, inside.cut_right(44, 4), campaign.opponent, campaign.pairing.seats[1])
        share = ui.ease("chance", chance.value if chance else 0, rate=12)
        meter(ui, bar, share, team_colour(0), team_colour(1) if chance else theme.LINE)
        figure, ink = (f"{chance.value:.0%}", rate_colour(chance.value)) if chance else ("…", theme.QUIET)
        ui.text(
            inside.cut_left(ui.measure("100%", Face.STRONG, 26), 6), figure, ink, Face.STRONG, 26, "centre"
        )
        top, bottom = inside.centred(inside.width, 40).rows(2, 0)
        top.cut_left(ui.text(top, "to win"), 8)
        if (
            chance
            and self._before
            and not job.running
            and round(change := 100 * (chance.value - self._before.value))
        ):
            ui.text(top, f"{change:+.0f}", theme.HEALTH if change > 0 else theme.DANGER, Face.STRONG)
        note = f"{self.battles} battles" if self.battles else "playing…" if job.running else "empty board"
        ui.text(bottom, note, theme.QUIET)

    def _about(self, campaign: Campaign) -> str:
        if not (self._shown and self.battles):
            return "It is measured by playing the battle many times. An empty board loses without one."
        return (
            f"Your board, as it stands, won {self._shown.value:.0%} of {self.battles} real battles against "
            f"{campaign.opponent.name}; the true chance is {self._shown.low:.0%} to {self._shown.high:.0%}. "
            "Move a unit, and the small figure shows what that changed."
        )


def _sides(campaign: Campaign) -> object:
    """All that a move in the shop can change about the battle."""
    return fielded(campaign.player.slots), campaign.minds
