"""The campaign in hand, which every part of the tab reads and changes."""

from waizards.campaign.ai.search import Outlook
from waizards.campaign.rules.state import Campaign, Phase
from waizards.campaign.saves import has_history
from waizards.campaign.session import next_step
from waizards.errors import BadInput
from waizards.jobs.latest_job import LatestJob
from waizards.ui.app import App
from waizards.ui.screens.campaign.autosave import Autosave
from waizards.ui.widgets import Box, Ui, toggle


class Sitting:
    def __init__(self, app: App, keeper: Autosave, campaign: Campaign) -> None:
        self.app, self.keeper = app, keeper
        self.outlook = Outlook.EXPECTED
        self.speed: float = 1  # At which battles are watched.
        self._ahead: LatestJob[Campaign] = LatestJob(app.workers)
        self.take_up(campaign)

    def take_up(self, campaign: Campaign) -> None:
        """A campaign that does not follow from this one."""
        self.campaign = campaign
        self.coached = not has_history()  # Whether the first rounds explain themselves.
        self.piloted = False  # Whether the advisor plays.
        self.broken_minds: dict[str, BadInput] = {}  # By unit: why its last reload failed.
        self.moving_on = False  # To the battle, or from it to the next round.

    @property
    def stage(self) -> tuple[str, int, Phase]:
        return self.campaign.key, self.campaign.round, self.campaign.phase

    def become(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.keeper.keep(campaign)

    def work_ahead(self) -> None:
        """Call on every frame. The rivals shop while the battle is watched, so that nobody waits for them."""
        if step := next_step(self.campaign, self.moving_on):
            job = self._ahead.ask(step, self.campaign)
            if self.moving_on and not job.running:
                self.moving_on = False
                self._ahead.forget()
                if job.value is None:
                    self.piloted = False
                    raise BadInput(job.error)
                self.become(job.value)

    def draw_pilot(self, ui: Ui, box: Box) -> None:
        tip = "The advisor shops, arranges and fights, round after round, until you switch this off."
        self.piloted = toggle(ui, box, "Let the advisor play", self.piloted, tip=tip, key="P")
