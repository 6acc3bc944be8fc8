"""Holds the open campaign and the viewing options, which every part of the tab shares."""

from functools import partial

from waizards.campaign.ai.search import Outlook
from waizards.campaign.rules.state import Campaign, Phase
from waizards.campaign.saves import has_history, load_campaign, save_campaign, save_stamp
from waizards.campaign.session import next_step
from waizards.errors import BadInput
from waizards.jobs.latest_job import LatestJob
from waizards.storage.background_writer import BackgroundWriter
from waizards.ui.app_context import AppContext
from waizards.ui.widgets import Box, Ui, toggle


class Autosave(BackgroundWriter):
    """Keeps the save file up to date without holding up a frame."""

    def __init__(self) -> None:
        super().__init__("The campaign cannot be saved")
        self.known_stamp: object = None  # Of the file as it was last read or written.

    def load_if_changed(self) -> Campaign | None:
        """Return the saved campaign, unless it is known already. Another window may be playing on."""
        if self.busy or self.known_stamp == (stamp := save_stamp()):
            return None
        self.known_stamp = stamp
        return load_campaign()

    def save(self, campaign: Campaign) -> None:
        def write() -> None:
            save_campaign(campaign)
            self.known_stamp = save_stamp()

        self.submit(write)


class CampaignSession:
    """The session holds the campaign on screen, and saves each change to it."""

    def __init__(self, app: AppContext, autosave: Autosave, campaign: Campaign) -> None:
        self.app, self.autosave = app, autosave
        self.outlook = Outlook.EXPECTED
        self.speed: float = 1  # At which battles are watched.
        self._ahead: LatestJob[Campaign] = LatestJob(app.workers)
        self.switch_to(campaign)

    def switch_to(self, campaign: Campaign) -> None:
        """Switch to a campaign that does not follow from the present one."""
        self.campaign = campaign
        self.shows_lessons = not has_history()  # Whether the campaign explains itself.
        self.tip_rounds: dict[str, int] = {}  # By a tip's title: the round in which it was first shown.
        self.advisor_plays = False
        self.broken_minds: dict[str, BadInput] = {}  # By unit: why its last reload failed.
        self.moving_on = False  # To the battle, or from it to the next round.

    @property
    def phase_key(self) -> tuple[str, int, Phase]:
        return self.campaign.key, self.campaign.round, self.campaign.phase

    def update(self, campaign: Campaign) -> None:
        """Go on to a campaign that follows from the present one, and save it."""
        self.campaign = campaign
        self.broken_minds = {name: why for name, why in self.broken_minds.items() if name in campaign.minds}
        self.autosave.save(campaign)

    def work_ahead(self) -> None:
        """Compute the next phase in a worker, and enter it once the player moves on. Call it every frame."""
        if step := next_step(self.campaign, self.moving_on):
            job = self._ahead.ask(step, self.campaign)
            if self.moving_on and not job.running:
                self._ahead.forget()
                if job.value is None:
                    self.moving_on = self.advisor_plays = False
                    raise BadInput(job.error)
                self.app.ui.behind_fade(partial(self._enter, job.value, self.campaign))

    def _enter(self, next_phase: Campaign, worked_from: Campaign) -> None:
        if self.campaign is worked_from:  # If a last move came in between, the work is done again.
            self.moving_on = False
            self.update(next_phase)

    def draw_autoplay_toggle(self, ui: Ui, box: Box) -> None:
        tip = "The advisor shops, arranges and fights, round after round, until you switch this off."
        self.advisor_plays = toggle(ui, box, "Let the advisor play", self.advisor_plays, tip=tip, key="P")
