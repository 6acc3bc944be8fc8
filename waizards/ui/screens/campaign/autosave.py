"""The campaign's save file, kept up to date without holding up a frame."""

from concurrent.futures import Future, ThreadPoolExecutor

from waizards.campaign.rules.state import Campaign
from waizards.campaign.saves import load_campaign, save_campaign, save_stamp
from waizards.errors import BadInput


class Autosave:
    def __init__(self) -> None:
        self.problem = ""  # Why the last save failed.
        self._scribe = ThreadPoolExecutor(1)  # One thread keeps the writes in order.
        self._writing: Future[None] | None = None
        self._stamp: object = None

    def news(self) -> Campaign | None:
        """What the file holds, unless it is known already. Another window may be playing on."""
        if (self._writing and not self._writing.done()) or self._stamp == (stamp := save_stamp()):
            return None
        self._stamp = stamp
        return load_campaign()

    def look_again(self) -> None:
        """Makes `news` read the file even if it has not changed, as a failure to read it may have passed."""
        self._stamp = None

    def keep(self, campaign: Campaign) -> None:
        self._writing = self._scribe.submit(self._write, campaign)

    def flush(self) -> None:
        """Returns once the last campaign is on disk."""
        if self._writing:
            self._writing.result()
        if self.problem:
            raise BadInput(self.problem)

    def _write(self, campaign: Campaign) -> None:
        try:
            save_campaign(campaign)
            self._stamp, self.problem = save_stamp(), ""
        except BadInput as error:
            self.problem = f"The campaign cannot be saved: {error}"
