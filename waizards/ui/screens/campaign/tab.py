"""The Campaign tab: begins or resumes a campaign, and shows the scene for its phase."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from waizards.campaign import start
from waizards.campaign.rules.rivals import FIRST_DIFFICULTY
from waizards.campaign.rules.state import Campaign, Phase
from waizards.errors import BadInput
from waizards.jobs.worker_pool import Job
from waizards.spellbook.differences import rules_notice
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.screens.campaign.autosave import Autosave
from waizards.ui.screens.campaign.battle import BattleScene
from waizards.ui.screens.campaign.minds import give
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.screens.campaign.shop import Shop
from waizards.ui.screens.campaign.sitting import Sitting
from waizards.ui.screens.campaign.start_page import CampaignStartPage
from waizards.ui.screens.campaign.summary import Summary
from waizards.ui.screens.campaign.unit_dialog import UnitDialog
from waizards.ui.tab import Tab
from waizards.ui.widgets import Box, Confirm, Ui, banner

SETTLING_SECONDS = 0.6


class CampaignTab(Tab):
    warm_up = staticmethod(start.warm_up)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.keeper = Autosave()
        self.sitting: Sitting | None = None
        self.scene: Shop | BattleScene | Summary | None = None
        self._stage: object = None  # For which the scene was built,
        self._since = 0.0  # and when.
        self._changed_rules = ""
        self._seating: tuple[Job[Campaign], bool] | None = None  # And whether the advisor is to play it.
        problem = ""
        try:
            self._follow_file()
        except BadInput as error:
            problem = f"{error}. It is kept, and a new campaign sets it aside under another name."
        self.lobby = None if self.running else CampaignStartPage(self._ask_to_begin, self._resume, problem)

    @property
    def running(self) -> Campaign | None:
        """The campaign in progress."""
        return (
            self.sitting.campaign if self.sitting and self.sitting.campaign.phase is not Phase.OVER else None
        )

    @property
    def caption(self) -> str:
        running = self.running
        return f"Campaign, round {running.round}, seed {running.seed}" if running else "Campaign"

    def receive(self, payload: object) -> None:
        if not isinstance(payload, CampaignRequest):
            return
        running = self.running
        if not running or payload.new or payload.seed not in (None, running.seed):
            difficulty = self.sitting.campaign.difficulty if self.sitting else FIRST_DIFFICULTY
            self._ask_to_begin(difficulty, payload.seed, payload.piloted)
        elif payload.piloted:
            self._resume()
            text = f"Your campaign is in round {running.round}. The advisor would play it on from there."
            self.app.ui.open(Confirm("Hand it over?", text, "Let it play", self._hand_over, "primary"))
        else:
            self._resume()

    def drop(self, paths: Sequence[Path]) -> None:
        """A script dropped on a unit's card becomes its mind."""
        sheet = next((dialog for dialog in self.app.ui.dialogs if isinstance(dialog, UnitDialog)), None)
        if sheet and not sheet.rival:
            give(sheet.sitting, sheet.piece.name, paths[0])
        else:
            super().drop(paths)

    def save(self) -> None:
        if self.sitting and self.keeper.problem:
            self.keeper.keep(self.sitting.campaign)
        self.keeper.flush()

    def draw(self, ui: Ui, box: Box) -> None:
        with ui.complaining():
            self._catch_up()
        if self.keeper.problem:
            banner(ui, box, self.keeper.problem)
        if self.lobby:
            self.lobby.draw(ui, box, self.running, busy=self._seating is not None)
        elif self.sitting:
            if self.scene is None or self._stage != self.sitting.stage:
                self._stage, self.scene = self.sitting.stage, self._scene_for(self.sitting)
                self._since, self._changed_rules = ui.time, rules_notice(self.sitting.campaign.figures.book)
            if self._changed_rules:
                line = box.cut_top(20, 4)
                ui.text(line, self._changed_rules, theme.GOLD, align="centre")
                ui.tip(line, "A campaign keeps the figures that it began with.")
            if ui.controls.clicks > 1 and ui.time - self._since < SETTLING_SECONDS:
                ui.cover(box)  # The rest of a double click was meant for the scene before.
            self.scene.draw(ui, box)

    def _scene_for(self, sitting: Sitting) -> Shop | BattleScene | Summary:
        match sitting.campaign.phase:
            case Phase.SHOP:
                return Shop(sitting, self._leave)
            case Phase.BATTLE:
                return BattleScene(sitting)
            case Phase.OVER:
                return Summary(sitting.campaign, self._leave)

    def _catch_up(self) -> None:
        if self._seating and not self._seating[0].running:
            (job, piloted), self._seating = self._seating, None
            if job.value is None:
                raise BadInput(job.error)
            self._take_up(job.value).piloted, self.lobby = piloted, None
            self.keeper.keep(job.value)
        self._follow_file()
        if self.sitting:
            self.sitting.work_ahead()

    def _follow_file(self) -> None:
        if saved := self.keeper.news():
            self._take_up(saved)

    def _take_up(self, campaign: Campaign) -> Sitting:
        """There is only ever one sitting, so that a mind from another tab reaches the present campaign."""
        self.sitting = self.sitting or Sitting(self.app, self.keeper, campaign)
        self.sitting.take_up(campaign)
        return self.sitting

    def _ask_to_begin(self, difficulty: str, seed: int | None, piloted: bool = False) -> None:
        if not self.sitting:  # A save that another program held at first must not be replaced unasked.
            self.keeper.look_again()
            with suppress(BadInput):
                self._follow_file()
        begin = partial(self._begin, difficulty, seed, piloted)
        if running := self.running:
            text = f"Your campaign in round {running.round} will be given up for a new {difficulty} one."
            self.app.ui.open(Confirm("Start afresh?", text, "Give it up", begin))
        else:
            begin()

    def _begin(self, difficulty: str, seed: int | None, piloted: bool) -> None:
        """The minds that the player gave carry over."""
        minds = self.sitting.campaign.minds if self.sitting else None
        self.lobby = self.lobby or CampaignStartPage(self._ask_to_begin, self._resume)
        self._seating = self.app.workers.start(start.new_campaign, seed, difficulty, minds), piloted

    def _leave(self) -> None:
        with self.app.ui.complaining():
            self.save()  # So that the history has the campaign which just ended.
        self.lobby = CampaignStartPage(self._ask_to_begin, self._resume)

    def _resume(self) -> None:
        self.lobby = self._seating = None

    def _hand_over(self) -> None:
        if self.sitting:
            self.sitting.piloted = True
