"""Keeps the figures about the script being edited up to date."""

from typing import NamedTuple

from waizards.analysis.ablation import Gains, gains_without_blocks
from waizards.analysis.win_rate import WinRateReport, measure_win_rate
from waizards.jobs.latest_job import LatestJob
from waizards.jobs.pickled_once import PickledOnce
from waizards.jobs.worker_pool import Job, Workers
from waizards.script.tooling.diagnostics import without_layout
from waizards.sim.script_slot import Slots
from waizards.ui.editor.editor import Editor

MOST_VERSIONS = 32


class Version(NamedTuple):
    text: str
    rate: float


class WinRateJob:
    """The job measures the editor's script, and drops its figures with the first key that changes it."""

    def __init__(self, workers: Workers, editor: Editor) -> None:
        self.editor = editor
        self.slots: Slots = ()
        self.versions: dict[str, Version] = {}  # Keyed by their text without layout.
        self._win_rate_job: LatestJob[WinRateReport] = LatestJob(workers)
        self._blocks_job: LatestJob[Gains] = LatestJob(workers)
        self._latest: tuple[str, Job[WinRateReport]] | None = None
        self._deletion_gains: Gains = ()

    @property
    def report(self) -> WinRateReport | None:
        return self._latest[1].value if self._latest and self._latest[0] == self.editor.code else None

    @property
    def deletion_gains(self) -> Gains:
        """Return what deleting each block would change, as far as that is known."""
        return self._deletion_gains if self.report else ()

    @property
    def status(self) -> str:
        """Say why there is no report yet."""
        if self.editor.diagnostics and self.editor.diagnostics.error:
            return f"Mend line {self.editor.diagnostics.error.line} to see its win rate."
        return (self._latest and self.editor.diagnostics and self._latest[1].error) or "Playing it…"

    def follow(self, slots: Slots, saved: str) -> None:
        """Start and cancel jobs to match the editor. Call it on every frame."""
        editor = self.editor
        if slots != self.slots:
            self.slots, self.versions = PickledOnce(slots), {}
        slots = self.slots
        # The win rate does not wait to hear that the text is valid. All else waits for a pause in typing.
        if not slots or (editor.diagnostics and editor.diagnostics.error):
            self.stop()
            return
        job = self._win_rate_job.ask(measure_win_rate, slots, editor.code, without_layout(saved))
        self._latest, self._deletion_gains = (editor.code, job), ()
        if job.value and editor.typing_paused:
            self.versions[editor.code] = Version(editor.text, job.value.rate.value)
            self.versions = dict(list(self.versions.items())[-MOST_VERSIONS:])
        if job.running or job.error or not editor.typing_paused:
            self._blocks_job.forget()
        else:
            self._deletion_gains = self._blocks_job.ask(gains_without_blocks, slots, editor.code).value or ()

    def stop(self) -> None:
        self._latest = None
        self._win_rate_job.forget()
        self._blocks_job.forget()
