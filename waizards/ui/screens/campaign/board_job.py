"""Keeps a worker's answer about the player's board for as long as it holds."""

from collections.abc import Callable
from typing import Generic

from waizards.campaign.rules.battles import lineup
from waizards.campaign.rules.state import Campaign
from waizards.jobs.latest_job import LatestJob
from waizards.jobs.worker_pool import Job, T, Work, Workers


class BoardJob(Generic[T]):
    """This runs `work(campaign)` again only when a move changes `depends_on`: by default, the next battle."""

    def __init__(
        self, workers: Workers, work: Work[T], depends_on: Callable[[Campaign], object] = lineup
    ) -> None:
        self._latest: LatestJob[T] = LatestJob(workers)
        self._work, self._depends_on = work, depends_on
        self._seen: Campaign | None = None
        self._inputs: object = None
        self._asked: Campaign | None = None

    def ask(self, campaign: Campaign) -> Job[T]:
        if campaign is not self._seen:
            inputs = self._depends_on(campaign), bool(campaign.player.board)
            if inputs != self._inputs:
                self._inputs, self._asked = inputs, campaign
            self._seen = campaign
        return self._latest.ask(self._work, self._asked)

    def cancel(self) -> None:
        self._latest.forget()
