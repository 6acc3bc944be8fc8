"""Begins or resumes a campaign, and shows the scene for its phase."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from waizards.campaign.rules.minds import load_ready_minds
from waizards.campaign.rules.rivals import FIRST_DIFFICULTY
from waizards.campaign.rules.state import Campaign, Phase
from waizards.campaign.session import new_campaign, warm_up
from waizards.errors import BadInput
from waizards.jobs.worker_pool import Job
from waizards.spellbook.differences import rules_notice
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.screens.campaign.battle_scene import BattleScene
from waizards.ui.screens.campaign.mind_actions import give
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.screens.campaign.session import Autosave, CampaignSession
from waizards.ui.screens.campaign.shop import Shop
from waizards.ui.screens.campaign.start_page import CampaignStartPage
from waizards.ui.screens.campaign.summary import SummaryScene
from waizards.ui.screens.campaign.unit_dialog import UnitDialog
from waizards.ui.tab import Tab
from waizards.ui.tab_requests import TabRequest
from waizards.ui.widgets import Box, Confirm, Ui, banner

SETTLING_SECONDS = 0.6


class CampaignTab(Tab):
    warm_up = staticmethod(warm_up)

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        load_ready_minds()
        self.autosave = Autosave()
        self.session: CampaignSession | None = None
        self.scene: Shop | BattleScene | SummaryScene | None = None
        self._phase_key: object = None  # For which the scene was built,
        self._since = 0.0  # and when.
        self._changed_rules = ""
        self._starting: Job[Campaign] | None = None
        problem = ""
        try:
            self._follow_file()
        except BadInput as error:
            problem = f"{error}. It is kept, and a new campaign sets it aside under another name."
        self.start_page: CampaignStartPage | None = None
        if not self.running:
            self.start_page = CampaignStartPage(self._ask_to_begin, self._resume, problem)

    @property
    def running(self) -> Campaign | None:
        """Return the campaign in progress, if any."""
        campaign = self.session.campaign if self.session else None
        return campaign if campaign and campaign.phase is not Phase.OVER else None

    @property
    def caption(self) -> str:
        running = self.running
        return f"Campaign, round {running.round}, seed {running.seed}" if running else "Campaign"

    def receive(self, request: TabRequest) -> None:
        if not isinstance(request, CampaignRequest):
            return
        running = self.running
        if not running or request.new or request.seed not in (None, running.seed):
            difficulty = self.session.campaign.difficulty if self.session else FIRST_DIFFICULTY
            self._ask_to_begin(difficulty, request.seed, 0, request.advisor_plays)
        elif request.advisor_plays:
            self._resume()
            text = f"Your campaign is in round {running.round}. The advisor would play it on from there."
            self.app.ui.open(Confirm("Hand it over?", text, "Let it play", self._hand_over, "primary"))
        else:
            self._resume()

    def drop(self, paths: Sequence[Path]) -> None:
        """Make a script that is dropped on a unit's card its mind."""
        dialog = next((dialog for dialog in self.app.ui.dialogs if isinstance(dialog, UnitDialog)), None)
        if dialog and not dialog.rival:
            give(dialog.session, dialog.unit.name, paths[0])
        else:
            super().drop(paths)

    def save(self) -> None:
        if self.session and self.autosave.problem:
            self.autosave.save(self.session.campaign)
        self.autosave.flush()

    def draw(self, ui: Ui, box: Box) -> None:
        with ui.showing_errors():
            self._follow_file()
            if self.session:
                self.session.work_ahead()
        if self.autosave.problem:
            banner(ui, box, self.autosave.problem)
        if self.start_page:
            self.start_page.draw(ui, box, self.running, bool(self._starting and self._starting.running))
        elif self.session:
            if self.scene is None or self._phase_key != self.session.phase_key:
                if isinstance(self.scene, Shop):
                    self.scene.cancel_jobs()
                self._phase_key, self.scene = self.session.phase_key, self._scene_for(self.session)
                self._since, self._changed_rules = ui.time, rules_notice(self.session.campaign.figures.book)
            if self._changed_rules:
                line = box.cut_top(20, 4)
                ui.text(line, self._changed_rules, theme.GOLD, align="centre")
                ui.tip(line, "A campaign keeps the figures that it began with.")
            if ui.controls.clicks > 1 and ui.time - self._since < SETTLING_SECONDS:
                ui.cover(box)  # The rest of a double click was meant for the scene before.
            self.scene.draw(ui, box)

    def _scene_for(self, session: CampaignSession) -> Shop | BattleScene | SummaryScene:
        leave = partial(self.app.ui.behind_fade, self._leave)
        match session.campaign.phase:
            case Phase.SHOP:
                return Shop(session, leave)
            case Phase.BATTLE:
                return BattleScene(session)
            case Phase.OVER:
                return SummaryScene(session.campaign, leave)

    def _on_started(self, advisor_plays: bool, job: Job[Campaign]) -> None:
        if job.value is None:
            self.app.ui.show_error(job.error)
        else:
            self.app.ui.behind_fade(partial(self._open, job.value, advisor_plays))

    def _open(self, campaign: Campaign, advisor_plays: bool) -> None:
        self._switch_to(campaign).advisor_plays = advisor_plays
        self.autosave.save(campaign)
        self.start_page = None

    def _follow_file(self) -> None:
        if saved := self.autosave.load_if_changed():
            self._switch_to(saved)

    def _switch_to(self, campaign: Campaign) -> CampaignSession:
        """Put the campaign in the one session, so that a mind from another tab reaches the present one."""
        self.session = self.session or CampaignSession(self.app, self.autosave, campaign)
        self.session.switch_to(campaign)
        return self.session

    def _ask_to_begin(
        self, difficulty: str, seed: int | None, rank: int, advisor_plays: bool = False
    ) -> None:
        if not self.session:  # A save that another program held at first must not be replaced unasked.
            self.autosave.known_stamp = None
            with suppress(BadInput):
                self._follow_file()
        begin = partial(self._begin, difficulty, seed, rank, advisor_plays)
        if running := self.running:
            text = f"Your campaign in round {running.round} will be given up for a new {difficulty} one."
            self.app.ui.open(Confirm("Start afresh?", text, "Give it up", begin))
        else:
            begin()

    def _begin(self, difficulty: str, seed: int | None, rank: int, advisor_plays: bool) -> None:
        """Start a campaign in a worker. The minds that the player gave carry over."""
        minds = self.session.campaign.minds if self.session else None
        if self._starting:
            self._starting.cancel()
        if not self.start_page:
            self._leave()
        done = partial(self._on_started, advisor_plays)
        self._starting = self.app.workers.start(new_campaign, seed, difficulty, minds, rank, done=done)

    def _leave(self) -> None:
        with self.app.ui.showing_errors():
            self.save()  # So that the history has the campaign which just ended.
        self.start_page = CampaignStartPage(self._ask_to_begin, self._resume)

    def _resume(self) -> None:
        if self._starting:
            self._starting.cancel()
        self.start_page = self._starting = None

    def _hand_over(self) -> None:
        if self.session:
            self.session.advisor_plays = True
